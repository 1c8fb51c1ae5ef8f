from kifu.v1 import deals_pb2
from tests.service.tui.test_dealing import accept, seats  # noqa: F401
from tests.service.tui.user import playing
from tests.support.asynchronous import async_test


async def dismissed_by_u(user, words):
    await user.press("u")
    await user.see(words)
    await user.press("escape")
    await user.until(lambda: "q quit" in user.screen and "[u]" not in user.screen)


@async_test
async def test_a_betrayal_stays_through_a_move_and_an_offer_until_it_is_read(seats):  # noqa: F811
    red, blue, _ = seats
    async with playing(red.ticket) as user:
        deal = await accept(user, blue, "I will not attack red this game; red pays me 1; secured")
        blue.act(deals_pb2.Betray(deal=deal))
        await user.see("[u] Blue breaks its promise to Red")
        await user.press("enter")
        await user.settled()
        assert user.app._moved > deal
        offer = blue.propose("I pay red 1").step
        await user.see("[a] Blue offers")
        await user.see("[u] Blue breaks its promise to Red")
        blue.act(deals_pb2.WithdrawOffer(deal=offer))
        await user.see("[u] No longer open: Blue offers Red")
        await dismissed_by_u(user, "No longer open: Blue offers Red")
