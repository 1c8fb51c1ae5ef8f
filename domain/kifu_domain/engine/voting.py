"""What the seats decide by agreement of all: a draw, a pause, resuming, an arbiter (D-27)."""

from typing import Literal

from kifu_domain.engine import ending, holders, revisions
from kifu_domain.kit import (
    PHASE,
    PUBLIC,
    Action,
    By,
    Datum,
    Fact,
    Reason,
    Refusal,
    Sight,
    Table,
    Var,
    Weight,
    invalid,
    listed,
    quoted,
)
from kifu_domain.kit.common import ARBITER, PAUSED, Player
from kifu_domain.kit.datum import replace
from kifu_domain.kit.state import SHARED

Motion = Literal["draw", "pause", "resume", "arbiter"]
# A seat that makes a move, and has not agreed to one of these, has declined it.
_DECLINED_BY_MOVING: tuple[Motion, ...] = ("draw", "pause")


class Poll(Datum, frozen=True):
    """The seats that have agreed to a motion.

    One that has `carried` stays while it has an effect: a pause until it ends, and an appointment
    until the arbiter joins.
    """

    agreed: tuple[int, ...]
    nominee: Player | None = None
    carried: bool = False


POLLS: Var[Motion, Poll | None] = SHARED.var("polls", None, PUBLIC)


def describe(motion: Motion, nominee: Player | None = None) -> str:
    """A motion as words that can follow "agrees to"."""
    if nominee:
        return f"{quoted(nominee.name)} (key {nominee.key.hex()[:16]}…) as the arbiter"
    return {"draw": "a draw", "pause": "a pause", "resume": "resuming"}.get(motion, "an arbiter")


class Voted(Fact, frozen=True):
    """A seat agreed to a motion, which then waits for the seats `awaiting`, or ended it."""

    seat: int
    motion: Motion
    agree: bool
    nominee: Player | None = None
    awaiting: tuple[int, ...] = ()

    def story(self, t: Sight) -> str:
        name, what = t.name(self.seat), describe(self.motion, self.nominee)
        if not self.agree:
            return f"{name} declines {what}."
        waits = f", if {listed(map(t.name, self.awaiting))} will too" if self.awaiting else ""
        return f"{name} agrees to {what}{waits}."


class MotionCarried(Fact, frozen=True):
    """Every seat that has a say has agreed."""

    weight = Weight.HEADLINE
    motion: Motion
    nominee: Player | None = None

    def story(self, t: Sight) -> str:
        return f"All agree to {describe(self.motion, self.nominee)}."


class Paused(Fact, frozen=True):
    """The game was paused or resumed: by the arbiter, unless the seats `agreed` to it."""

    _added_fields = ("agreed",)
    paused: bool
    agreed: bool = False

    def story(self, t: Sight) -> str:
        if self.agreed:
            return "The game is paused." if self.paused else "The game goes on."
        return f"The arbiter {'pauses' if self.paused else 'resumes'} the game."


class Vote(Action, frozen=True):
    """Propose a motion or agree to it, or `decline` it, which ends it for all.

    A vote for an arbiter names the `nominee`, with a key.
    """

    actors = (By.SEAT,)
    phases = ("playing", "finished", "aborted")
    while_paused = True
    revision = revisions.VOTING
    motion: Motion
    decline: bool = False
    nominee: Player | None = None

    def perform(self, t: Table, seat: int) -> None:
        motion, poll = self.motion, t[POLLS][self.motion]
        if problem := why_not(t, seat, motion):
            raise Refusal(problem, "D-27", Reason.WRONG_PHASE)
        if self.decline:
            if poll is None:
                message = f"Nobody has proposed {describe(motion)}."
                raise Refusal(message, "D-27", Reason.WRONG_PHASE)
            t.drop(POLLS, motion)
            t.tell(Voted(seat, motion, False, poll.nominee))
            return
        self._check_nominee(t)
        agreed = poll.agreed if poll and poll.nominee == self.nominee else ()
        if seat in agreed:
            raise Refusal("You have already agreed to that.", "D-27", Reason.WRONG_PHASE)
        t.set(POLLS, motion, Poll(tuple(sorted((*agreed, seat))), self.nominee))
        t.tell(Voted(seat, motion, True, self.nominee, awaited(t, motion)))

    def _check_nominee(self, t: Sight) -> None:
        nominee = self.nominee
        if (nominee is None) == (self.motion == "arbiter"):
            raise invalid("A vote for an arbiter names a nominee, and no other vote does.", "D-27")
        if nominee is None:
            return
        if not nominee.key or nominee.share_commitment:
            raise invalid("A nominee is a name and a key.", "D-27")
        holders.check_player(t, nominee)
        if any(nominee.key in gone.keys for gone in holders.departures(t)):
            raise Refusal("That player has held a seat at this table.", "D-27", Reason.FORBIDDEN)


