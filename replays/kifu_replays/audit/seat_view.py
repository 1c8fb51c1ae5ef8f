"""The table as one seat saw it: could they have known? (D-17)"""

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.kit import ALL_SEEING, Sight, plain
from kifu_domain.kit.common import QUESTIONS
from kifu_domain.kit.secrecy import mask
from kifu_replays.codec import Codec
from kifu_replays.record import RecordError
from kifu_replays.replay import Replay, view_of

# The talk of this many steps is shown.
TALK_STEPS = 30


def sight_of(replay: Replay, seat: int, step: int) -> Sight | None:
    """A seat's sight of the table after a step, if the replay holds it."""
    t = replay.at(step)
    return mask(t, seat) if t.viewer == ALL_SEEING else t if t.viewer == seat else None


def sighting(replay: Replay, seat: int, step: int) -> Audit.Sighting:
    t = sight_of(replay, seat, step)
    if t is None:
        raise RecordError(f"This record is redacted: it does not hold what seat {seat} saw then.")
    return sighting_of(replay, t)


def asked_of(t: Sight) -> Audit.Sighting:
    """The part of a sighting that says who was asked what, and when."""
    question = t[QUESTIONS][t.viewer]
    asked = plain(question.text(t, t.viewer)) if question else ""
    return Audit.Sighting(seat=t.viewer, step=t.step, asked=asked)


def sighting_of(replay: Replay, t: Sight) -> Audit.Sighting:
    seat, step = t.viewer, t.step
    view, known = view_of(t), deals.dealings(t, seat)
    return Audit.Sighting(
        seat=seat,
        step=step,
        view=None if view is None else Codec.of(t.rules).pack(view),
        asked=asked_of(t).asked,
        deals=[
            plain(f"{'Offer' if each.awaiting else 'Deal'} {each.deal}: {each.text}.")
            for each in (*known.deals, *known.offers)
        ],
        talk=[
            plain(f"Step {each.number}: {fact.story(t)}")
            for each in replay.steps[max(0, step + 1 - TALK_STEPS) : step + 1]
            for fact in each.facts
            if isinstance(fact, deals.Said) and (not fact.to or seat in (fact.seat, *fact.to))
        ],
    )
