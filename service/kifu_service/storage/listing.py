"""A game's entry in the lobby, folded from the public changes of its steps."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from kifu.v1 import record_pb2, seating_pb2
from kifu.v1.view_pb2 import PHASE_JOINING, Phase, Table
from kifu_domain.deals import VOID
from kifu_domain.engine.before_play import CANCELLED
from kifu_domain.engine.holders import ADDED_KEYS, UNHELD
from kifu_domain.engine.sanctions import PENALTIES
from kifu_domain.engine.seating import SHOW_SHARE
from kifu_domain.engine.voting import POLLS
from kifu_domain.kit import Datum
from kifu_domain.kit import common as shared
from kifu_domain.kit.common import Setup
from kifu_domain.kit.step import GONE, Change
from kifu_service.storage.events import ChainedEvent

_OF_A_SEAT = frozenset((shared.PLAYERS, shared.BOTS, shared.RESIGNED, shared.WAITING, UNHELD))
_OF_THE_RESULT = frozenset((shared.RESULT, VOID, PENALTIES))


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
        if var in _OF_A_SEAT:
            _update_seat(listing.seats[key], var, None if value is GONE else value)
        elif var in _OF_THE_RESULT:
            _update_result(listing, var, value)
        elif var == shared.PHASE:
            listing.phase = Phase.Value(f"PHASE_{value.upper()}")
        elif var == shared.PAUSED:
            listing.paused = value
        elif var == shared.ARBITER:
            listing.arbiter.CopyFrom(seating_pb2.Player(**_fields(value)))
        elif var == CANCELLED:
            listing.cancelled.CopyFrom(seating_pb2.TableCancelled(**_fields(value)))
        elif var == ADDED_KEYS:
            for number, seat in enumerate(listing.seats):
                others = [each for each in seat.added_keys if each != key]
                seat.added_keys[:] = [*others, key] if number == value else others
        elif var == POLLS:
            motion = seating_pb2.Motion.Value(f"MOTION_{key.upper()}")
            _remove(listing.polls, lambda poll, motion=motion: poll.motion == motion)
            if value is not GONE:
                listing.polls.add(motion=motion, **_fields(value))


def _update_seat(seat: Table.Seat, var: str, value: Any) -> None:
    if var == shared.WAITING:
        seat.owes_share = bool(value) and value[1] == SHOW_SHARE
    elif var == shared.BOTS:
        seat.bot = value or ""
    elif var == shared.RESIGNED:
        seat.resigned = bool(value)
    elif var == UNHELD:
        seat.ejected = value == "ejected"
    elif value is None:
        seat.ClearField("player")
    else:
        seat.player.CopyFrom(seating_pb2.Player(**_fields(value)))


def _update_result(listing: Table, var: str, value: Any) -> None:
    """Note a result, or what the arbiter made of it, and list only the wins that stand."""
    if var == shared.RESULT:
        listing.result.CopyFrom(seating_pb2.Result(**_fields(value)))
    elif var == VOID:
        listing.voided = value
    else:
        new = seating_pb2.Penalised(**_fields(value))
        _remove(listing.penalties, lambda old: (old.seat, old.player) == (new.seat, new.player))
        listing.penalties.extend([new] if new.points or new.forfeit else [])
    if not listing.HasField("result"):
        return
    forfeits = [each for each in listing.penalties if each.forfeit]
    forfeited = {each.seat for each in forfeits if each.player == listing.seats[each.seat].player}
    first = sorted([*listing.result.winners, *listing.struck_winners])
    listing.struck_winners[:] = [seat for seat in first if listing.voided or seat in forfeited]
    listing.result.winners[:] = [seat for seat in first if seat not in listing.struck_winners]


def _remove(messages: Any, is_unwanted: Callable[..., bool]) -> None:
    for at in reversed(range(len(messages))):
        if is_unwanted(messages[at]):
            del messages[at]


def _fields(datum: Any) -> dict[str, Any]:
    fields = msgspec.structs.asdict(datum).items()
    return {name: _fields(each) if isinstance(each, Datum) else each for name, each in fields}
