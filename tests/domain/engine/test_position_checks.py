"""A fork's position: every real one passes, and an altered one is refused or harmless."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import asdict

from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.engine import position_checks
from kifu_domain.engine.forking import position_of
from kifu_domain.engine.position_checks import check_fork
from kifu_domain.engine.referee import new_setup
from kifu_domain.games.lacrimosa.play.rounds import Execution
from kifu_domain.kit import Datum, Reason, Refusal, Zone, replace
from kifu_domain.kit.common import AGENDA, Parent
from kifu_domain.kit.typecheck import ANYTHING, var_types
from kifu_sim.playout import Playout

BUNDLED = ("l5r", "lacrimosa", "res-arcana", "rising-sun")
GAMES = (*BUNDLED, "bluff")
OPTIONS = {"l5r": {"max_turns": "30"}, "res-arcana": {"mages": "choose"}}


@cache
def positions(game, seats=3, seed=1, bot="treacherous", version=None, brings=True):
    """A fork's setup, and the position after each step of a whole game."""
    rules = games.find(game)
    content, options = games.content_of(rules), OPTIONS.get(game)
    bots = [load_bot(bot, rules, seed + seat) for seat in range(seats)]
    brought = None if brings else [None] * seats
    playout = Playout(rules, content, bots, seed, options, brought, version)
    found = [position_of(playout.table)]
    found += [position_of(playout.table) for _ in playout.steps() if not playout.table.over]
    parent = Parent("a" * 16, 1, bytes(32))
    return new_setup(rules, seats, content, bytes(32), options, parent=parent), found


def refusal_of(game, position, **how):
    with pytest.raises(Refusal) as raised:
        check_fork(games.find(game), positions(game, **how)[0], position)
    assert raised.value.reason is Reason.INVALID
    return raised.value.message


def leaves(value, path=()):
    """The path to each number, flag and text inside a value."""
    if isinstance(value, Datum):
        for name, held in asdict(value).items():
            yield from leaves(held, (*path, name))
    elif isinstance(value, tuple):
        for at, held in enumerate(value):
            yield from leaves(held, (*path, at))
    elif value is not None:
        yield path, value


def with_leaf(value, path, new):
    if not path:
        return new
    at, rest = path[0], path[1:]
    if isinstance(value, Datum):
        return replace(value, **{at: with_leaf(getattr(value, at), rest, new)})
    return (*value[:at], with_leaf(value[at], rest, new), *value[at + 1 :])


def mutants(game, count, change):
    """Positions with one key or value, however deep, replaced by `change(old, random)`."""
    random = Random(game)
    while count:
        position = list(random.choice(positions(game)[1]))
        at = random.randrange(len(position))
        is_overwritten = any(later[:2] == position[at][:2] for later in position[at + 1 :])
        if (found := list(leaves(position[at]))[1:]) and not is_overwritten:
            path, old = random.choice(found)
            if (new := change(old, random)) is not None:
                position[at] = with_leaf(position[at], path, new)
                count -= 1
                yield position


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "how",
    [{}, {"seats": 2, "bot": "random", "version": 1, "brings": False}],
    ids=["newest", "first"],
)
def test_every_real_position_passes(game, how, monkeypatch):
    setup, found = positions(game, **how)
    for position in found[:: len(found) // 4 + 1]:
        check_fork(games.find(game), setup, position)
    monkeypatch.setattr(position_checks, "TRIAL_STEPS", 0)
    monkeypatch.setattr(position_checks, "FRESH_GAMES", 1)
    for position in found[:: len(found) // 100 + 1]:
        check_fork(games.find(game), setup, position)


@pytest.mark.parametrize("game", GAMES)
def test_every_variable_has_its_types_from_an_annotation(game):
    assert [n for n, types in var_types(games.find(game)).items() if ANYTHING in types] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_value_of_another_type_is_refused_wherever_it_lies(game):
    def another_type(old, random):
        lookalike = int(old) if type(old) is bool else bool(old)
        return random.choice([lookalike, lookalike, b"1", (old,), 1 if type(old) is str else "1"])

    for position in mutants(game, 200, another_type):
        assert "wrong type" in refusal_of(game, position)


@pytest.mark.parametrize("game", GAMES)
def test_a_huge_number_or_text_is_out_of_range(game):
    def huge(old, random):
        return {int: random.choice([2**40, -(2**40)]), str: "x" * 2000}.get(type(old))

    for position in mutants(game, 100, huge):
        message = refusal_of(game, position)
        assert "out of range" in message or "wrong type" in message  # as a word of a Literal is


@pytest.mark.parametrize("game", GAMES)
def test_a_card_that_is_lost_or_doubled_is_refused(game):
    rules, random = games.find(game), Random(game)
    for position in random.choices(positions(game)[1], k=10):
        pooled = [c for c in position if isinstance(c[0], Zone) and c[0].pool and c[2]]
        zone, key, held = random.choice(pooled)
        changed = random.choice([held[1:], (*held, held[0])])
        mutant = [*position, (zone, key, changed), (zone.sizes, key, len(changed))]
        assert "and a game has" in refusal_of(rules.name, mutant)
        assert "not the size of its zone" in refusal_of(rules.name, mutant[:-1])


@pytest.mark.parametrize("game", BUNDLED)
def test_a_mutant_that_passes_can_be_played_on_by_others(game):
    def nearby(old, random):
        return old + random.choice([-1, 1, 7, 1000]) if type(old) is int else None

    rules, setup, refused = games.find(game), positions(game)[0], 0
    for position in mutants(game, 25, nearby):
        try:
            check_fork(rules, setup, position)
        except Refusal:
            refused += 1
        else:
            position_checks._try_playing(rules, setup, position, seed=99)
    assert 10 < refused < 25


@pytest.mark.parametrize("number", [1000, 10, -1])
def test_an_execution_past_the_round_is_out_of_range(number):
    position = [*positions("lacrimosa")[1][0], (AGENDA, None, (Execution(number),))]
    assert f"{number} in Execution.number, which is out" in refusal_of("lacrimosa", position)


def test_a_position_that_the_rules_cannot_go_on_from_is_refused():
    position = [*positions("bluff")[1][0], (AGENDA, None, ())]
    assert "the rules cannot go on from it" in refusal_of("bluff", position)


@pytest.mark.parametrize("game", BUNDLED)
def test_each_range_names_a_field_that_exists(game):
    rules = games.find(game)
    bots = [load_bot("random", rules, 1)] * 2
    fields = {(kind.__name__, name) for kind in rules.datums for name in kind.__struct_fields__}
    known = {name for _, name in fields} | {".".join(each) for each in fields}
    assert set(rules.ranges(Playout(rules, games.content_of(rules), bots, 1).table).fields) <= known
