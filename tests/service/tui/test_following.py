"""What a live screen says of the game around it: joining, pauses, clocks and lost connections."""

from kifu.v1 import seating_pb2
from kifu_domain.kit import By
from tests.service.tui.user import playing, watching
from tests.support.asynchronous import async_test
from tests.support.serving import client_of, play_on, running, seated


@async_test
async def test_a_watcher_can_step_back_while_the_game_goes_on(server, client):
    made, seats = seated(client, "rising-sun", options={"rounds": "1"}, seed=1)
    async with watching(server, made.table.game_id) as user:
        await user.see("to pick a mandate")
        play_on(seats, 2)
        await user.until(lambda: user.app.step == seats[0].view().step)
        await user.press("left")
        held, board = user.app.step, user.app.position.drawing

        play_on(seats, 3)
        await user.see("4 steps back")
        assert (user.app.step, user.app.position.drawing) == (held, board)

        await user.press("end")
        await user.see("live seen by the public")
        play_on(seats)
        await user.see("finished")
        assert user.app.step == seats[0].view().step
        await user.press("v")
        await user.see("only the public's view")


@async_test
async def test_a_player_waits_for_the_rest_and_shows_its_share_unasked(client):
    made = client.create_table("rising-sun", 3, bots=["smart"])
    seat = client.join(made.invitations[0], "[b]Ann")
    async with playing(seat.ticket) as user:
        await user.see("Waiting for 1 more player to join, in seat 1.")
        await user.press("o")
        await user.see("once the game has begun")
        await user.press("i")
        await user.see('"[b]Ann", you.')
        await user.press("escape")
        client.join(made.invitations[1], "Bo").show_share()
        await user.see("Your move")


@async_test
async def test_a_pause_stops_the_move_panel_and_the_clock(client):
    made = client.create_table("rising-sun", 2, arbiter=True, options={"deadline": "7300"})
    arbiter = client.join(made.arbiter_invitation, "Judge")
    seats = [client.join(each, f"P{at}", guest=True) for at, each in enumerate(made.invitations)]
    async with playing(seats[0].ticket) as user:
        await user.see("Your move (2h 01m)")
        arbiter.act(seating_pb2.Pause())
        await user.see("The arbiter has paused the game.")
        assert user.app.chooser is None and user.app.connection.seconds_left(0) is None
        arbiter.act(seating_pb2.Resume())
        await user.see("Your move (2h 01m)")
        arbiter.act(seating_pb2.Abort())
        await user.see("The arbiter aborted the game.")


@async_test
async def test_the_clock_plays_for_a_player_who_does_not(client):
    _, (seat, _) = seated(client, "rising-sun", guest=True, options={"deadline": "1"})
    async with playing(seat.ticket) as user:
        steps = user.app.connection.replay.steps
        await user.until(lambda: any(s.by is By.CLOCK and s.seat == 0 for s in steps))
        await user.press("u")
        await user.see("(by the clock)")


@async_test
async def test_a_player_comes_back_by_itself_and_loses_nothing(tmp_path):
    database = tmp_path / "server.db"
    first = running(database)
    server = first.__enter__()
    with client_of(server) as client:
        _, (seat,) = seated(client, "rising-sun", bots=["smart"], options={"rounds": "1"})
        async with playing(seat.ticket) as user:
            await user.press("2")
            first.__exit__(None, None, None)
            await user.see("The connection is lost.")
            await user.press("w", *"back soon", "enter")
            await user.see("What you did will be sent then.")
            with running(database, listen=server.local.target):
                await user.see("▶2 Pick Gods")
                await user.play_on()
                await user.see("finished")
                told = [line.text for line in user.app.position.story.lines()]
                assert sum("back soon" in text for text in told) == 1
                assert user.table.step == seat.view().step


@async_test
async def test_talk_goes_on_after_the_end(client):
    _, (seat, other) = seated(client, "rising-sun", options={"rounds": "1"})
    play_on([seat, other])
    async with playing(seat.ticket) as user:
        await user.see("v shows")
        other.say("well played")
        await user.press("w", *"thanks", "enter")
        await user.see('"thanks"')
        await user.see('"well played"')


@async_test
async def test_a_replaced_token_is_told(client):
    _, (seat, _) = seated(client, "rising-sun")
    async with playing(seat.ticket) as user:
        await user.see("Your move")
        seat.replace_token()
        await user.see("No longer following:")
        assert user.app.chooser is None
