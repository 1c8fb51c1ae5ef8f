"""The arbiter's powers over a game (D-16, D-18). Its rulings are in `deals`."""

from typing import ClassVar

from kifu_domain.engine import revisions, voting
from kifu_domain.engine.before_play import BEFORE_PLAY, CancelTable
from kifu_domain.engine.holders import ANY_PHASE, UNFINISHED, check_player, check_reason
from kifu_domain.engine.voting import Paused as Paused
from kifu_domain.kit import Action, By, Fact, Reason, Refusal, Sight, Table, Weight, quoted
from kifu_domain.kit.common import ARBITER, PAUSED, PHASE, UNSEALED, Player


class ArbiterJoined(Fact, frozen=True):
    """The game got its arbiter."""

    player: Player

    def story(self, t: Sight) -> str:
        return f"{quoted(self.player.name)} is the arbiter."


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
    """Become the arbiter, in public: before play, or later if the seats have all agreed (D-27)."""

    phases: ClassVar[tuple[str, ...]] = ANY_PHASE
    name: str
    key: bytes = b""

    def perform(self, t: Table, seat: int) -> None:
        if t.value(ARBITER):
            raise Refusal("This game already has an arbiter.", "D-16", Reason.WRONG_PHASE)
        player = Player(self.name, self.key)
        if t.value(PHASE) not in BEFORE_PLAY:
            appointed = voting.carried(t, "arbiter")
            if not (appointed and appointed.nominee == player):
                message = "Once the game has started, an arbiter needs the consent of all seats."
                raise Refusal(message, "D-16", Reason.WRONG_PHASE)
            t.drop(voting.POLLS, "arbiter")
        check_player(t, player)
        t.put(ARBITER, player)
        t.tell(ArbiterJoined(player))


class Pause(_Power, frozen=True):
    """Stop moves and clocks. Talk and disputes go on. An agreed pause becomes the arbiter's."""

    def perform(self, t: Table, seat: int) -> None:
        if t.value(PAUSED) and not voting.carried(t, "pause"):
            raise Refusal("The game is already paused.", "D-16", Reason.WRONG_PHASE)
        voting.set_paused(t, True)


class Resume(_Power, frozen=True):
    """Let moves and clocks go on after a pause."""

    def perform(self, t: Table, seat: int) -> None:
        if not t.value(PAUSED):
            raise Refusal("The game is not paused.", "D-16", Reason.WRONG_PHASE)
        voting.set_paused(t, False)


class Abort(_Power, frozen=True):
    """End the game with no result. Before play, that is a cancellation (D-25)."""

    reason: str = ""

    def perform(self, t: Table, seat: int) -> None:
        check_reason(self.reason, "D-16")
        if t.value(PHASE) in BEFORE_PLAY and t.follows(revisions.OPEN_SEATING):
            CancelTable(self.reason).perform(t, seat)
            return
        t.put(PHASE, "aborted")
        t.put(PAUSED, False)
        t.tell(Aborted(self.reason))


class Unseal(_Power, frozen=True):
    """Open every step so far to the arbiter."""

    phases: ClassVar[tuple[str, ...]] = ANY_PHASE

    def perform(self, t: Table, seat: int) -> None:
        t.put(UNSEALED, t.step)
        t.tell(Unsealed())
