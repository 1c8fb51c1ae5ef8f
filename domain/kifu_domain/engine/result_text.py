"""How a game stands or ended, in words, with what the arbiter has made of its result."""

from kifu_domain import deals
from kifu_domain.engine import sanctions
from kifu_domain.engine.before_play import CANCELLED
from kifu_domain.engine.seating import GameEnded, final_scores
from kifu_domain.kit import RESULT, Sight, listed
from kifu_domain.kit.common import PLAYERS
from kifu_domain.kit.datum import replace


def result_sentence(t: Sight) -> str:
    """It names no winner whose win was voided or forfeited."""
    result = t.value(RESULT)
    if result is None:
        if cancelled := t.value(CANCELLED):
            return cancelled.story(t)
        return "The arbiter aborted the game." if t.over else "The game goes on."
    if t.value(deals.VOID):
        return f"Nobody wins. {final_scores(t, result)} The arbiter voided this result."
    struck = [seat for seat in result.winners if _has_forfeited(t, seat)]
    winners = tuple(seat for seat in result.winners if seat not in struck)
    said = GameEnded(replace(result, winners=winners)).story(t)
    return (
        f"{said} The arbiter took the win from {listed(map(t.name, struck))}." if struck else said
    )


def _has_forfeited(t: Sight, seat: int) -> bool:
    player = t[PLAYERS][seat]
    penalty = sanctions.penalty_of(t, seat, player) if player else None
    return bool(penalty and penalty.forfeit)
