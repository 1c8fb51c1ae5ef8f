"""Secret choices stay secret: choose otherwise, and no outsider can tell until it is shown."""

from random import Random

from msgspec.structs import astuple

from kifu_domain.engine.seating import Join
from kifu_domain.kit import WAITING, Datum, Move, Secrecy, replace
from kifu_domain.kit.step import Step
from kifu_replays.conformance.play import answers, asked, is_move
from kifu_replays.conformance.storage import GAME_ID, viewers
from kifu_replays.conformance.trials import Trial, blaming, require, sample, trials
from kifu_replays.conformance.twins import Twins, discloses, shows_other_cards, without_hashes
from kifu_replays.record import Chain

_CHOICES = 200  # changed in each round
_WINDOW = 30  # steps that a twin plays on, at most


def secret_moves_stay_secret(game: str, rounds: int = 1) -> int:
    """Change a sealed move, and nothing differs until `deals.reveal` shows it.

    Change a private move for one like it, and nothing differs until other cards are shown.
    """
    random, compared = Random(0), 0
    played = trials(game, rounds)
    for trial, step in sample(played, _CHOICES * rounds, lambda t, s: is_move(t, s) and s.audience):
        with blaming(trial.case, step.number):
            compared += _choose_otherwise(trial, step, random)
    return compared


def _choose_otherwise(trial: Trial, step: Step, random: Random) -> int:
    real, twin, move = trial.before(step.number), trial.before(step.number), step.action
    assert isinstance(move, Move)
    sealed = move.secrecy is Secrecy.SEALED
    others = [
        other
        for other in answers(asked(twin, step.seat), random)
        if other != move and other.secrecy is move.secrecy and (sealed or _alike(other, move))
    ]
    if not others:
        return 0
    other, viewer = random.choice(others), _outsider(trial, step, random)

    asked_together = set(real.table[WAITING].items())

    def is_shown(one: Step, two: Step) -> bool:
        if sealed and step.seat in real.table.shown:
            return True
        # A sealed move can also be shown card by card, once all have chosen, before `reveal`.
        choosing = not asked_together.isdisjoint(real.table[WAITING].items())
        if sealed and (choosing or step.seat not in trial.end.shown):
            return discloses(viewer, one, two)
        return shows_other_cards(viewer, one, two)

    later = trial.steps[step.number + 1 : step.number + _WINDOW]
    twins = Twins(real, twin, viewer, f"seat {step.seat} plays {other} in place of {move}")
    return twins.play([(step, other), *((each, each.action) for each in later)], is_shown)


def _alike(one: Datum, other: Datum) -> bool:
    """Whether two moves are of one kind and take as many cards, which the sizes of zones show."""
    return type(one) is type(other) and all(
        len(mine) == len(theirs)
        for mine, theirs in zip(astuple(one), astuple(other), strict=True)
        if isinstance(mine, tuple)
    )


def _outsider(trial: Trial, step: Step, random: Random) -> int:
    return random.choice([each for each in viewers(trial.end) if each != step.seat])


def what_is_brought_stays_secret(game: str, rounds: int = 1) -> int:
    """Bring another deck, and until the start only what `show_bring` shows can differ."""
    random, compared = Random(0), 0
    for trial in trials(game, rounds):
        for step in trial.steps[1 : trial.start]:
            if isinstance(join := step.action, Join) and join.bring is not None:
                other = replace(join, bring=trial.rules.sample_bring(trial.end.content, random))
                with blaming(trial.case, step.number):
                    if _showing(trial, step, join) != _showing(trial, step, other):
                        continue
                    real, twin = trial.before(step.number), trial.before(step.number)
                    difference = f"seat {step.seat} brings something else"
                    twins = Twins(real, twin, _outsider(trial, step, random), difference)
                    compared += twins.play([(step, other)], lambda *_: False)
    return compared


def _showing(trial: Trial, step: Step, join: Join) -> object:
    t = trial.before(step.number).table
    trial.rules.show_bring(t, step.seat, join.bring)
    return t.edits, t.told


def hidden_parts_tell_nothing(game: str, rounds: int = 1) -> int:
    """Every step hides as many parts, each behind one digest that cannot be guessed (D-19)."""
    hidden = 0
    for trial in trials(game, rounds):
        seats, digests = trial.setup.seats, set()
        # The same steps are chained twice: a salt that came from the seed would repeat.
        for step in trial.steps[: _WINDOW * 2] * 2:
            with blaming(trial.case, step.number):
                link, _ = Chain.start(GAME_ID, trial.rules, seats).add(step)
                require(len(link.digests) == seats + 2, "the number of parts depends on the step.")
                for digest in link.digests[1:]:
                    require(digest not in digests, "a hidden part can be guessed from its digest.")
                    digests.add(digest)
                for viewer in viewers(trial.end):
                    told = without_hashes(link.encode(viewer))
                    masked = told.count("a salt of 0 and a digest of 32 bytes")
                    require(masked == seats + (viewer < 0), f"viewer {viewer} gets other parts.")
                    hidden += masked
    return hidden
