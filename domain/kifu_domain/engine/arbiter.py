"""The arbiter's powers over a game (D-16, D-18). Its rulings are in `deals`."""

from typing import ClassVar

from kifu_domain.engine.seating import UNFINISHED, check_player
from kifu_domain.kit import Action, By, Fact, Reason, Refusal, Sight, Table, Weight, quoted
from kifu_domain.kit.common import ARBITER, PAUSED, PHASE, UNSEALED, Player

MAX_REASON = 500


class ArbiterJoined(Fact, frozen=True):
    """The game got its arbiter."""

    player: Player

    def story(self, t: Sight) -> str:
        return f"{quoted(self.player.name)} is the arbiter."


class Paused(Fact, frozen=True):
    """The arbiter paused the game, or resumed it."""

    paused: bool

    def story(self, t: Sight) -> str:
        return f"The arbiter {'pauses' if self.paused else 'resumes'} the game."


class Aborted(Fact, frozen=True):
    """The arbiter ended the game with no result."""

    weight: ClassVar[Weight] = Weight.HEADLINE
    reason: str

    def story(self, t: Sight) -> str:
        return "The arbiter aborts the game" + (f": {quoted(self.reason)}." if self.reason else ".")


class Unsealed(Fact, frozen=True):
    """The arbiter opened every step so far to itself."""

    def story(self, t: Sight) -> str:
        return "The arbiter unseals the record, and can now see all that came before."


class _Power(Action, frozen=True):
    """An action that only the arbiter takes."""

    actors: ClassVar[tuple[By, ...]] = (By.ARBITER,)
    phases: ClassVar[tuple[str, ...]] = UNFINISHED
    while_paused: ClassVar[bool] = True


class JoinAsArbiter(_Power, frozen=True):
    """Become the arbiter, in public and before play."""

    phases: ClassVar[tuple[str, ...]] = ("joining", "sharing")
    name: str
    key: bytes = b""

    def perform(self, t: Table, seat: int) -> None:
        if t.value(ARBITER):
            raise Refusal("This game already has an arbiter.", "D-16", Reason.WRONG_PHASE)
        player = Player(self.name, self.key)
        check_player(t, player)
        t.put(ARBITER, player)
        t.tell(ArbiterJoined(player))


class Pause(_Power, frozen=True):
    """Stop moves and clocks. Talk and disputes go on."""

    def perform(self, t: Table, seat: int) -> None:
        if t.value(PAUSED):
            raise Refusal("The game is already paused.", "D-16", Reason.WRONG_PHASE)
        t.put(PAUSED, True)
        t.tell(Paused(True))


class Resume(_Power, frozen=True):
    """Let moves and clocks go on after a pause."""

    def perform(self, t: Table, seat: int) -> None:
        if not t.value(PAUSED):
            raise Refusal("The game is not paused.", "D-16", Reason.WRONG_PHASE)
        t.put(PAUSED, False)
        t.tell(Paused(False))


class Abort(_Power, frozen=True):
    """End the game with no result."""

    reason: str = ""

    def perform(self, t: Table, seat: int) -> None:
        if len(self.reason) > MAX_REASON:
            raise Refusal(f"A reason has at most {MAX_REASON} characters.", "D-16", Reason.LIMIT)
        t.put(PHASE, "aborted")
        t.put(PAUSED, False)
        t.tell(Aborted(self.reason))


class Unseal(_Power, frozen=True):
    """Open every step so far to the arbiter."""

    phases: ClassVar[tuple[str, ...]] = (*UNFINISHED, "finished", "aborted")

    def perform(self, t: Table, seat: int) -> None:
        t.put(UNSEALED, t.step)
        t.tell(Unsealed())
