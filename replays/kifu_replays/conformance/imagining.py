"""Checks of imagined games: they fit what a seat has seen, play on, and hold no real secret."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from kifu_domain.engine.referee import Referee
from kifu_domain.imagining import Knowledge
from kifu_domain.kit import BROUGHT, WAITING, Rules, Table, Zone
from kifu_domain.kit.secrecy import seen_step
from kifu_domain.kit.step import Step
from kifu_replays.conformance import cards, choices, harness
from kifu_replays.conformance.harness import PlayedGame, played_games, require
from kifu_replays.conformance.paired import GamePair
from kifu_replays.conformance.play import asked
from kifu_sim.runner import STEP_LIMIT

_STEPS = 200  # of each game that a seat follows, and of a game in which twins are made
_IMAGINED = 20  # positions of each game
_TWINS = 8  # of each kind, in each round

_Moves = list[tuple[PlayedGame, Step]]


class Twin(NamedTuple):
    """One of two games that a seat cannot tell apart: its steps, and its referee after them."""

    steps: Sequence[Step]
    referee: Referee

    def knowledge(self, seat: int) -> Knowledge:
        knowledge = Knowledge()
        for step in self.steps:
            knowledge.hear(seen_step(step, seat))
        return knowledge


def imagined_games_play_on(game: str, rounds: int = 1) -> int:
    """An imagined game shows the seat its real sight and prompt, keeps the census, and ends."""
    random, imagined = Random(0), 0
    for played in played_games(game, rounds):
        seat, knowledge = random.choice(played.end.seats), Knowledge()
        steps = played.steps[: min(len(played.steps) - 1, played.start + _STEPS * rounds)]
        numbers = range(played.start, len(steps))
        sampled = random.sample(numbers, min(_IMAGINED, len(numbers)))
        for step in steps:
            knowledge.hear(seen_step(step, seat))
            if step.number in sampled:
                with played.reporting(step.number):
                    real = played.before(step.number + 1)
                    referee = knowledge.imagine(real.table.seen_by(seat), random)
                    _compare(real, referee, seat)
                    _play_on(referee, random, STEP_LIMIT if step.number == sampled[0] else 4)
                imagined += 1
    return imagined


def _compare(real: Referee, imagined: Referee, seat: int) -> None:
    pair = GamePair(real, imagined, seat, "it imagines the game")
    pair.compare("in its sight", _sight(real.table, seat), _sight(imagined.table, seat))
    pair.compare_tables(())
    rules = real.table.rules
    counts = rules.census(real.table), rules.census(imagined.table)
    if type(rules).guess_decks is Rules.guess_decks:
        require(counts[0] == counts[1], "an imagined game has other cards or pieces.")
    elif real.table[BROUGHT][seat] is not None:
        same = _own_cards(real.table, seat) == _own_cards(imagined.table, seat)
        require(same, "an imagined game has other cards in the seat's own decks.")
    require(counts[0].total() == counts[1].total(), "an imagined game has more or fewer pieces.")


def _own_cards(t: Table, seat: int) -> Counter[Any]:
    zones = (var for var in t.rules.vars.values() if isinstance(var, Zone) and var.personal)
    return Counter(card for zone in zones for card in t[zone][seat])


def _sight(t: Table, seat: int) -> list[Any]:
    sight = t.seen_by(seat)
    return [(var, dict(sight[var])) for var in t.rules.vars.values()]


def _play_on(referee: Referee, random: Random, moves: int) -> None:
    t = referee.table
    census = t.rules.census(t)
    for _ in range(moves):
        if t.over:
            break
        seat = min(t[WAITING])
        referee.act(seat, asked(referee, seat).sample(random))
    require(t.over or moves < STEP_LIMIT, "an imagined game does not end.")
    require(t.rules.census(t) == census, "an imagined game gains or loses pieces.")


def imagined_games_hold_no_secret(game: str, rounds: int = 1) -> int:
    """In twin games that differ only in what a seat cannot know, it imagines the same game."""
    compared = 0
    for played, seat, pair in twins(game, rounds):
        with played.reporting(pair[0].steps[-1].number):
            one, other = (
                twin.knowledge(seat).imagine(twin.referee.table.seen_by(seat), Random(compared))
                for twin in pair
            )
            require(
                _whole(one) == _whole(other),
                f"what seat {seat} imagines depends on what it cannot know.",
            )
        compared += 1
    return compared


def _whole(referee: Referee) -> object:
    return referee.table, referee.table.key, referee.secret


def twins(
    game: str, rounds: int = 1, per_round: int = _TWINS
) -> Iterator[tuple[PlayedGame, int, tuple[Twin, Twin]]]:
    """Pairs of games in play, and a seat that cannot tell them apart.

    They differ in hidden cards or in a secret move, and always in the chance to come.
    """
    random = Random(0)
    in_any, in_secret = (_early_moves(game, rounds, per_round, only) for only in (False, True))
    for played, pair in chain(_swapped(in_any, random), _rechosen(in_secret, random)):
        earlier = played.steps[: pair.taken[0][0].number]
        variant = Referee(pair.variant.table.clone(), random.randbytes(len(played.secret)))
        variant.table.key = b""
        real, other = ([*earlier, *side] for side in zip(*pair.taken, strict=True))
        yield played, pair.viewer, (Twin(real, pair.real), Twin(other, variant))


def _early_moves(game: str, rounds: int, per_round: int, only_secret: bool) -> _Moves:
    moves = harness.sample_moves(game, rounds, 40 * per_round, only_secret)
    early = [(p, step) for p, step in moves if step.number < min(_STEPS, len(p.steps) - 1)]
    return early[: per_round * rounds]


def _swapped(moves: _Moves, random: Random) -> Iterator[tuple[PlayedGame, GamePair]]:
    for played, step in moves:
        with played.reporting(step.number):
            pair = cards.swap_and_play(played, [step], random.choice(played.end.seats), random)
        if pair and pair.taken:
            yield played, pair


def _rechosen(moves: _Moves, random: Random) -> Iterator[tuple[PlayedGame, GamePair]]:
    for played, step in moves:
        with played.reporting(step.number):
            pair = choices.choose_otherwise(played, step, random, window=1)
        if pair and pair.taken and pair.viewer in played.end.seats:
            yield played, pair
