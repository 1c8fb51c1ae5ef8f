"""Playing on in an imagined game, for search and for analysis."""

from collections.abc import Callable, Sequence

from kifu_domain.engine.referee import Referee
from kifu_domain.kit import WAITING, By, Table
from kifu_domain.kit.bot import Bot


def play_on(
    referee: Referee, bots: Sequence[Bot], most_moves: int, is_leaf: Callable[[Table], bool]
) -> int:
    """Let each seat's bot play until the game ends or `is_leaf`, and give the number of moves."""
    t, played = referee.table, 0
    while t[WAITING] and played < most_moves and not is_leaf(t):
        seat = min(t[WAITING])
        prompt = referee.prompt(seat)
        assert prompt is not None
        if t.resigned(seat):
            referee.act(seat, prompt.moves[0], By.RESIGNED)
        else:
            chosen = bots[seat].choose(prompt)
            referee.act(seat, prompt.moves[0] if chosen in (prompt.barred or ()) else chosen)
        played += 1
    return played
