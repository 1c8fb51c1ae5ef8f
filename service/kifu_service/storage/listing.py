"""A game's entry in the lobby, folded from the public changes of its steps."""

from collections.abc import Iterable
from typing import Any

import msgspec

from kifu.v1 import record_pb2, seating_pb2
from kifu.v1.view_pb2 import PHASE_JOINING, Phase, Table
from kifu_domain.kit.common import ARBITER, BOTS, PAUSED, PHASE, PLAYERS, RESIGNED, RESULT, Setup
from kifu_domain.kit.step import GONE, Change
from kifu_service.storage.events import ChainedEvent

_LISTED = frozenset((PHASE, PAUSED, PLAYERS, BOTS, RESIGNED, ARBITER, RESULT))


def new_listing(first: ChainedEvent) -> Table:
    """A game's listing before its step 0 changes anything."""
    setup = first.event.action
    assert isinstance(setup, Setup) and first.custody is not None
    parent = None if setup.parent is None else record_pb2.Parent(**_fields(setup.parent))
    return Table(
        game_id=first.originator_id,
        game=setup.game,
        phase=PHASE_JOINING,
        seats=[Table.Seat() for _ in range(setup.seats)],
        options=dict(setup.options),
        open=first.custody.open,
        fixed_seed=setup.fixed_seed,
        parent=parent,
        created_ms=first.time_ms,
    )


def update_listing(listing: Table, changes: Iterable[Change]) -> None:
    for var, key, value in changes:
        if var not in _LISTED:
            continue
        if var == PHASE:
            listing.phase = Phase.Value(f"PHASE_{value.upper()}")
        elif var == PAUSED:
            listing.paused = value
        elif var == BOTS:
            listing.seats[key].bot = "" if value is GONE else value
        elif var == RESIGNED:
            listing.seats[key].resigned = value
        elif var == RESULT:
            listing.result.CopyFrom(seating_pb2.Result(**_fields(value)))
        else:
            player = listing.arbiter if var == ARBITER else listing.seats[key].player
            player.CopyFrom(seating_pb2.Player(**_fields(value)))


def _fields(datum: Any) -> dict[str, Any]:
    return msgspec.structs.asdict(datum)
