import pytest

from kifu_domain import kit
from kifu_domain.kit.common import QUESTIONS, RESIGNED, Result
from kifu_domain.kit.step import GONE
from tests.domain.kit import tiny
from tests.domain.kit.tiny import COINS, DECK, HAND, PILE, TRAP, Turn, Wait


@pytest.fixture
def t():
    return tiny.new_table()


def test_a_key_with_no_value_reads_as_the_default_and_stays_unset(t):
    assert (t[COINS][0], t[HAND][0], t.value(TRAP)) == (0, (), 0)
    assert tiny.contents(t) == {}


def test_only_real_changes_are_noted(t):
    t.set(COINS, 0, 2)
    t.set(COINS, 0, 2)
    t.add(COINS, 1, 0)
    t.add(COINS, 0, 3)
    t.drop(COINS, 1)
    t.drop(COINS, 0)
    assert t.edits == [(COINS, 0, GONE, 2), (COINS, 0, 2, 5), (COINS, 0, 5, GONE)]


def test_wipe_drops_every_key_of_one_variable(t):
    t.set(COINS, 0, 1)
    t.set(COINS, 2, 1)
    t.put(TRAP, 4)
    t.wipe(COINS)
    assert tiny.contents(t) == {TRAP: {None: 4}}


def test_zones_keep_their_order_and_their_sizes(t):
    t.fill(HAND, 0, [1, 2, 1])
    t.place(HAND, 0, 3, 4)
    t.take(HAND, 0, 1, 4)
    t.move(2, HAND, 0, PILE, None)
    assert (t[HAND][0], t.value(PILE)) == ((1, 3), (2,))
    assert (t.size(HAND, 0), t.size(PILE)) == (2, 1)
    assert t.items_in(HAND, PILE) == [1, 3, 2]


def test_taking_what_is_not_there_takes_nothing(t):
    t.fill(HAND, 0, [1, 2])
    with pytest.raises(ValueError):
        t.take(HAND, 0, 1, 1)
    assert t[HAND][0] == (1, 2)


@pytest.mark.parametrize(
    ("count", "drawn", "left"), [(0, (), (1, 2, 3)), (2, (3, 2), (1,)), (5, (3, 2, 1), ())]
)
def test_draw_takes_from_the_top(t, count, drawn, left):
    t.fill(DECK, None, [1, 2, 3])
    assert (t.draw(DECK, None, count), t.value(DECK), t.size(DECK)) == (drawn, left, len(left))


def test_a_pile_is_remade_once_and_only_when_it_runs_out(t):
    def remake():
        t.fill(DECK, None, [7, 8])

    t.fill(DECK, None, [1])
    assert (t.draw(DECK, None, 1, remake), t.value(DECK)) == ((1,), ())
    t.fill(DECK, None, [1])
    assert t.draw(DECK, None, 9, remake) == (1, 8, 7)


def test_undo_takes_back_this_step_and_no_other(t):
    t.set(COINS, 0, 1)
    t.fill(HAND, 0, [1, 2])
    tiny.end_step(t)
    before = tiny.contents(t)
    t.add(COINS, 0, 1)
    t.drop(COINS, 0)
    t.move(1, HAND, 0, HAND, 1)
    t.roll(6)
    t.undo()
    assert tiny.contents(t) == before


def test_a_clone_is_independent_and_rolls_the_same(t):
    t.set(COINS, 0, 1)
    t.roll(6)
    twin = t.clone()
    twin.add(COINS, 0, 1)
    assert (t[COINS][0], twin[COINS][0]) == (1, 2)
    assert twin.roll(10**9) == t.roll(10**9)


def test_cancel_forgets_tasks_of_this_step_and_of_earlier_ones(t):
    t.agenda = [Wait(1), Wait(2)]
    t.then(Wait(3), Wait(2), Wait(4))
    t.cancel(lambda task: task.turns == 2)
    assert (t.agenda, t.queued) == ([Wait(1)], [Wait(3), Wait(4)])


def test_a_seat_is_asked_one_thing_at_a_time(t):
    t.step = 7
    t.ask(1, Turn())
    assert (t[kit.WAITING][1], t[QUESTIONS][1]) == ((7, "take a turn"), Turn())
    with pytest.raises(RuntimeError, match="two things"):
        t.ask(1, Turn())
    t.step, t.answered = 8, 1
    t.ask(1, Turn())
    assert t[kit.WAITING][1][0] == 8
    t.unask(1)
    assert tiny.contents(t) == {}


def test_the_best_seats_that_have_not_resigned_win(t):
    t.set(COINS, 0, 9)
    t.set(RESIGNED, 0, True)
    assert not t.over
    t.finish({2: 4, 1: 4, 0: 9}, "coins", "T-9")
    assert t.over
    assert t.value(kit.RESULT) == Result((1, 2), (9, 0, 0), "coins", "T-9")


def test_turn_order_wraps_around(t):
    assert [t.name(seat) for seat in t.around(1)] == ["Blue", "Green", "Red"]


def test_a_name_is_declared_once():
    state = kit.State()
    state.var("gold", 0, kit.PUBLIC)
    with pytest.raises(ValueError, match="gold is declared twice"):
        state.zone("gold", kit.PUBLIC)
