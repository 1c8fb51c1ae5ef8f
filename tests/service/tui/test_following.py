"""What a live screen says of the game around it: joining, pauses, clocks and lost connections."""

from kifu.v1 import seating_pb2
from kifu_domain.kit import By
from tests.service.tui.hands import at_the_keys, playing, watching
from tests.support.serving import client_of, play_on, running, seated


@at_the_keys
async def test_a_watcher_can_step_back_while_the_game_goes_on(server, client):
    made, seats = seated(client, "rising-sun", options={"rounds": "1"}, seed=1)
    async with watching(server, made.table.game_id) as hands:
        await hands.see("to pick a mandate")
        play_on(seats, 2)
        await hands.until(lambda: hands.app.step == seats[0].view().step)
        await hands.press("left")
        held, board = hands.app.step, hands.app.position.drawing

        play_on(seats, 3)
        await hands.see("4 steps back")
        assert (hands.app.step, hands.app.position.drawing) == (held, board)

        await hands.press("end")
        await hands.see("live seen by the public")
        play_on(seats)
        await hands.see("finished")
        assert hands.app.step == seats[0].view().step
        await hands.press("v")
        await hands.see("only the public's view")


@at_the_keys
async def test_a_player_waits_for_the_rest_and_shows_its_share_unasked(client):
    made = client.create_table("rising-sun", 3, bots=["smart"])
    seat = client.join(made.invitations[0], "[b]Ann")
    async with playing(seat.ticket) as hands:
        await hands.see("Waiting for 1 more player to join, in seat 1.")
        await hands.press("o")
        await hands.see("once the game has begun")
        await hands.press("i")
        await hands.see('"[b]Ann", you.')
        await hands.press("escape")
        client.join(made.invitations[1], "Bo").show_share()
        await hands.see("Your move")


@at_the_keys
async def test_a_pause_stops_the_desk_and_the_clock(client):
    made = client.create_table("rising-sun", 2, arbiter=True, options={"deadline": "7300"})
    arbiter = client.join(made.arbiter_invitation, "Judge")
    seats = [client.join(each, f"P{at}", guest=True) for at, each in enumerate(made.invitations)]
    async with playing(seats[0].ticket) as hands:
        await hands.see("Your move (2h 01m)")
        arbiter.act(seating_pb2.Pause())
        await hands.see("The arbiter has paused the game.")
        assert hands.app.turn is None and hands.app.link.seconds_left(0) is None
        arbiter.act(seating_pb2.Resume())
        await hands.see("Your move (2h 01m)")
        arbiter.act(seating_pb2.Abort())
        await hands.see("The arbiter aborted the game.")


@at_the_keys
async def test_the_clock_plays_for_a_player_who_does_not(client):
    _, (seat, _) = seated(client, "rising-sun", guest=True, options={"deadline": "1"})
    async with playing(seat.ticket) as hands:
        steps = hands.app.link.replay.steps
        await hands.until(lambda: any(s.by is By.CLOCK and s.seat == 0 for s in steps))
        await hands.press("u")
        await hands.see("(by the clock)")


@at_the_keys
async def test_a_player_comes_back_by_itself_and_loses_nothing(tmp_path):
    database = tmp_path / "server.db"
    first = running(database)
    server = first.__enter__()
    with client_of(server) as client:
        _, (seat,) = seated(client, "rising-sun", bots=["smart"], options={"rounds": "1"})
        async with playing(seat.ticket) as hands:
            await hands.press("2")
            first.__exit__(None, None, None)
            await hands.see("The connection is lost.")
            await hands.press("w", *"back soon", "enter")
            await hands.see("What you did will be sent then.")
            with running(database, listen=server.local.target):
                await hands.see("▶2 Pick Gods")
                await hands.play_on()
                await hands.see("finished")
                told = [line.text for line in hands.app.position.story.lines()]
                assert sum("back soon" in text for text in told) == 1
                assert hands.table.step == seat.view().step


@at_the_keys
async def test_talk_goes_on_after_the_end(client):
    _, (seat, other) = seated(client, "rising-sun", options={"rounds": "1"})
    play_on([seat, other])
    async with playing(seat.ticket) as hands:
        await hands.see("v shows")
        other.say("well played")
        await hands.press("w", *"thanks", "enter")
        await hands.see('"thanks"')
        await hands.see('"well played"')


@at_the_keys
async def test_a_replaced_token_is_told(client):
    _, (seat, _) = seated(client, "rising-sun")
    async with playing(seat.ticket) as hands:
        await hands.see("Your move")
        seat.replace_token()
        await hands.see("No longer following:")
        assert hands.app.turn is None
