"""Giving and cancelling orders from the menu."""

from tests.service.tui.user import playing
from tests.support.asynchronous import async_test
from tests.support.serving import seated


@async_test
async def test_a_conditional_move_is_queued_and_cancelled(client):
    _, (seat, _) = seated(client, "rising-sun", 2, seed=1)
    async with playing(seat.ticket) as user:
        await user.press("m")
        for label in ("Queue a move", "pick a mandate", "Pick War", "Only if", "it is round 2"):
            await user.pick(label)
        await user.pick("Queue it")
        await user.until(lambda: seat.view().orders)
        assert seat.view().orders[0].text.endswith("Pick War, if it is round 2.")
        await user.see("queues a move")
        await user.press("m")
        for label in ("Your orders", "When next asked", "Cancel it"):
            await user.pick(label)
        await user.see("no longer in force")
        assert not seat.view().orders
