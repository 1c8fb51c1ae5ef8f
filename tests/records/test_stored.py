"""Every name and sentence that a record or a store holds stays as it is.

Each line of stored.txt is one of them. In a sentence, `#` is a number and `@` a name in the pack.
"""

import re
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from kifu_catalog import games
from kifu_domain.bots import RandomBot
from kifu_domain.engine import seating
from kifu_domain.engine.game import Game
from kifu_domain.kit import WAITING, By, Datum, Move, Question, View
from kifu_domain.kit.fields import fields_of
from kifu_domain.kit.options import SHARED_OPTIONS
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.state import SHARED
from kifu_replays.codec.names import game_datums, is_leaf, shared_datums
from kifu_replays.codec.steps import StepCodec
from kifu_sim.playout import Playout

KEPT = set((Path(__file__).parent / "stored.txt").read_text().splitlines())
GAMES = ("l5r", "lacrimosa", "res-arcana", "rising-sun")
# The others print their effects, but never store the text.
STORE_EFFECT_TEXT = ("lacrimosa", "rising-sun")
SEEDS = range(12)
# Moves that those games never offer, with what each is made from, if anything.
RARE_MOVES = {
    "l5r": {
        "Shed": ("@",),
        "PlayByHand": "@",
        "PickEffect": "bow",
        **dict.fromkeys(("DropEffect", "ProposeEffects", "WithdrawCard")),
        **dict.fromkeys(("AcceptEffects", "ObjectToEffects")),
    },
    "lacrimosa": {"DiscardScoreCard": "@"},
    "res-arcana": {"ChooseDeck": "@", "ChooseMage": "@", "MakeRoom": "@"},
}


def declared_lines(variables, options, kinds):
    yield from (f"var {var} {var.audience.value}" for var in variables.values())
    yield from (f"option {option.name}" for option in options)
    for name, kind in kinds.items():
        if issubclass(kind, View) or name[0] == "_":
            continue
        if is_leaf(kind) or kind.__struct_fields__:
            yield f"class {name}"
        for field in fields_of(kind).values():
            yield f"field {name}.{field.name}"
            yield from (f"word {name}.{field.name} {word!r}" for word in field.words)
        if issubclass(kind, Question) and isinstance(getattr(kind, "kind", None), str):
            yield f"question {name} {kind.kind!r}"


def shared_lines():
    for name in GAMES:  # a base class is known as one only once its subclasses are imported
        games.find(name)
    yield from declared_lines(SHARED.vars, SHARED_OPTIONS, shared_datums())
    yield f"question - {seating.SHOW_SHARE!r}"
    yield from (f"actor {by}" for by in By)
    yield from (f"topic {kind.TOPIC}" for kind in (Game.Created, Game.Moved, Game.Acted))


def values_in(value):
    yield value
    if isinstance(value, Datum):
        value = tuple(getattr(value, field) for field in value.__struct_fields__)
    for item in value if isinstance(value, tuple) else ():
        yield from values_in(item)


def effect_lines(pack):
    for value in values_in(pack):
        if any(base.__name__ == "Effect" for base in type(value).__mro__):
            yield f"effect {type(value).__name__} {value.text()!r}"


def played_lines(rules, pack):
    """The label of every move that seeded games offer, and a digest of each one's bytes."""
    names = {v for v in values_in(pack) if isinstance(v, str) and v[:1].isupper()}
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len)[::-1]))})(?!\w)")
    codec, labels = StepCodec.of(rules), set()
    for seed in SEEDS:
        seats, random, digest = (
            rules.seat_counts[seed % len(rules.seat_counts)],
            Random(seed),
            sha256(),
        )
        play = Playout(
            rules, pack, [RandomBot(seed + seat) for seat in range(seats)], seed, version=1
        )
        while play.table[WAITING] and play.table.step < 600:
            prompt = play.referee.prompt(min(play.table[WAITING]))
            move = prompt.sample(random)
            listed = {type(each): each for each in prompt.moves}.values()
            labels |= {(type(each).__name__, each.label(prompt.table)) for each in (move, *listed)}
            command = codec.command(move, prompt.id)
            for part in split(play.referee.act(prompt.seat, move), seats):
                digest.update(codec.encode(part, command, b""))
        yield f"game {seed} {digest.hexdigest()[:16]}"
    for kind, field in RARE_MOVES.get(rules.name, {}).items():
        fields = () if field is None else (field,)
        labels.add((kind, game_datums(rules)[kind](*fields).label(play.table)))
    shortest = {}
    for kind, label in sorted(labels, key=lambda pair: (len(pair[1]), pair[1])):
        pattern = re.sub(r"\b(Red|Blue|Green|Yellow|Purple|White)\b", "@", named.sub("@", label))
        shortest.setdefault(kind, {})[re.sub(r"#?\d+", "#", pattern)] = None
    for kind, patterns in shortest.items():
        yield from (f"label {kind} {pattern!r}" for pattern in list(patterns)[:6])


def game_lines(name):
    rules = games.find(name)
    pack = games.content_of(rules)
    yield from declared_lines(rules.state.vars, rules.options, game_datums(rules))
    yield from effect_lines(pack) if name in STORE_EFFECT_TEXT else ()
    yield from played_lines(rules, pack)


@pytest.fixture(scope="module", params=["shared", *GAMES])
def lines(request):
    """One scope's lines: as they are now, and as they are kept."""
    scope = request.param
    now = {
        f"{scope} {line}" for line in (shared_lines() if scope == "shared" else game_lines(scope))
    }
    return now, {line for line in KEPT if line.startswith(f"{scope} ")}


def test_stored_names_are_all_listed_and_none_has_changed(lines):
    now, kept = lines
    assert not kept - now, "Stored games hold these:\n" + "\n".join(sorted(kept - now))
    assert not now - kept, "Add these lines to stored.txt:\n" + "\n".join(sorted(now - kept))


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_move_has_a_kept_label(name):
    kinds = game_datums(games.find(name)).values()
    moves = {kind.__name__ for kind in kinds if issubclass(kind, Move) and is_leaf(kind)}
    assert moves <= {line.split()[2] for line in KEPT if line.startswith(f"{name} label ")}
