"""What the commands that take a seat share: joining, showing shares, and saying what is awaited."""

import warnings
from contextlib import closing
from typing import TYPE_CHECKING

from kifu.home import Home
from kifu.v1.view_pb2 import PHASE_JOINING, PHASE_SHARING, Table
from kifu_domain.kit import counted, listed, quoted
from kifu_service.cli.output import fail

if TYPE_CHECKING:
    from kifu import Client, Seat


def take_seat(
    client: "Client",
    invitation: str,
    name: str,
    bring: str | None,
    *,
    guest: bool = False,
    seat: int | None = None,
) -> "Seat":
    """`Client.join`, but it fails if it is too late for a seat to bring something else."""
    from kifu.client.lobby import BringNotChanged

    with warnings.catch_warnings(action="error", category=BringNotChanged):
        try:
            return client.join(invitation, name, bring=bring, guest=guest, seat=seat)
        except BringNotChanged as warning:
            fail(str(warning))


def show_shares(client: "Client", game_id: str, *, wait: bool) -> Table:
    """Show the shares of this user's seats if they are awaited, or with `wait`, once they are."""
    seats = [client.seat(each) for each in Home().tickets(game_id) if each.joined and each.share]
    witness = client.spectate(game_id)
    with closing(witness.follow(witness.view().step)) as batches:
        for table in (batch.view.table for batch in batches if batch.caught_up):
            for seat in seats:
                if table.seats[seat.number].owes_share and _is_at(table, seat):
                    seat.show_share()
            if not wait or table.phase not in (PHASE_JOINING, PHASE_SHARING):
                break
    return witness.view().table


def _is_at(table: Table, seat: "Seat") -> bool:
    from kifu.proofs import share_commitment

    committed = table.seats[seat.number].player.share_commitment
    return committed == share_commitment(bytes.fromhex(seat.ticket.share))


def awaited(table: Table) -> str:
    """What a table that has not started waits for, and what to do about it. Otherwise nothing."""
    game_id = table.game_id
    how = f"kifu play {game_id}, or kifu seat share {game_id}"
    if table.phase == PHASE_JOINING:
        free = counted(sum(not seat.HasField("player") for seat in table.seats), "more player")
        return (
            f"The table waits for {free}. Then each player with a key must show its share of the"
            f" seed: {how} --wait"
        )
    if table.phase == PHASE_SHARING:
        owing = listed(quoted(seat.player.name) for seat in table.seats if seat.owes_share)
        return f"The game starts once a share of the seed is shown by {owing}, with: {how}"
    return ""
