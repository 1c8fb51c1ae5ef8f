"""What the arbiter can do to one player, and to nobody else: eject it, or penalise it (D-29)."""

from typing import ClassVar

from kifu_domain.deals.limits import check_text
from kifu_domain.engine import holders, revisions, voting
from kifu_domain.kit import (
    PUBLIC,
    Action,
    By,
    Fact,
    Reason,
    Refusal,
    Sight,
    Table,
    Var,
    Weight,
    counted,
    invalid,
    listed,
    quoted,
)
from kifu_domain.kit.common import BOTS, RESIGNED, Player
from kifu_domain.kit.state import SHARED

MAX_POINTS = 1000


class Ejected(Fact, frozen=True):
    """The arbiter sent a player from the table. A `bot` plays on, or with none the seat resigns."""

    weight: ClassVar[Weight] = Weight.HEADLINE
    seat: int
    player: Player
    reason: str
    bot: str = ""

    def story(self, t: Sight) -> str:
        then = f"hands it to the bot {quoted(self.bot)}" if self.bot else "resigns it"
        who = f"{quoted(self.player.name)} from {t.name(self.seat)}'s seat"
        return f"The arbiter ejects {who}, and {then}: {quoted(self.reason)}"


class Penalised(Fact, frozen=True):
    """The arbiter set a player's penalty, in place of any earlier one."""

    weight: ClassVar[Weight] = Weight.HEADLINE
    seat: int
    player: Player
    reason: str
    points: int = 0
    forfeit: bool = False

    def story(self, t: Sight) -> str:
        who = f"{quoted(self.player.name)} ({t.name(self.seat)})"
        costs = [counted(self.points, "point")] if self.points else []
        costs += ["its place in this game"] if self.forfeit else []
        does = f"lifts the penalty of {who}"
        if costs:
            does = f"penalises {who}, who loses {listed(costs)}"
        return f"The arbiter {does}: {quoted(self.reason)}"


# By step.
PENALTIES: Var[int, Penalised | None] = SHARED.var("penalties", None, PUBLIC)


def penalty_of(t: Sight, seat: int, player: Player) -> Penalised | None:
    """The penalty that stands against one of a seat's players, if any does."""
    who = (seat, player.name, player.key)
    own = [p for p in t[PENALTIES].values() if p and (p.seat, p.player.name, p.player.key) == who]
    return own[-1] if own and (own[-1].points or own[-1].forfeit) else None


class _Sanction(Action, frozen=True):
    """An action of the arbiter against the player of a seat. Its reason is public."""

    actors = (By.ARBITER,)
    while_paused = True
    revision = revisions.MORE_ARBITER_POWERS
    seat: int
    reason: str


class Eject(_Sanction, frozen=True):
    """Send a player from the table for good. With no `bot` to play on, the seat resigns."""

    phases = ("sharing", "playing")
    bot: str = ""

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.reason, "A reason", "D-29")
        player = holders.check_held(t, self.seat, "D-29")
        if self.seat not in holders.people(t):
            raise Refusal(f"No person holds seat {self.seat}.", "D-29", Reason.WRONG_PHASE)
        bot = "" if t.resigned(self.seat) else self.bot
        holders.check_bot(t, bot)
        holders.depart(t, self.seat, "ejected")
        t.set(holders.UNHELD, self.seat, "ejected")
        voting.forget_votes(t, self.seat)
        if bot:
            t.set(BOTS, self.seat, bot)
        else:
            t.set(RESIGNED, self.seat, True)
            t.drop(BOTS, self.seat)
        t.tell(Ejected(self.seat, player, self.reason, bot))


class Penalise(_Sanction, frozen=True):
    """Take `points` from a player in standings, or with `forfeit` its place, or lift both.

    The `name` of one who held the seat earlier means that player, and not the present one.
    """

    phases = ("playing", "finished")
    points: int = 0
    forfeit: bool = False
    name: str = ""

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.reason, "A reason", "D-29")
        if not 0 <= self.points <= MAX_POINTS:
            raise invalid(f"A penalty is 0 to {MAX_POINTS} points, not {self.points}.", "D-29")
        player = self._player(t)
        if not (self.points or self.forfeit or penalty_of(t, self.seat, player)):
            raise invalid("A penalty takes points or a forfeit. There is none to lift.", "D-29")
        penalised = Penalised(self.seat, player, self.reason, self.points, self.forfeit)
        t.set(PENALTIES, t.step, penalised)
        t.tell(penalised)

    def _player(self, t: Sight) -> Player:
        held = [holders.check_held(t, self.seat, "D-29")]
        for gone in reversed(holders.departures(t)):
            if gone.seat == self.seat and gone.exit in ("ejected", "replaced"):
                held.append(gone.player)
        for player in held:
            if self.name in ("", player.name):
                return player
        names = listed(dict.fromkeys(quoted(player.name) for player in held))
        message = f"Seat {self.seat} was played by {names}, not {quoted(self.name[:40])}."
        raise invalid(message, "D-29")