def voters(t: Sight, motion: Motion) -> list[int]:
    """The seats that must agree. Bots have no say, nor in the game's course has a beaten seat."""
    people = holders.people(t)
    return people if motion == "arbiter" else [s for s in ending.contenders(t) if s in people]


def awaited(t: Sight, motion: Motion) -> tuple[int, ...]:
    poll = t[POLLS][motion]
    return tuple(seat for seat in voters(t, motion) if not (poll and seat in poll.agreed))


def carried(t: Sight, motion: Motion) -> Poll | None:
    """The agreement that holds the game paused, or that lets an arbiter join."""
    poll = t[POLLS][motion]
    return poll if poll and poll.carried else None


def why_not(t: Sight, seat: int, motion: Motion) -> str:
    """Why a seat cannot vote on a motion now, or nothing."""
    if motion == "arbiter":
        return "This game already has an arbiter." if t.value(ARBITER) else ""
    if t.value(PHASE) != "playing":
        return "The game is over." if t.over else "The game has not begun."
    if seat not in voters(t, motion):
        return "A seat that can no longer win has no say in that."
    if motion == "pause" and t.value(PAUSED):
        return "The game is already paused."
    if motion == "resume" and not carried(t, "pause"):
        return "Only the arbiter ends its own pause." if t.value(PAUSED) else "Nothing is paused."
    return ""


def pause_refusal(t: Sight) -> Refusal:
    if carried(t, "pause"):
        return Refusal("The game is paused by agreement.", "D-27", Reason.WRONG_PHASE)
    return Refusal("The arbiter has paused the game.", "D-16", Reason.WRONG_PHASE)


def set_paused(t: Table, paused: bool) -> None:
    """Pause or resume for the arbiter, which closes the seats' own polls on that."""
    t.put(PAUSED, paused)
    t.drop(POLLS, "pause")
    t.drop(POLLS, "resume")
    t.tell(Paused(paused))


def note_move(t: Table, seat: int) -> None:
    for motion in _DECLINED_BY_MOVING:
        if t[POLLS][motion] and seat in awaited(t, motion):
            t.drop(POLLS, motion)
            t.tell(Voted(seat, motion, False))


def forget_votes(t: Table, seat: int) -> None:
    """Take back the votes of a seat that has changed hands. An agreed pause goes on."""
    for motion, poll in list(t[POLLS].items()):
        if poll is None or (poll.carried and motion == "pause"):
            continue
        if agreed := tuple(each for each in poll.agreed if each != seat):
            t.set(POLLS, motion, Poll(agreed, poll.nominee))
        else:
            t.drop(POLLS, motion)


def carry_motions(t: Table) -> None:
    """Carry out each motion that waits for nobody, whether by a vote or by a resignation."""
    for motion in list(t[POLLS]):
        poll = t[POLLS][motion]
        if poll is None or poll.carried or awaited(t, motion):
            continue
        if not voters(t, motion) or (motion != "arbiter" and t.over):
            t.drop(POLLS, motion)
            continue
        t.tell(MotionCarried(motion, poll.nominee))
        t.set(POLLS, motion, replace(poll, carried=True))
        if motion == "draw":
            ending.end_in_draw(t)
        elif motion != "arbiter":
            t.put(PAUSED, motion == "pause")
            t.tell(Paused(motion == "pause", agreed=True))
        if motion == "resume":
            t.drop(POLLS, "pause")
            t.drop(POLLS, "resume")


def close_polls(t: Table) -> None:
    """At a game's end, only the appointment of an arbiter is still open."""
    for motion in [each for each in t[POLLS] if each != "arbiter"]:
        t.drop(POLLS, motion)
    if t.value(PAUSED):
        t.put(PAUSED, False)
