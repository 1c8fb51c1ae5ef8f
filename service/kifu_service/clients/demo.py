"""A whole game among bots, each a client of a real server."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from kifu import AsyncClient
from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.kit import WAITING, Rules
from kifu_replays.codec import Codec
from kifu_replays.record import Record
from kifu_service.clients.bot_runner import BotRunner
from kifu_service.loop import run_together
from kifu_service.server.app import Settings, serving


async def play_demo(
    rules: Rules, bots: Sequence[str], seed: int, options: Mapping[str, str]
) -> tuple[Record, str]:
    """Play a game, and give its whole record and the address that the server had."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(str(Path(folder, "demo.db")), "127.0.0.1:0")
        async with serving(settings) as server, AsyncClient(str(server.local), home=None) as client:
            made = await client.create_table(
                rules.name, len(bots), options={**options, "disclosure": "public"}, seed=seed
            )
            content, runners = rules.prepared(games.content_of(rules)), []
            for number, (name, invitation) in enumerate(zip(bots, made.invitations, strict=True)):
                bot = load_bot(name, rules, seed * 10 + number)
                bring = bot.bring(rules, content)
                packed = None if bring is None else Codec.of(rules).pack(bring)
                seat = await client.join(invitation, f"{name.capitalize()} bot"[-40:], bring=packed)
                runners.append(BotRunner(seat, bot))
            for runner in runners:
                await runner.seat.show_share()
            await run_together(_in_turn(runners), *(runner.listen() for runner in runners))
            return Record.decode(await runners[0].seat.export()), server.local.target


async def _in_turn(runners: Sequence[BotRunner]) -> None:
    """One bot acts at a time, once all have heard the last step, so that a seed gives one game."""

    async def all_caught_up() -> None:
        last = max(runner.seat.receipts[-1].step for runner in runners)
        for runner in runners:
            await runner.reach(last)

    await all_caught_up()
    while not runners[0].table.over:
        for runner in runners:
            if await runner.negotiate():
                break
        else:
            await runners[min(runners[0].table[WAITING])].move()
        await all_caught_up()
