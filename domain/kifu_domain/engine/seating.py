"""Taking a seat, adding to the seed, and leaving: what happens around every game."""

from typing import ClassVar

from kifu_domain.engine import ending, revisions
from kifu_domain.engine.holders import (
    ANY_PHASE,
    UNFINISHED,
    UNHELD,
    check_bot,
    check_player,
    check_room,
)
from kifu_domain.kit import (
    Action,
    Bring,
    By,
    Fact,
    Reason,
    Refusal,
    Seats,
    Sight,
    Table,
    Weight,
    chance,
    invalid,
    listed,
    quoted,
)
from kifu_domain.kit.common import (
    BOTS,
    BROUGHT,
    PHASE,
    PLAYERS,
    RESIGNED,
    SHARES,
    VERSION,
    WAITING,
    Player,
    Result,
)

SHOW_SHARE = "show its share of the seed"


class Joined(Fact, frozen=True):
    """A player or a bot took a seat."""

    seat: int
    player: Player
    bot: str = ""

    def story(self, t: Sight) -> str:
        kind = " (a bot)" if self.bot else "" if self.player.key else " (a guest)"
        return f"{quoted(self.player.name)}{kind} takes seat {self.seat}."


class ShareShown(Fact, frozen=True):
    """A seat showed the share of the seed that it had committed to."""

    weight: ClassVar[Weight] = Weight.DETAIL
    seat: int

    def story(self, t: Sight) -> str:
        return f"Seat {self.seat} shows its share of the seed."


class ShareWithheld(Fact, frozen=True):
    """The seed is made without an absent seat's share."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"Seat {self.seat} never showed its share, so the seed is made without it."


class Resigned(Fact, frozen=True):
    """A seat gave up."""

    weight: ClassVar[Weight] = Weight.HEADLINE
    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} resigns."


class HandedToBot(Fact, frozen=True):
    """A bot of the server took a seat over, or with no `bot`, gave it back."""

    seat: int
    bot: str

    def story(self, t: Sight) -> str:
        if not self.bot:
            return f"{t.name(self.seat)} is played by its player again."
        return f"{t.name(self.seat)} is handed to the bot {quoted(self.bot)}."


class TokenReplaced(Fact, frozen=True):
    """A seat's token was replaced."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} gets a new token, and the old one stops working."


class RulesUpgraded(Fact, frozen=True):
    """A plug-in's game went on under a newer version of its rules."""

    version: int

    def story(self, t: Sight) -> str:
        return f"The game goes on under version {self.version} of its rules."


class GameEnded(Fact, frozen=True):
    """The game has its result."""

    weight: ClassVar[Weight] = Weight.HEADLINE
    result: Result

    def story(self, t: Sight) -> str:
        result = self.result
        if ending.is_draw(result):
            return f"The game is drawn by agreement. {final_scores(t, result)}"
        winners = listed(map(t.name, result.winners), empty="Nobody")
        verb = "share the win" if len(result.winners) > 1 else "wins"
        return f"{winners} {verb} ({result.reason}). {final_scores(t, result)}"


def final_scores(t: Sight, result: Result) -> str:
    scores = ", ".join(f"{t.name(seat)} {score}" for seat, score in enumerate(result.scores))
    return f"Final {t.rules.score_name}: {scores}."


def keep_bring(t: Table, seat: int, bring: Bring | None) -> None:
    """Check what a seat brings, and put it on the table."""
    if bring is not None and type(bring) not in t.rules.datums:
        raise invalid(f"That cannot be brought to {t.rules.title}.")
    if t.setup.parent is None:  # a fork's position already holds what its seats brought
        t.rules.check_bring(t, seat, bring)
        t.set(BROUGHT, seat, bring)


class Join(Action, frozen=True):
    """Take a seat. `bot` names the bot that the server runs in it, if it does."""

    phases: ClassVar[tuple[str, ...]] = ("joining",)
    while_paused: ClassVar[bool] = True
    name: str
    key: bytes = b""
    share_commitment: bytes = b""
    bring: Bring | None = None
    bot: str = ""

    def audience(self, t: Sight, seat: int) -> Seats:
        return None if self.bring is None else (seat,)

    def perform(self, t: Table, seat: int) -> None:
        if seat in t[PLAYERS]:
            raise Refusal(f"Seat {seat} is taken.", reason=Reason.WRONG_PHASE)
        if bool(self.bot) != (t.by is By.BOT):
            raise invalid("Only the server seats its own bots.")
        player = Player(self.name, self.key, self.share_commitment)
        check_player(t, player)
        check_bot(t, self.bot)
        check_room(t)
        keep_bring(t, seat, self.bring)
        t.set(PLAYERS, seat, player)
        if self.bot:
            t.set(BOTS, seat, self.bot)
        if self.bot and t.follows(revisions.VOTING):
            t.set(UNHELD, seat, "bot")
        t.tell(Joined(seat, player, self.bot))
        if self.bring is not None and t.setup.parent is None:
            t.rules.show_bring(t, seat, self.bring)
        if len(t[PLAYERS]) == len(t.seats):
            t.put(PHASE, "sharing")
            for other in t.seats:
                if (sitter := t[PLAYERS][other]) and sitter.share_commitment:
                    t.set(WAITING, other, (t.step, SHOW_SHARE))


