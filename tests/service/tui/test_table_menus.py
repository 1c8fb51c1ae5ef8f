"""Voting, inviting and leaving from the menu."""

from kifu.addresses import Invitation
from kifu_domain.kit import RESULT
from tests.service.tui.user import playing
from tests.support.asynchronous import async_test
from tests.support.serving import seated


@async_test
async def test_a_proposed_draw_is_announced_and_answered_in_the_menu(client):
    _, (seat, other) = seated(client, "rising-sun", 2, seed=1)
    async with playing(seat.ticket) as user:
        other.vote("draw")
        await user.see("proposes a draw")
        await user.press("m")
        await user.pick("Answer:")
        await user.pick("Agree")
        await user.see("drawn by agreement")
        assert user.table.value(RESULT).winners == ()


@async_test
async def test_the_menu_makes_an_invitation_that_links_a_device(client):
    _, (seat, _) = seated(client, "rising-sun", 2, seed=1)
    async with playing(seat.ticket) as user:
        await user.press("m")
        await user.pick("The table")
        await user.pick("Link another device")
        await user.see("It works once")
        assert Invitation.parse(user.app.clipboard).purpose == "key"
        assert client.join(user.app.clipboard, "Phone").view().viewer == 0


@async_test
async def test_a_clan_is_changed_and_the_table_left_before_play(client):
    made = client.create_table("rising-sun", 2)
    seat = client.join(made.invitations[0], "Ann", bring="red")
    async with playing(seat.ticket) as user:
        await user.press("m")
        await user.pick("The table")
        await user.pick("Bring something else")
        await user.pick("blue")
        await user.see("Blue")
        await user.press("m")
        await user.pick("The table")
        await user.pick("Leave the table")
        await user.pick("Leave")
        await user.app.workers.wait_for_complete(
            [w for w in user.app.workers if "change" in w.name]
        )
    assert not client.spectate(seat.game_id).view().table.seats[0].HasField("player")
