from random import Random

import pytest

from kifu_domain import kit
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.step import Splice, splice
from tests.domain.kit import tiny
from tests.domain.kit.tiny import COINS, DECK, HAND, NOTES, PILE, PLAN, TRAP, Note

VIEWERS = (kit.SPECTATOR, *range(tiny.SEATS), kit.ALL_SEEING)
NOTE_AUDIENCES = (None, (), (0,), (0, 2))


def edit_at_random(t, random):
    seat, number = random.choice(t.seats), random.randrange(4)
    zone, key = random.choice([(HAND, seat), (DECK, None), (PILE, None)])
    cards = [random.randrange(3) for _ in range(number)]
    held = t[zone][key]
    edits = [
        lambda: t.add(COINS, seat, number - 1),
        lambda: t.set(PLAN, seat, "x" * number),
        lambda: t.put(TRAP, number),
        lambda: t.set(NOTES, number, Note(str(seat), NOTE_AUDIENCES[number])),
        lambda: t.drop(NOTES, number),
        lambda: t.wipe(random.choice([COINS, PLAN])),
        lambda: t.place(zone, key, *cards),
        lambda: t.fill(zone, key, [*cards, *held]),
        lambda: t.take(zone, key, *random.sample(held, min(1, len(held)))),
        lambda: t.draw(zone, key, number),
        lambda: t.fill(zone, key, t.shuffled(held)),
    ]
    random.choice(edits)()


@pytest.mark.parametrize("seed", range(10))
def test_each_viewers_parts_fold_to_what_it_sees(seed):
    random, t = Random(seed), tiny.new_table()
    folded = {viewer: tiny.new_table() for viewer in VIEWERS}
    splices = 0
    for _ in range(60):
        for _ in range(random.randrange(6)):
            edit_at_random(t, random)
        public, *own, referee = split(tiny.end_step(t), tiny.SEATS)
        splices += sum(type(value) is Splice for _, _, value in public.changes + referee.changes)
        secret = {**dict(enumerate(own)), kit.ALL_SEEING: referee}
        for viewer, table in folded.items():
            table.fold(public.changes)
            table.fold(secret[viewer].changes if viewer in secret else ())
            assert tiny.contents(table) == tiny.contents(t.seen_by(viewer))
    assert splices


@pytest.mark.parametrize("seed", range(10))
def test_any_step_can_be_undone(seed):
    random, t = Random(seed), tiny.new_table()
    for _ in range(30):
        edit_at_random(t, random)
        tiny.end_step(t)
        before = tiny.contents(t)
        for _ in range(8):
            edit_at_random(t, random)
        t.undo()
        tiny.end_step(t)
        assert tiny.contents(t) == before


def test_a_splice_turns_any_tuple_into_any_other():
    random, t = Random(1), tiny.new_table()
    for _ in range(2000):
        old, new = (tuple(random.choices(range(2), k=random.randrange(7))) for _ in range(2))
        t.fold([(PILE, None, old), (PILE, None, splice(old, new))])
        assert t.value(PILE) == new


@pytest.mark.parametrize(
    ("new", "stored"),
    [
        ((1, 2, 3, 4), Splice(3, 0, (4,))),
        ((2, 3), Splice(0, 1, ())),
        ((1, 9, 3), Splice(1, 1, (9,))),
        ((3, 2, 1), (3, 2, 1)),
    ],
)
def test_a_splice_holds_only_what_differs(new, stored):
    assert splice((1, 2, 3), new) == stored


def test_a_variable_that_is_no_longer_declared_is_passed_over():
    t = tiny.new_table()
    t.fold([("retired", 0, 1), ("coins", 0, 2)])
    assert (tiny.contents(t), t.edits) == ({COINS: {0: 2}}, [])