def _stop_waiting_for_share(t: Table, seat: int) -> None:
    if seat not in t[WAITING]:
        raise Refusal("This seat has no share left to show.", "D-21", Reason.NOT_ASKED)
    t.drop(WAITING, seat)


class ShowShare(Action, frozen=True):
    """Show the share of the seed that the seat committed to on joining (D-21)."""

    phases: ClassVar[tuple[str, ...]] = ("sharing",)
    share: bytes

    def perform(self, t: Table, seat: int) -> None:
        player = t[PLAYERS][seat]
        fits = player and chance.commitment(self.share) == player.share_commitment
        if seat in t[WAITING] and not (fits and len(self.share) == chance.SECRET_BYTES):
            raise invalid(
                f"A share is the {chance.SECRET_BYTES} bytes that the seat committed to.", "D-21"
            )
        _stop_waiting_for_share(t, seat)
        t.set(SHARES, seat, self.share)
        t.tell(ShareShown(seat))


class WithholdShare(Action, frozen=True):
    """Go on without the share of a seat that is absent. A seat cannot choose this."""

    actors: ClassVar[tuple[By, ...]] = (By.CLOCK, By.RESIGNED, By.BOT)
    phases: ClassVar[tuple[str, ...]] = ("sharing",)

    def perform(self, t: Table, seat: int) -> None:
        _stop_waiting_for_share(t, seat)
        t.tell(ShareWithheld(seat))


class Resign(Action, frozen=True):
    """Give up. The seat plays its defaults from now on, and cannot win."""

    actors: ClassVar[tuple[By, ...]] = (By.SEAT,)
    phases: ClassVar[tuple[str, ...]] = ("sharing", "playing")

    def perform(self, t: Table, seat: int) -> None:
        if t.resigned(seat):
            raise Refusal("This seat has already resigned.", reason=Reason.WRONG_PHASE)
        t.set(RESIGNED, seat, True)
        t.drop(BOTS, seat)
        t.tell(Resigned(seat))


def _check_seat(t: Table, actor: int, seat: int) -> None:
    if seat not in t[PLAYERS]:
        raise invalid(f"Nobody sits in seat {seat}.")
    if t.by is By.SEAT and seat != actor:
        raise Refusal("A seat can do that for itself alone.", reason=Reason.FORBIDDEN)


class HandToBot(Action, frozen=True):
    """Let one of the server's bots play a seat, or with no `bot`, take the seat back."""

    actors: ClassVar[tuple[By, ...]] = (By.SEAT, By.ARBITER)
    phases: ClassVar[tuple[str, ...]] = UNFINISHED
    while_paused: ClassVar[bool] = True
    seat: int
    bot: str = ""

    def perform(self, t: Table, seat: int) -> None:
        _check_seat(t, seat, self.seat)
        check_bot(t, self.bot)
        if t.resigned(self.seat) or t[BOTS][self.seat] == self.bot:
            raise Refusal("That would not change who plays the seat.", reason=Reason.WRONG_PHASE)
        if self.bot:
            t.set(BOTS, self.seat, self.bot)
        elif t[UNHELD][self.seat]:
            message = "That seat has no player to go back to. Invite someone to take it over."
            raise Refusal(message, "D-28", Reason.WRONG_PHASE)
        else:
            t.drop(BOTS, self.seat)
        t.tell(HandedToBot(self.seat, self.bot))


class ReplaceToken(Action, frozen=True):
    """A seat's token is replaced. The tokens themselves are no part of the record."""

    actors: ClassVar[tuple[By, ...]] = (By.SEAT, By.ARBITER, By.HOST)
    phases: ClassVar[tuple[str, ...]] = ANY_PHASE
    while_paused: ClassVar[bool] = True
    seat: int

    def perform(self, t: Table, seat: int) -> None:
        _check_seat(t, seat, self.seat)
        t.tell(TokenReplaced(self.seat))


class UpgradeRules(Action, frozen=True):
    """Go on under the rules of a newer release."""

    actors: ClassVar[tuple[By, ...]] = (By.HOST,)
    phases: ClassVar[tuple[str, ...]] = UNFINISHED
    while_paused: ClassVar[bool] = True
    version: int

    def perform(self, t: Table, seat: int) -> None:
        if self.version <= t.value(VERSION):
            raise Refusal("The game is already under those rules.", reason=Reason.WRONG_PHASE)
        t.put(VERSION, self.version)
        t.tell(RulesUpgraded(self.version))
