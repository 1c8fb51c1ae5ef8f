import asyncio
import socket
from dataclasses import replace

import pytest

from kifu import AsyncClient, Client, Home, KifuError, Unavailable
from kifu.addresses import Address, Invitation
from kifu.v1 import deals_pb2
from kifu_service.storage import keys
from tests.support.serving import ServerProcess, client_of, eventually, play_on, running, seated


@pytest.fixture
def server(tmp_path):
    with running(tmp_path / "games.db") as up:
        yield up


def test_async_seats_play_through_a_restart_of_the_server(tmp_path):
    async def play(client, invitation, name, server):
        seat = await client.join(invitation, name)
        async for view in seat.turns():
            if name == "Ann" and len(seat.receipts) == 4:
                server.stop(9)
                restart = asyncio.create_task(asyncio.to_thread(server.start))
            await seat.act(view.prompt.choices[-1])
        if name == "Ann":
            await restart
        return [update.step async for update in seat.watch()], seat.receipts

    async def both(server):
        async with AsyncClient(server.address) as client:
            made = await client.create_table("rising-sun", options={"rounds": "2"})
            seats = zip(made.invitations, ("Ann", "Bo"), strict=True)
            return await asyncio.gather(*(play(client, *each, server) for each in seats))

    with ServerProcess(tmp_path / "games.db", tmp_path / "log") as server:
        (steps, ann), (_, bo) = asyncio.run(both(server))
    assert sorted(receipt.step for receipt in ann + bo) == steps[1:]
    assert len(Home().receipts_file(ann[0].game_id).read_text().splitlines()) == len(steps) - 1


def test_a_player_keeps_one_key_from_game_to_game(server):
    with Client(str(server.local)) as client:
        tables = [client.create_table("bluff") for _ in range(2)]
        seats = [client.join(table.invitations[0], "Ann") for table in tables]
        (key,) = {seat.view().table.seats[0].player.key for seat in seats}
        assert [t.game_id for t in client.tables(player_key=key)] == [
            s.game_id for s in seats[::-1]
        ]


def test_a_receipt_from_another_key_than_the_pinned_one_is_rejected(server):
    with Client(str(replace(server.local, key="00" * 32)), home=None) as client:
        invitation = client.create_table("bluff").invitations[0]
        with pytest.raises(KifuError, match="not signed with the server's key"):
            client.join(invitation, "Ann")


def test_a_pin_follows_rotations_of_the_key(server):
    with client_of(server) as client:
        _, players = seated(client)
        keys.rotate(server.registry.database)
        newest = keys.rotate(server.registry.database).public
        eventually(lambda: client.server().keys[-1].key == newest)
        assert players[0].act(deals_pb2.Say(text="Still you?")).key == newest
        play_on(players)


def test_an_absent_server_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with Client(address) as client, pytest.raises(Unavailable, match=address):
            client.games()


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("example.org", "example.org:5438"),
        (" [::1]:80 ", "[::1]:80"),
        ("kifu://h:1?cert=system", "h:1"),
    ],
)
def test_an_address_is_read(text, target):
    address = Address.parse(text)
    assert address.target == target and Address.parse(str(address)) == address


@pytest.mark.parametrize("text", ["", ":80", "h:port", "h:70000", "http://h", "a b", "h?key=abc"])
def test_what_is_no_address_is_refused(text):
    with pytest.raises(KifuError):
        Address.parse(text)


def test_an_invitation_is_found_in_what_was_pasted():
    invitation = Invitation(Address("::1", 9, "ab" * 32, "cd" * 32), "a" * 16, -1, "b" * 26)
    for pasted in ("{}", " '{}'\r\n", "Join me at <{}>.", "“{}”,"):
        assert Invitation.parse(pasted.format(invitation)) == invitation
    with pytest.raises(KifuError, match="cut short"):
        Invitation.parse(str(invitation)[:-5])
