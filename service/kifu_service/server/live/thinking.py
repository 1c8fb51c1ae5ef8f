"""The moves of bots that think, which are chosen in a worker while their game goes on."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from eventsourcing.persistence import PersistenceError

from kifu_catalog.bots import load_bot
from kifu_domain.bots import Bot, ImaginingBot, SeenStep
from kifu_domain.imagining import Knowledge
from kifu_domain.kit import Refusal
from kifu_replays.record import RecordError
from kifu_service.server.commands.auto_moves import Thought
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.server.views import seen_step
from kifu_service.server.workers import WorkerContext

if TYPE_CHECKING:
    from kifu_service.server.live.registry import GameRegistry

_RETRY_SECONDS = 0.5
_TRY_AGAIN = ("TOO_FAST", "STORE_UNAVAILABLE", "SHUTTING_DOWN")
_KEPT_SEATS = 32

# In a worker, by game and seat: how many steps its knowledge has heard, and that knowledge.
_knowledge: dict[tuple[str, int], tuple[int, Knowledge]] = {}


def choose_move(
    context: WorkerContext, game_id: str, step: int, seat: int, name: str, seed: int | None
) -> bytes:
    """The encoded move of a new bot, which is shown the seat's prompt and nothing else."""
    game = context.app.repository.get(game_id, version=step)
    prompt = game.referee.prompt(seat)
    if prompt is None:
        raise Refusal("The seat is no longer asked.")
    bot = load_bot(name, game.table.rules, seed)
    if bot.listens:
        _tell(
            bot, [seen_step(event, seat) for event in context.app.read(game_id, 0, step + 1)], game
        )
    return game.codec.encode(bot.choose(prompt))


def _tell(bot: Bot, steps: list[SeenStep], game: LoadedGame) -> None:
    """Let a bot hear a game. What this worker has worked out of it before is not done again."""
    for step in steps:
        bot.hear(step)
    if isinstance(bot, ImaginingBot):
        key = game.id, steps[0].viewer
        heard, known = _knowledge.pop(key, (len(steps), bot.knowledge))
        if heard <= len(steps):
            for step in steps[heard:]:
                known.hear(step)
            bot.knowledge = known
        _knowledge[key] = len(steps), bot.knowledge
        if len(_knowledge) > _KEPT_SEATS:
            del _knowledge[next(iter(_knowledge))]


def _stored_step(game: LoadedGame) -> tuple[int, str]:
    return game.version, game.table.rules.name


async def think(registry: GameRegistry, game_id: str, thought: Thought) -> None:
    """Fill a thought in, or leave it with no move if the bot fails."""
    pool = registry.workers.bots
    with suppress(Refusal, RecordError):
        while not registry.closing:
            try:
                step, game = await registry.actor(game_id).query(_stored_step)
                job = (game_id, step, thought.seat, thought.bot, thought.seed)
                thought.move = await pool.run(game_id, game, choose_move, *job)
                break
            except (ApiError, PersistenceError) as error:
                if isinstance(error, ApiError) and error.reason not in _TRY_AGAIN:
                    break
            await asyncio.sleep(_RETRY_SECONDS)
    thought.is_done = True
    if not registry.closing:
        registry.actor(game_id).wake()
