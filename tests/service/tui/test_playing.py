"""Whole games, by key presses alone."""

import pytest

from kifu.home import Home
from kifu_domain.kit import ALL_SEEING, RESULT, By, Move
from kifu_replays.record import Record
from kifu_replays.verify import verify
from tests.service.tui.hands import at_the_keys, playing
from tests.support.serving import seated

SHORT = {
    "rising-sun": {"rounds": "2"},
    "res-arcana": {"finish": "instant"},
    "lacrimosa": {},
    "l5r": {"max_turns": "7"},
}


@pytest.mark.parametrize("game", SHORT)
@at_the_keys
async def test_a_game_is_played_to_its_end_by_keys(client, game):
    made, (seat,) = seated(client, game, 2, bots=["opportunist"], options=SHORT[game], seed=3)
    async with playing(seat.ticket) as hands:
        pressed = await hands.play_on()
        await hands.see(f"Final {hands.table.rules.score_name}")
        steps = hands.app.link.replay.steps
        own = [s for s in steps if s.seat == 0 and isinstance(s.action, Move)]
        assert len(own) == pressed > 8
        assert {step.by for step in own} == {By.SEAT}
        assert hands.table.value(RESULT).winners

        await hands.see("v shows the others' secrets")
        await hands.press("V")
        assert hands.app.position.table.viewer == ALL_SEEING
    assert verify(Record.decode(seat.export())).ok
    assert len(Home().receipts_file(made.table.game_id).read_text().splitlines()) >= pressed


@at_the_keys
async def test_a_selection_is_ticked_in_order(client):
    _, (seat, _) = seated(client, "lacrimosa", seed=1)
    async with playing(seat.ticket) as hands:
        hand = list(hands.app.turn.prompt.selection.items)
        await hands.press("6", "space", "2", "space")
        await hands.see("3 of these 5, in order (2 so far)")
        await hands.press("enter")
        await hands.see("Tick 1 more item with Space.")
        await hands.press("down", "space", "down", "space")
        await hands.see("That would be more than 3")
        await hands.see(f"[1] {hand[4]}")
        await hands.press("enter")
        await hands.see("Waiting for Blue")
        assert hands.app.link.replay.steps[-1].action.cards == (hand[4], hand[0], hand[1])


@at_the_keys
async def test_talk_leaves_the_cursor_and_the_ticks_alone(client):
    _, (seat, other) = seated(client, "lacrimosa", seed=1)
    async with playing(seat.ticket) as hands:
        await hands.press("4", "space")
        other.say("[red]hurry[/] \x1b[2J")
        await hands.see(r'[u] Blue says to the table: "[red]hurry[/] \x1b[2J"')
        assert (hands.app.turn.cursor, hands.app.turn.ticked) == (3, [2])
        await hands.press("u")
        await hands.see("hurry")
        await hands.press("escape")
        await hands.until(lambda: "Your move" in hands.screen and "[u]" not in hands.screen)


@at_the_keys
async def test_a_board_that_does_not_fit_shows_the_players_own_seat(client):
    _, seats = seated(client, "rising-sun", 5, seed=1)
    async with playing(seats[4].ticket, (80, 20)) as hands:
        await hands.see(f"▶{hands.table.name(4)} honor")


@at_the_keys
async def test_a_long_list_takes_the_storys_room_once_it_is_looked_through(client):
    _, (seat,) = seated(client, "res-arcana", bots=["smart"], seed=1)
    async with playing(seat.ticket) as hands:
        await hands.play_on(lambda: hands.app.turn and len(hands.app.turn.rows) > 10)
        count = len(hands.app.turn.rows)
        await hands.see(f"1/{count}")
        await hands.see("─Story─")
        await hands.press("up")
        await hands.see(f"▶{count} ")
        await hands.until(lambda: "─Story─" not in hands.screen)


@at_the_keys
async def test_a_move_is_found_by_its_words(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as hands:
        await hands.press("f", *"war", "enter")
        await hands.see("▶4 Pick War")
        await hands.press("enter")
        await hands.see("in secret: Pick War")
        await hands.see("live seen by")


@at_the_keys
async def test_enter_on_an_earlier_step_only_returns_to_the_game(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as hands:
        last = hands.table.step
        await hands.press("left", "left")
        await hands.see("2 steps back")
        await hands.press("enter")
        await hands.see("Your move")
        assert seat.view().step == last and not hands.app.sending


@at_the_keys
async def test_the_mouse_points_and_then_plays(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as hands:
        await hands.see("Pick Gods")
        await hands.pilot.click("#desk", offset=(5, 2))
        await hands.see("▶2 Pick Gods")
        await hands.pilot.click("#desk", offset=(5, 2))
        await hands.see("in secret: Pick Gods")


@at_the_keys
async def test_a_standing_order_is_left_from_the_menu(client):
    _, (seat, _) = seated(client, "l5r", seed=1)
    async with playing(seat.ticket) as hands:
        await hands.press("m")
        await hands.pick("Standing orders")
        await hands.pick("Always pass, outside")
        await hands.see("will pass unasked")
        await hands.press("m")
        await hands.pick("Standing orders")
        await hands.see("Ask me again")


@at_the_keys
async def test_resigning_asks_first(client):
    _, (seat, _, _) = seated(client, "rising-sun", 3, seed=1)
    async with playing(seat.ticket) as hands:
        await hands.press("m")
        await hands.pick("Resign")
        await hands.see("This is final")
        await hands.press("enter")
        await hands.settled()
        assert not hands.table.resigned(0)
        await hands.press("m")
        await hands.pick("Resign")
        await hands.see("This is final")
        await hands.pick("Resign")
        await hands.see("You have resigned")
        await hands.press("o")
        assert hands.app.screen is hands.app.screen_stack[0]


@at_the_keys
async def test_a_seat_is_handed_to_a_bot_and_taken_back(client):
    _, (seat, _) = seated(client, "rising-sun", seed=1)
    async with playing(seat.ticket) as hands:
        await hands.press("m")
        await hands.pick("Let a bot")
        await hands.pick("honest")
        await hands.see("The honest bot plays your seat")
        await hands.press("m")
        await hands.pick("Take your seat back")
        await hands.see("Your move")
