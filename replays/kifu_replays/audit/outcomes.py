"""What a finished game means for each of its players (D-30). Standings and leagues count these."""

from collections import Counter
from dataclasses import dataclass

from kifu_domain import deals
from kifu_domain.engine import ending, sanctions
from kifu_domain.engine.revisions import CREDIT_FOR_PLAYING
from kifu_domain.kit import ALL_SEEING, PHASE, RESULT, By, Sight
from kifu_domain.kit.common import Result
from kifu_replays.audit.deal_index import DealIndex
from kifu_replays.replay import Replay
from kifu_replays.tenures import Tenure, holder_at, is_move, tenures_of


@dataclass(frozen=True)
class PlayerOutcome:
    """One person's part in a finished game. A seat that was taken over has several."""

    seat: int
    name: str
    key: bytes  # the one that it sat down with; a guest has none
    added_keys: tuple[bytes, ...]
    # Whether the seat's result is this player's. That holds for one of the seat's players.
    credited: bool
    # From 1, shared by equals. It is None for one who is not credited, and if the result is void.
    place: int | None
    won: bool
    drew: bool
    absent: bool  # bots and the clock made more than half of the seat's moves
    resigned: bool
    ejected: bool
    forfeited: bool
    penalty: int  # in points
    kept: int
    broken: int
    excused: int
    private_left_out: bool  # the record may hide deals, so those three are lower bounds
    missed_deadlines: int  # the moves that the clock made while it held the seat
    moves: int  # that it made itself
    seat_moves: int

    @property
    def share_of_moves(self) -> float:
        return self.moves / self.seat_moves if self.seat_moves else float(self.credited)


def outcomes_of(replay: Replay) -> list[PlayerOutcome]:
    """Each person's outcome, by seat and then by when it sat down. With no result, there are none.

    Rulings and penalties count. It does not ask whether the game should: see `why_left_out` in
    `standings`.
    """
    result = replay.table.value(RESULT)
    if result is None:
        return []
    game = _FinishedGame(replay, result)
    return [game.outcome(tenures) for tenures in game.players]


class _FinishedGame:
    """What the outcomes of one game's players have in common."""

    def __init__(self, replay: Replay, result: Result) -> None:
        self.t, self.result = replay.table, result
        self.tenures = [each for each in tenures_of(replay) if not each.vacated]
        by_player: dict[tuple[int, bytes], list[Tenure]] = {}
        for tenure in self.tenures:
            if not tenure.is_bot:
                by_player.setdefault((tenure.seat, tenure.player.key), []).append(tenure)
        self.players = list(by_player.values())  # one who came back has several tenures
        self.verdicts = self._verdicts(DealIndex(replay), len(replay) - 1)
        self.private_left_out = _may_hide_deals(replay)

    def outcome(self, tenures: list[Tenure]) -> PlayerOutcome:
        t, last = self.t, tenures[-1]
        seat, player = last.seat, last.player
        of_seat = [each for each in self.tenures if each.seat == seat]
        seat_moves = sum(each.moves.total() for each in of_seat)
        by_people = sum(each.own_moves for each in of_seat)
        absent = t.follows(CREDIT_FOR_PLAYING) and 2 * by_people < seat_moves
        penalties = (sanctions.penalty_of(t, seat, each.player) for each in reversed(tenures))
        penalty = next(filter(None, penalties), None)
        forfeited = bool(penalty and penalty.forfeit)
        rivals = (each for each in self.players if each[0].seat == seat)
        credited = tenures is max(rivals, key=_claim)
        place = None
        if credited and not t.value(deals.VOID):
            place = len(t.seats) if forfeited or last.ejected else _place(t, self.result, seat)
        is_first = place == 1 and not (absent or forfeited or last.ejected or t.resigned(seat))
        verdicts = sum((self.verdicts[each.first_step] for each in tenures), Counter[str]())
        return PlayerOutcome(
            seat=seat,
            name=player.name,
            key=player.key,
            added_keys=tuple(key for each in tenures for key in each.added_keys),
            credited=credited,
            place=place,
            won=is_first and seat in self.result.winners,
            drew=is_first and ending.is_draw(self.result),
            absent=absent,
            resigned=t.resigned(seat) and last is of_seat[-1],
            ejected=last.ejected,
            forfeited=forfeited,
            penalty=penalty.points if penalty else 0,
            kept=verdicts["kept"],
            broken=verdicts["broken"],
            excused=verdicts["excused"],
            private_left_out=self.private_left_out,
            missed_deadlines=sum(each.moves[By.CLOCK] for each in tenures),
            moves=sum(each.own_moves for each in tenures),
            seat_moves=seat_moves,
        )

    def _verdicts(self, index: DealIndex, last_step: int) -> dict[int, Counter[str]]:
        """Verdicts by the first step of the tenure in which each term was settled."""
        found = {tenure.first_step: Counter[str]() for tenure in self.tenures}
        for made, log in index.made():
            for number, term in enumerate(made.terms, 1):
                step = log.settled_at(number, last_step)
                if holder := holder_at(self.tenures, term.debtor, step):
                    found[holder.first_step][log.verdict(number)] += 1
        return found


def _claim(tenures: list[Tenure]) -> tuple[int, int]:
    return sum(each.own_moves for each in tenures), tenures[-1].first_step


def _place(t: Sight, result: Result, seat: int) -> int:
    """Winners come first, then the rest by score, then the eliminated, then those who resigned."""

    def rank(each: int) -> tuple[bool, bool, bool, int]:
        is_out = t.rules.is_eliminated(t, each)
        is_level = each in result.winners or (ending.is_draw(result) and not is_out)
        score = 0 if is_level and not t.resigned(each) else result.scores[each]
        return each in result.winners, not t.resigned(each), not is_out, score

    return 1 + sum(rank(other) > rank(seat) for other in t.seats)


def _may_hide_deals(replay: Replay) -> bool:
    """Whether, during play, a seat took a step that is no move and that this viewer cannot see."""
    if replay.viewer == ALL_SEEING and replay.seen_steps == len(replay):
        return False
    steps = replay.steps
    start = next((step.number for step in steps if (PHASE, None, "playing") in step.changes), 0)
    return any(s.action is None and s.seat >= 0 and not is_move(s) for s in steps[start + 1 :])
