"""The contract of a kifu server: its messages in `kifu.v1`, and a client. See docs/client.md."""

import importlib
from typing import TYPE_CHECKING, Any

from kifu.errors import KifuError, Refused, Tampered, Unavailable

if TYPE_CHECKING:
    from kifu.client import AsyncClient, AsyncSeat, Client, Seat, select
    from kifu.home import Home

__all__ = [
    "AsyncClient",
    "AsyncSeat",
    "Client",
    "Home",
    "KifuError",
    "Refused",
    "Seat",
    "Tampered",
    "Unavailable",
    "select",
]


def __getattr__(name: str) -> Any:
    """Import the client when it is first used, since gRPC is slow to load."""
    if name not in __all__:
        raise AttributeError(f"module 'kifu' has no attribute {name!r}")
    return getattr(importlib.import_module("kifu.home" if name == "Home" else "kifu.client"), name)
