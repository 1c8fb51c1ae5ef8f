"""The bundled clients tell the player at once when their server lies."""

import asyncio

import grpc
import pytest

import bluff
from kifu import AsyncClient, Tampered
from kifu.client.moves import packed
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command
from kifu_domain import deals
from kifu_domain.bots import RandomBot
from kifu_domain.kit import replace
from kifu_replays.record import Link
from kifu_service.clients.bot_runner import BotRunner
from kifu_service.server import responses
from kifu_service.server.commands import acting
from tests.service.tui.user import playing
from tests.support.asynchronous import async_test
from tests.support.serving import as_in_the_first_release, eventually, play_on, seated

TERM = deals_pb2.Term(debtor=0, creditor=1, kind=deals_pb2.TERM_KIND_PAY, coins=1)


@pytest.fixture
def misread(monkeypatch):
    """Makes the server take another action than a command holds, and store that command."""

    def install(false_action):
        read = acting.read_action
        monkeypatch.setattr(acting, "read_action", lambda *given: false_action(read(*given)))

    return install


def started(client):
    _, players = seated(client, "rising-sun", options={"rounds": "1"})
    for player in players:
        player.show_share()
    return players


def up_to(seat, step):
    return next(update for update in seat.watch() if update.step == step)


@pytest.mark.parametrize(
    ("sent", "false"),
    [
        (deals_pb2.Say(text="No."), lambda say, offer: replace(say, text="Yes.")),
        (deals_pb2.Say(text="No."), lambda say, offer: deals.Accept(offer)),
        (deals_pb2.Pay(to=1, coins=1), lambda pay, offer: replace(pay, coins=2)),
        (
            deals_pb2.Offer(terms=[TERM]),
            lambda made, offer: replace(made, terms=(replace(made.terms[0], coins=2),)),
        ),
    ],
    ids=["talk", "answer", "payment", "offer"],
)
def test_d_22_following_raises_at_a_step_that_is_not_its_command(client, misread, sent, false):
    red, blue = started(client)
    offer = blue.act(deals_pb2.Offer(terms=[TERM])).step
    misread(lambda action: false(action, offer))
    step = red.act(sent).step
    for follow in (lambda: next(red.turns()), lambda: up_to(blue, step)):
        with pytest.raises(Tampered) as caught:
            follow()
        assert (caught.value.step, caught.value.reason) == (step, "TAMPERED")


def test_d_22_with_a_callback_following_goes_on(client, misread):
    red, blue = started(client)
    misread(lambda say: replace(say, text="Yes."))
    false, true = red.say("No.").step, red.say("Yes.").step
    blue.on_tampered = (alerts := []).append
    assert up_to(blue, true).story
    assert [alert.step for alert in alerts] == [false]


def test_d_22_a_command_that_its_seat_never_signed_is_noticed(client, monkeypatch):
    red, blue = started(client)
    monkeypatch.setattr(acting, "_check_signature", lambda *_: None)
    impostor = client.seat(type(red.ticket)(**vars(red.ticket) | {"key": "07" * 32}))
    step = impostor.say("I resign.").step
    with pytest.raises(Tampered, match=f"Step {step} is not what seat 0 signed"):
        up_to(blue, step)


def test_d_19_a_broken_chain_is_noticed(client, monkeypatch):
    red, _ = started(client)
    encode = Link.encode
    monkeypatch.setattr(Link, "encode", lambda *given: encode(*given).replace(b"rounds", b"ROUNDS"))
    with pytest.raises(Tampered, match="Step 0 does not fit the chain"):
        next(red.follow(record=True))


def test_d_22_an_update_that_is_not_its_step_is_noticed(client, monkeypatch):
    red, blue = started(client)
    step, encode = red.say("No.").step, responses.encode_update
    monkeypatch.setattr(
        responses, "encode_update", lambda *given: encode(*given).replace(b"No.", b"Yes")
    )
    with pytest.raises(Tampered, match="told otherwise than it is recorded"):
        up_to(blue, step)


def test_a_server_that_sends_no_steps_with_its_updates_is_checked_too(client, misread, monkeypatch):
    red, blue = started(client)
    as_in_the_first_release(monkeypatch)
    assert not next(blue.follow()).steps
    misread(lambda say: replace(say, text="Yes."))
    with pytest.raises(Tampered):
        up_to(blue, red.say("No.").step)


def test_d_22_a_bot_stops_at_a_typed_offer_with_other_terms(server, client, misread):
    red, blue = started(client)
    name = red.view().names[1]
    misread(lambda action: deals.Propose(f"I pay {name} 3"))
    step = red.propose(f"I pay {name} 1").step

    async def play():
        async with AsyncClient(str(server.address), home=None) as remote:
            await asyncio.wait_for(BotRunner(remote.seat(blue.ticket), RandomBot(1)).play(), 20)

    with pytest.raises(Tampered, match=f"Step {step} is not what its command gives"):
        asyncio.run(play())


@async_test
async def test_d_22_the_terminal_shows_a_lasting_alert(client, misread):
    red, blue = started(client)
    async with playing(blue.ticket) as user:
        await user.see("Your move")
        misread(lambda say: replace(say, text="Yes."))
        step = red.say("No.").step
        await user.see(f"ALERT The server cannot be trusted. Step {step}")
        later = red.say("Yes.").step
        await user.until(lambda: user.app.step == later)
        await user.see("ALERT The server cannot be trusted.")
        await user.see("Your move")


def test_d_22_a_weak_key_cannot_join(client, stub):
    identity = (1).to_bytes(32, "little")
    made = client.create_table("bluff")
    head = client.spectate(made.table.game_id).view().head
    command = Command(
        action=packed(seating_pb2.Join(name="Mallory", key=identity)),
        idempotency_key="join",
        signature={"seen_head": head, "value": identity + bytes(32)},
    )
    with pytest.raises(grpc.RpcError, match="weak Ed25519 key"):
        stub.Join(api.JoinRequest(invitation=made.invitations[0], command=command))


def test_d_23_the_servers_standings_leave_out_games_that_cannot_be_played_again(
    client, monkeypatch
):
    _, players = seated(client)
    play_on(players)
    assert eventually(lambda: list(client.standings("bluff")))
    assert client.left_out_of_standings("bluff") == []
    monkeypatch.setattr(bluff.RULES, "version", 2)
    assert list(client.standings("bluff")) == []
    (left_out,) = client.left_out_of_standings("bluff")
    assert left_out.games == "1 game of bluff begun under version 1"
