"""Who held each seat for which steps, and who made its moves meanwhile (D-28)."""

from collections import Counter
from dataclasses import dataclass, field

from kifu_domain.engine.before_play import SeatVacated
from kifu_domain.engine.sanctions import Ejected
from kifu_domain.engine.seating import Joined
from kifu_domain.engine.takeover import KeyAdded, SeatTakenOver
from kifu_domain.kit import WAITING, By, Move
from kifu_domain.kit.common import Player
from kifu_replays.replay import Replay, ReplayStep

# Those who move for a player who is not there.
STAND_INS = (By.BOT, By.CLOCK, By.RESIGNED)


@dataclass
class Tenure:
    """A run of steps for which one player, or a bot of the server, held a seat.

    An ejected player's lasts until the seat is taken over.
    """

    seat: int
    player: Player
    first_step: int
    last_step: int
    is_bot: bool = False
    added_keys: list[bytes] = field(default_factory=list)
    moves: Counter[By] = field(default_factory=Counter)  # the seat's, by who made them
    ejected: bool = False
    vacated: bool = False  # whether it ended before play

    @property
    def keys(self) -> list[bytes]:
        return [self.player.key, *self.added_keys] if self.player.key else []

    @property
    def own_moves(self) -> int:
        return sum(count for by, count in self.moves.items() if by not in STAND_INS)


def is_move(step: ReplayStep) -> bool:
    """Whether a step is a move. Everyone can tell, since only a move ends a seat's wait unseen."""
    if step.action is not None:
        return isinstance(step.action, Move)
    return any(var == WAITING and key == step.seat for var, key, _ in step.changes)


def tenures_of(replay: Replay) -> list[Tenure]:
    """By seat, and then by step. They are the same for every viewer."""
    found: list[Tenure] = []
    current: dict[int, Tenure] = {}
    last = len(replay) - 1
    for step in replay.steps:
        if step.seat in current and is_move(step):
            current[step.seat].moves[step.by] += 1
            continue
        for fact in step.facts:
            match fact:
                case Joined(seat, player) | SeatTakenOver(seat, player):
                    if seat in current:
                        current[seat].last_step = step.number - 1
                    current[seat] = Tenure(seat, player, step.number, last, step.by is By.BOT)
                    found.append(current[seat])
                case SeatVacated(seat):
                    ended = current.pop(seat)
                    ended.last_step, ended.vacated = step.number, True
                case KeyAdded(seat, key):
                    current[seat].added_keys.append(key)
                case Ejected(seat):
                    current[seat].ejected = True
    return sorted(found, key=lambda tenure: (tenure.seat, tenure.first_step))


def holder_at(tenures: list[Tenure], seat: int, step: int) -> Tenure | None:
    own = (each for each in tenures if each.seat == seat)
    return next((each for each in own if each.first_step <= step <= each.last_step), None)
