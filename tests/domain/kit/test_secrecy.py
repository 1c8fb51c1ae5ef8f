import pytest

from kifu_domain import kit
from kifu_domain.kit.secrecy import facts_of, mask, split
from kifu_domain.kit.step import GONE
from tests.domain.kit import tiny
from tests.domain.kit.tiny import COINS, DECK, HAND, NOTES, PLAN, TRAP, Note, Rang, Wave

PUBLIC_PART, REFEREE_PART = "public", "referee"
# A variable, a key, a value, and the seats that see it; None is everyone.
VALUES = [
    (COINS, 1, 5, None),
    (PLAN, 1, "attack", [1]),
    (NOTES, 9, Note("psst", (0, 2)), [0, 2]),
    (NOTES, 9, Note("hello", None), None),
    (TRAP, None, 4, []),
]


def parts_of(step):
    names = [PUBLIC_PART, *range(tiny.SEATS), REFEREE_PART]
    return dict(zip(names, split(step, tiny.SEATS), strict=True))


def holders(seats):
    return [PUBLIC_PART] if seats is None else [*seats, REFEREE_PART]


@pytest.mark.parametrize(("var", "key", "value", "seats"), VALUES)
@pytest.mark.parametrize("viewer", [kit.SPECTATOR, 0, 1, 2, kit.ALL_SEEING])
def test_a_value_is_seen_by_its_audience_alone(var, key, value, seats, viewer):
    t = tiny.new_table()
    cells = t.seen_by(viewer)[var]  # taken first, since a sight follows its table
    t.set(var, key, value)
    read = cells[key], cells.get(key), key in cells, dict(cells.items()), len(cells)
    if seats is None or viewer in (*seats, kit.ALL_SEEING):
        assert read == (value, value, True, {key: value}, 1)
    else:
        assert read == (var.default, None, False, {}, 0)


@pytest.mark.parametrize(("var", "key", "value", "seats"), VALUES)
def test_a_change_and_a_drop_go_to_the_parts_of_its_audience(var, key, value, seats):
    t = tiny.new_table()
    t.set(var, key, value)
    t.drop(var, key)
    changes = {name: part.changes for name, part in parts_of(tiny.end_step(t)).items()}
    expected = [(var, key, value), (var, key, GONE)]
    assert changes == {name: expected if name in holders(seats) else [] for name in changes}


@pytest.mark.parametrize("seats", [None, (), (1,), (0, 2)])
def test_an_action_and_a_fact_go_to_the_parts_of_their_audience(seats):
    t = tiny.new_table()
    t.tell(Rang("bell"), seats)
    parts = parts_of(tiny.end_step(t, seats))
    assert [name for name, part in parts.items() if part.action == Wave()] == holders(seats)
    assert [name for name, part in parts.items() if part.facts] == holders(seats)


def test_a_viewer_gets_its_facts_in_the_order_told():
    t = tiny.new_table()
    for bell, seats in zip("abcdef", [(0,), None, (1,), (0, 1), None, ()], strict=True):
        t.tell(Rang(bell), seats)
    parts = parts_of(tiny.end_step(t))
    heard = [facts_of(parts[PUBLIC_PART], parts.get(name)) for name in (None, 0, 1, REFEREE_PART)]
    bells = ["".join(fact.bell for fact in facts) for facts in heard]
    assert bells == ["be", "abde", "bcde", "abcdef"]


def test_a_hidden_zone_shows_its_size_and_no_card():
    t = tiny.new_table()
    t.fill(HAND, 0, [1, 2])
    t.fill(HAND, 1, [3])
    t.fill(DECK, None, [4, 5, 6])
    sight = t.seen_by(1)
    assert (sight.size(HAND, 0), sight.size(DECK)) == (2, 3)
    assert sight.items_in(HAND, DECK) == [3]


def test_masking_a_sight_again_never_shows_more():
    t = tiny.new_table()
    t.set(PLAN, 0, "attack")
    t.set(PLAN, 1, "defend")
    assert mask(t.seen_by(0), 0)[PLAN][0] == "attack"
    assert [mask(t.seen_by(0), 1)[PLAN][seat] for seat in (0, 1)] == ["", ""]
