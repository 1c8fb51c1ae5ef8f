"""Tables of signed-in players who play, talk and watch without a pause, and what they were told."""

import asyncio
import itertools
import random
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from kifu import AsyncClient
from kifu.v1 import deals_pb2, record_pb2
from tests.service.operating import assert_proven, receipts_of


@dataclass
class Played:
    players: list
    said: list  # each line that a seat sent
    watched: list  # for each server, the updates that its watcher got


class Traffic:
    """With several servers, a table's seats are spread over them, and each has a watcher."""

    def __init__(self, clients):
        self.clients, self.played = clients, []
        self.confirmed, self.is_stopping = 0, False
        self.tables = []

    async def progress(self, commands):
        """Wait until that many more commands are confirmed."""
        goal = self.confirmed + commands
        while self.confirmed < goal:
            for table in self.tables:
                assert not table.done(), table.result()
            await asyncio.sleep(0.005)

    async def keep_a_table(self):
        while not self.is_stopping:
            self.played.append(await self._play_a_game())

    async def _play_a_game(self):
        made = await self.clients[0].create_table("rising-sun", 3, options={"rounds": "1"})
        seats = zip(itertools.cycle(self.clients), made.invitations)
        players = await asyncio.gather(*(each.join(invited, "Ann") for each, invited in seats))
        watchers = [each.spectate(made.table.game_id) for each in self.clients]
        said = []
        done = await asyncio.gather(
            *map(_all_updates, watchers), *(self._take_turns(each, said) for each in players)
        )
        return Played(players, said, done[: len(watchers)])

    async def _take_turns(self, seat, said):
        async for view in seat.turns():
            said.append(f"line {len(said)}")
            await seat.say(said[-1])
            await seat.act(random.Random(view.step).choice(view.prompt.choices))
            self.confirmed += 2

    async def assert_one_history(self):
        """Every game is finished and verifies, and is what its seats and watchers were told."""
        for game in self.played:
            receipts = receipts_of(game.players)
            assert_proven(await game.players[0].export(), receipts)
            stored = await _all_updates(self.clients[-1].spectate(game.players[0].game_id))
            assert [update.step for update in stored] == list(range(len(stored)))
            assert all(watched == stored for watched in game.watched)
            commanded = [(u.step, u.head) for u in stored if u.by == record_pb2.ACTOR_SEAT]
            assert commanded == sorted({(receipt.step, receipt.head) for receipt in receipts})
            spoken = [u.action.value for u in stored if u.action.Is(deals_pb2.Say.DESCRIPTOR)]
            assert sorted(deals_pb2.Say.FromString(s).text for s in spoken) == sorted(game.said)


async def _all_updates(witness):
    return [update async for update in witness.watch()]


@asynccontextmanager
async def traffic_on(*servers, tables):
    """Play goes on while in the block. Then the open games are finished, and all are checked."""
    async with AsyncExitStack() as stack:
        clients = [
            await stack.enter_async_context(AsyncClient(server.address, home=None, patience=150))
            for server in servers
        ]
        for client in clients:
            await client.server()  # a client is patient with a server that it has met
        traffic = Traffic(clients)
        traffic.tables = [asyncio.create_task(traffic.keep_a_table()) for _ in range(tables)]
        try:
            yield traffic
            traffic.is_stopping = True
            await asyncio.gather(*traffic.tables)
        finally:
            for table in traffic.tables:
                table.cancel()
        await traffic.assert_one_history()
