"""The Python client, for asyncio and without it."""

from kifu.client.blocking import Client, Seat, Witness
from kifu.client.lobby import AsyncClient
from kifu.client.moves import select
from kifu.client.seat import AsyncSeat
from kifu.client.witness import AsyncWitness

__all__ = ["AsyncClient", "AsyncSeat", "AsyncWitness", "Client", "Seat", "Witness", "select"]
