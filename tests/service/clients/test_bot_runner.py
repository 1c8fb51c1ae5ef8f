"""A bot in a seat of a server."""

import asyncio

from kifu import AsyncClient
from kifu.v1 import deals_pb2
from kifu_domain.bots import RandomBot
from kifu_domain.deals.talk import Say
from kifu_service.clients.bot_runner import BotRunner
from tests.support.serving import play_on, seated


class Chatty(RandomBot):
    def negotiate(self, t, seat):
        return Say("Well played.")


def test_a_bot_whose_remark_comes_just_after_the_end_leaves(server, client):
    _, players = seated(client)

    async def play():
        async with AsyncClient(str(server.address), home=None) as remote:
            seat = remote.seat(players[0].ticket)
            act = seat.act

            async def be_overtaken(*arguments):
                await asyncio.to_thread(play_on, players)
                return await act(*arguments)

            seat.act = be_overtaken
            await asyncio.wait_for(BotRunner(seat, Chatty(1)).play(), 20)
            return seat.receipts[-1].step

    step = asyncio.run(play())
    (last,) = players[0].watch(step)
    assert players[0].view().table.HasField("result") and last.action.Is(deals_pb2.Say.DESCRIPTOR)
