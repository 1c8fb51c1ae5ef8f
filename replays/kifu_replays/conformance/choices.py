"""Checks of secret choices: choose otherwise, and no outsider can tell until it is shown."""

from random import Random

from msgspec.structs import astuple

from kifu_domain.engine.seating import Join
from kifu_domain.kit import WAITING, Datum, Move, Secrecy, replace
from kifu_domain.kit.step import Step
from kifu_replays.conformance import harness
from kifu_replays.conformance.harness import GAME_ID, PlayedGame, played_games, require, viewers
from kifu_replays.conformance.paired import GamePair, discloses, shows_other_cards, without_hashes
from kifu_replays.conformance.play import answers, asked
from kifu_replays.record import Chain

_CHOICES = 200  # changed in each round
_WINDOW = 30  # steps that a variant plays on, at most


def secret_moves_stay_secret(game: str, rounds: int = 1) -> int:
    """Change a sealed move, and nothing differs until `deals.reveal` shows it.

    Change a private move for one like it, and nothing differs until other cards are shown.
    """
    random, compared = Random(0), 0
    for played, step in harness.sample_moves(game, rounds, _CHOICES, only_secret=True):
        with played.reporting(step.number):
            if pair := choose_otherwise(played, step, random):
                compared += len(pair.taken)
    return compared


def choose_otherwise(
    played: PlayedGame, step: Step, random: Random, window: int = _WINDOW
) -> GamePair | None:
    """Some steps, taken beside a variant that begins with another secret move, if there is one."""
    real, variant, move = played.before(step.number), played.before(step.number), step.action
    assert isinstance(move, Move)
    sealed = move.secrecy is Secrecy.SEALED
    others = [
        other
        for other in answers(asked(variant, step.seat), random)
        if other != move and other.secrecy is move.secrecy and (sealed or _alike(other, move))
    ]
    if not others:
        return None
    other, viewer = random.choice(others), _outsider(played, step, random)
    asked_together = set(real.table[WAITING].items())

    def is_shown(one: Step, two: Step) -> bool:
        if sealed and step.seat in real.table.shown:
            return True
        # A sealed move can also be shown card by card, once all have chosen, before `reveal`.
        choosing = not asked_together.isdisjoint(real.table[WAITING].items())
        if sealed and (choosing or step.seat not in played.end.shown):
            return discloses(viewer, one, two)
        return shows_other_cards(viewer, one, two)

    later = played.steps[step.number + 1 : step.number + window]
    pair = GamePair(real, variant, viewer, f"seat {step.seat} plays {other} in place of {move}")
    pair.play([(step, other), *((each, each.action) for each in later)], is_shown)
    return pair


def _alike(one: Datum, other: Datum) -> bool:
    """Whether two moves are of one kind and take as many cards, which the sizes of zones show."""
    return type(one) is type(other) and all(
        len(mine) == len(theirs)
        for mine, theirs in zip(astuple(one), astuple(other), strict=True)
        if isinstance(mine, tuple)
    )


def _outsider(played: PlayedGame, step: Step, random: Random) -> int:
    return random.choice([each for each in viewers(played.end) if each != step.seat])


def what_is_brought_stays_secret(game: str, rounds: int = 1) -> int:
    """Bring another deck, and until the start only what `show_bring` shows can differ."""
    random, compared = Random(0), 0
    for played in played_games(game, rounds):
        for step in played.steps[1 : played.start]:
            if isinstance(join := step.action, Join) and join.bring is not None:
                other = replace(join, bring=played.rules.sample_bring(played.end.content, random))
                with played.reporting(step.number):
                    if _showing(played, step, join) != _showing(played, step, other):
                        continue
                    real, variant = played.before(step.number), played.before(step.number)
                    difference = f"seat {step.seat} brings something else"
                    pair = GamePair(real, variant, _outsider(played, step, random), difference)
                    compared += pair.play([(step, other)], lambda *_: False)
    return compared


def _showing(played: PlayedGame, step: Step, join: Join) -> object:
    t = played.before(step.number).table
    played.rules.show_bring(t, step.seat, join.bring)
    return t.edits, t.told


def hidden_parts_tell_nothing(game: str, rounds: int = 1) -> int:
    """Every step hides as many parts, each behind one digest that cannot be guessed (D-19)."""
    hidden = 0
    for played in played_games(game, rounds):
        seats, digests = played.setup.seats, set()
        # The same steps are chained twice: a salt that came from the seed would repeat.
        for step in played.steps[: _WINDOW * 2] * 2:
            with played.reporting(step.number):
                link, _ = Chain.start(GAME_ID, played.rules, seats).add(step)
                require(len(link.digests) == seats + 2, "the number of parts depends on the step.")
                for digest in link.digests[1:]:
                    require(digest not in digests, "a hidden part can be guessed from its digest.")
                    digests.add(digest)
                for viewer in viewers(played.end):
                    told = without_hashes(link.encode(viewer))
                    masked = told.count("a salt of 0 and a digest of 32 bytes")
                    require(masked == seats + (viewer < 0), f"viewer {viewer} gets other parts.")
                    hidden += masked
    return hidden
