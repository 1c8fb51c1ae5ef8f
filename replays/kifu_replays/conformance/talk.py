"""Checks of private talk and deals: with small talk in their place, no outsider can tell."""

from collections.abc import Iterator, Sequence
from itertools import count, zip_longest
from random import Random
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu_domain import deals
from kifu_domain.kit import SPECTATOR, Action, Datum, Weight
from kifu_domain.kit.step import Step
from kifu_replays.audit import audit
from kifu_replays.conformance.harness import GAME_ID, PlayedGame, played_games, require, viewers
from kifu_replays.conformance.paired import GamePair, without_hashes
from kifu_replays.record import Chain, Record, seal_record
from kifu_replays.replay import Replay
from kifu_replays.story import Story, narrate

# What others do see of a private deal (D-18).
_IN_THE_OPEN = (deals.CoinsPaid, deals.CardStaked, deals.BetrayalCardPlayed)
# The kinds of entry in a timeline that can rest on a move or on coins that a viewer does not see.
_MAY_REST_ON_SECRETS = ("verdict", "move", "payment")
_STEPS = 300  # of each game that are compared
_PROBED = 5  # private steps of each game that the outsider tries to act on
_KEY = Ed25519PrivateKey.generate()


def private_deals_stay_private(game: str, rounds: int = 1) -> int:
    """Replace every message, offer and answer that a viewer is no party to by a word in private.

    Until coins or a card change hands, its steps, refusals, record and audit are the same.
    """
    random, replaced = Random(0), 0
    for played in played_games(game, rounds):
        for viewer in (SPECTATOR, random.choice(played.end.seats)):
            if any(_is_kept_from(step, viewer) for step in played.steps[played.start + 1 : _STEPS]):
                with played.reporting():
                    replaced += _play_without(played, viewer)
    require(replaced, f"{game}: no private step could be compared.")
    return replaced


def _is_kept_from(step: Step, viewer: int) -> bool:
    return isinstance(step.action, Action) and viewer not in (step.audience or (viewer,))


def _play_without(played: PlayedGame, viewer: int) -> int:
    real, variant = played.before(played.start + 1), played.before(played.start + 1)
    pair = GamePair(real, variant, viewer, "others make no private deals")

    def script() -> Iterator[tuple[Step, Datum]]:
        probed = count()
        for step in played.steps[played.start + 1 : _STEPS]:
            if not _is_kept_from(step, viewer):
                yield step, step.action
                continue
            yield step, deals.Say("Hm.", (next(s for s in step.audience or () if s != step.seat),))
            if next(probed) < _PROBED:
                pair.compare_tables(_probes(getattr(step.action, "deal", step.number)))

    pair.play(script(), lambda step, _: any(type(f) in _IN_THE_OPEN for f, _ in step.told))
    opening = played.steps[: played.start + 1]
    histories = [[*opening, *(both[side] for both in pair.taken)] for side in (0, 1)]
    pair.compare("in its record or audit", *(_exported(played, each, viewer) for each in histories))
    return sum(_is_kept_from(step, viewer) for step, _ in pair.taken)


def _probes(deal: int) -> list[Action]:
    """What an outsider could try, to learn from the refusal whether there is such a deal."""
    kinds = (deals.Accept, deals.Decline, deals.WithdrawOffer, deals.Release, deals.Betray)
    others = deals.Offer((), counters=deal), deals.Pay(0, 1, deal), deals.Dispute("Unfair.", deal)
    return [*(kind(deal) for kind in kinds), *others]


def redacted_records_tell_no_more(game: str, rounds: int = 1) -> int:
    """A viewer's audit and story of a whole record are those of the record redacted for it.

    So neither holds more than the viewer's own parts, which the other checks show to be safe.
    """
    random, dealt = Random(0), 0
    for played in played_games(game, rounds):
        if any(isinstance(step.action, deals.Accept) for step in played.steps[:_STEPS]):
            with played.reporting():
                steps = _chained(played, played.steps[:_STEPS])
                viewer = random.choice(viewers(played.end))
                whole = _told(seal_record(GAME_ID, steps, _KEY, secret=played.secret), viewer)
                redacted = _told(seal_record(GAME_ID, steps, _KEY, viewer=viewer), viewer)
                for more, less in zip_longest(whole, map(_as_if_proved, redacted)):
                    require(more == less, f"viewer {viewer} is told {more}, in place of {less}.")
            dealt += 1
    return dealt


def _as_if_proved(told: Any) -> Any:
    """What a redacted record may leave as the server's word, a whole one has from the rules."""
    for entry in getattr(told, "timeline", ()):
        if entry.basis == "server" and entry.kind in _MAY_REST_ON_SECRETS:
            entry.basis = "rules"
    return told


def _chained(played: PlayedGame, steps: Sequence[Step]) -> list[bytes]:
    chain = Chain.start(GAME_ID, played.rules, played.setup.seats)
    return [chain.add(step, time_ms=1)[0].encode() for step in steps]


def _exported(played: PlayedGame, steps: Sequence[Step], viewer: int) -> list[Any]:
    record = seal_record(GAME_ID, _chained(played, steps), _KEY, viewer=viewer)
    stored = [each for step in record.steps for each in without_hashes(step)]
    return [*stored, *_told(record, viewer)]


def _told(record: Record, viewer: int) -> list[Any]:
    report = audit(record, viewer=viewer)
    require(report.verified, report.proof)
    story = narrate(Story(Replay.open(record, viewer)), Weight.DETAIL)
    return [*report.answer, report.outcome, *report.parties, *report.deals, *story]
