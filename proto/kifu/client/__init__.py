"""The Python client, for asyncio and without it."""

from kifu.client.blocking import Client, Seat
from kifu.client.lobby import AsyncClient
from kifu.client.moves import select
from kifu.client.seat import AsyncSeat

__all__ = ["AsyncClient", "AsyncSeat", "Client", "Seat", "select"]
