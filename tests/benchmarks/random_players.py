"""Tables of the README's bot, for any release's client: ADDRESS TABLES.

For each line on its input, it prints how many moves it has made. It stops at the input's end.
"""

import asyncio
import random
import sys

from kifu import AsyncClient

SEATS = 4
moves = 0


async def play(seat):
    global moves
    async for view in seat.turns():
        await seat.act(random.choice(view.prompt.choices))
        moves += 1


async def keep_playing(address):
    clients = [AsyncClient(address, home=None) for _ in range(SEATS)]
    while True:
        made = await clients[0].create_table("rising-sun", SEATS)
        seats = [
            await client.join(invitation, f"Dice {number}")
            for number, (client, invitation) in enumerate(
                zip(clients, made.invitations, strict=True)
            )
        ]
        await asyncio.gather(*map(play, seats))


async def main(address, tables):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_playing(address)) for _ in range(tables)]
        while await asyncio.to_thread(sys.stdin.readline):
            print(moves, flush=True)
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
