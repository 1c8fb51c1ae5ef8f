"""Whole games, by key presses alone."""

import pytest

from kifu.home import Home
from kifu_domain.kit import ALL_SEEING, RESULT, By, Move
from kifu_replays.record import Record
from kifu_replays.verify import verify
from tests.service.tui.user import playing
from tests.support.asynchronous import async_test
from tests.support.serving import seated

SHORT = {
    "rising-sun": {"rounds": "2"},
    "res-arcana": {"finish": "instant"},
    "lacrimosa": {},
    "l5r": {"max_turns": "7"},
}


@pytest.mark.parametrize("game", SHORT)
@async_test
async def test_a_game_is_played_to_its_end_by_keys(client, game):
    made, (seat,) = seated(client, game, 2, bots=["opportunist"], options=SHORT[game], seed=3)
    async with playing(seat.ticket) as user:
        pressed = await user.play_on()
        await user.see(f"Final {user.table.rules.score_name}")
        steps = user.app.connection.replay.steps
        own = [s for s in steps if s.seat == 0 and isinstance(s.action, Move)]
        assert len(own) == pressed > 8
        assert {step.by for step in own} == {By.SEAT}
        assert user.table.value(RESULT).winners

        await user.see("v shows the others' secrets")
        await user.press("V")
        assert user.app.position.table.viewer == ALL_SEEING
    assert verify(Record.decode(seat.export())).ok
    assert len(Home().receipts_file(made.table.game_id).read_text().splitlines()) >= pressed


@async_test
async def test_a_selection_is_ticked_in_order(client):
    _, (seat, _) = seated(client, "lacrimosa", seed=1)
    async with playing(seat.ticket) as user:
        hand = list(user.app.chooser.prompt.selection.items)
        await user.press("6", "space", "2", "space")
        await user.see("3 of these 5, in order (2 so far)")
        await user.press("enter")
        await user.see("Tick 1 more item with Space.")
        await user.press("down", "space", "down", "space")
        await user.see("That would be more than 3")
        await user.see(f"[1] {hand[4]}")
        await user.press("enter")
        await user.see("Waiting for Blue")
        assert user.app.connection.replay.steps[-1].action.cards == (hand[4], hand[0], hand[1])


@async_test
async def test_talk_leaves_the_cursor_and_the_ticks_alone(client):
    _, (seat, other) = seated(client, "lacrimosa", seed=1)
    async with playing(seat.ticket) as user:
        await user.press("4", "space")
        other.say("[red]hurry[/] \x1b[2J")
        await user.see(r'[u] Blue says to the table: "[red]hurry[/] \x1b[2J"')
        assert (user.app.chooser.cursor, user.app.chooser.ticked) == (3, [2])
        await user.press("u")
        await user.see("hurry")
        await user.press("escape")
        await user.until(lambda: "Your move" in user.screen and "[u]" not in user.screen)


@async_test
async def test_a_board_that_does_not_fit_shows_the_players_own_seat(client):
    _, seats = seated(client, "rising-sun", 5, seed=1)
    async with playing(seats[4].ticket, (80, 20)) as user:
        await user.see(f"▶{user.table.name(4)} honor")


@async_test
async def test_a_long_list_takes_the_storys_room_once_it_is_looked_through(client):
    _, (seat,) = seated(client, "res-arcana", bots=["smart"], seed=1)
    async with playing(seat.ticket) as user:
        await user.play_on(lambda: user.app.chooser and len(user.app.chooser.rows) > 10)
        count = len(user.app.chooser.rows)
        await user.see(f"1/{count}")
        await user.see("─Story─")
        await user.press("up")
        await user.see(f"▶{count} ")
        await user.until(lambda: "─Story─" not in user.screen)


@async_test
async def test_a_move_is_found_by_its_words(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as user:
        await user.press("f", *"war", "enter")
        await user.see("▶4 Pick War")
        await user.press("enter")
        await user.see("in secret: Pick War")
        await user.see("live seen by")


@async_test
async def test_enter_on_an_earlier_step_only_returns_to_the_game(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as user:
        last = user.table.step
        await user.press("left", "left")
        await user.see("2 steps back")
        await user.press("enter")
        await user.see("Your move")
        assert seat.view().step == last and not user.app.sending


@async_test
async def test_the_mouse_points_and_then_plays(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as user:
        await user.see("Pick Gods")
        await user.pilot.click("#move-panel", offset=(5, 2))
        await user.see("▶2 Pick Gods")
        await user.pilot.click("#move-panel", offset=(5, 2))
        await user.see("in secret: Pick Gods")


@async_test
async def test_a_standing_order_is_left_from_the_menu(client):
    _, (seat, _) = seated(client, "l5r", seed=1)
    async with playing(seat.ticket) as user:
        await user.press("m")
        await user.pick("Standing orders")
        await user.pick("Always pass, outside")
        await user.see("will pass unasked")
        await user.press("m")
        await user.pick("Standing orders")
        await user.see("Ask me again")


@async_test
async def test_resigning_asks_first(client):
    _, (seat, _, _) = seated(client, "rising-sun", 3, seed=1)
    async with playing(seat.ticket) as user:
        await user.press("m")
        await user.pick("Resign")
        await user.see("This is final")
        await user.press("enter")
        await user.settled()
        assert not user.table.resigned(0)
        await user.press("m")
        await user.pick("Resign")
        await user.see("This is final")
        await user.pick("Resign")
        await user.see("You have resigned")
        await user.press("o")
        assert user.app.screen is user.app.screen_stack[0]


@async_test
async def test_a_seat_is_handed_to_a_bot_and_taken_back(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as user:
        await user.press("m")
        await user.pick("Let a bot")
        await user.pick("honest")
        await user.see("The honest bot plays your seat")
        await user.press("m")
        await user.pick("Take your seat back")
        await user.see("Your move")
