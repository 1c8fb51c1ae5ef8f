import pytest
from textual.widgets import Static

from kifu_domain.kit import ALL_SEEING, SPECTATOR
from kifu_replays.render import boards
from kifu_replays.replay import Replay
from kifu_replays.viewer import Viewer, keys
from tests.replays.sample_records import GAMES, WHISPER, bot_game, disputed_game
from tests.support.asynchronous import async_test
from tests.support.recording import record_of


def screen(viewer):
    """What the user reads, with no colour."""
    return "\n".join(strip.text for strip in viewer.screen._compositor.render_strips())


async def press(pilot, *names):
    await pilot.press(*names)
    await pilot.pause()
    return screen(pilot.app)


@pytest.mark.parametrize("game", GAMES)
@async_test
async def test_keys_drive_the_viewer_through_each_game(game):
    viewer = Viewer(Replay.open(bot_game(game, 2)), 0)
    story = viewer.position.story
    async with viewer.run_test(size=(80, 24)) as pilot:
        assert "A table is set" in await press(pilot)
        for step in range(1, len(story.told)):  # without the pilot's wait after each key
            await viewer._check_bindings("right")
            assert viewer.step == step
            assert viewer.position.drawing != boards.UNDRAWABLE
        assert "Game over" in await press(pilot, "right")
        await press(pilot, "home", "r", "r")
        assert story.rounds[viewer.step] == 2 != story.rounds[viewer.step - 1]
        assert f"{story.marks['round'][1]}/{len(story.told) - 1}" in screen(viewer)
        card = next(iter(viewer.position.glossary))
        viewer.action_card(card)
        assert viewer.position.glossary[card][:30] in await press(pilot)
        assert "over time" in await press(pilot, "escape", "s")
        assert all(
            f"{seat.initial} {seat.name}" in screen(viewer) for seat in viewer.position.seats
        )


@async_test
async def test_jumps_to_deals_betrayals_steps_and_words():
    record, at = disputed_game()
    viewer = Viewer(Replay.open(record), 0)
    async with viewer.run_test(size=(140, 40)) as pilot:
        assert f"*{at['offer']} Blue+Red open" in await press(pilot, "d")
        assert f"*{at['offer']} Blue+Red broken" in await press(pilot, "x")
        assert "There is no later betrayal." in await press(pilot, "x")
        assert viewer.step == at["breach"]
        await press(pilot, "g", "3", "enter")
        assert viewer.step == 3
        assert "Nothing matches." in await press(pilot, "g", "9", "9", "enter")
        await press(pilot, "escape", "g", *"round 3", "enter")
        assert viewer.step == viewer.position.story.marks["round"][2]
        await press(pilot, "home", "slash", *"ONLOAD", "enter")
        assert viewer.step == at["talk"]
        await press(pilot, "n")
        assert viewer.step == at["dispute"]
        await press(pilot, "N")
        assert viewer.step == at["talk"]
        await pilot.click("#timeline", offset=(138, 0))
        await pilot.pause()
        assert viewer.following


@async_test
async def test_the_viewpoint_changes_what_is_seen_and_text_stays_text():
    record, at = disputed_game()
    viewer = Viewer(Replay.open(record), at["whisper"])
    async with viewer.run_test(size=(200, 50)) as pilot:
        shown = await press(pilot)
        assert "[@click=app.quit]x[/]" in shown
        assert "\x1b" not in shown
        for name, hears in (("Red", True), ("Blue", True), ("Green", False), ("the public", False)):
            shown = await press(pilot, "v")
            assert f"seen by {name}" in shown
            assert (max(WHISPER.split(), key=len) in shown) == hears  # the line may be wrapped
        assert "seen by all eyes" in await press(pilot, "v")
        assert "[@click=app.quit]x[/]" in await press(pilot, "slash", "[")


@async_test
async def test_a_redacted_record_offers_only_the_viewpoints_that_it_holds():
    viewer = Viewer(Replay.open(record_of("bluff", 3, viewer=SPECTATOR)))
    async with viewer.run_test() as pilot:
        assert "holds only the public's view" in await press(pilot, "v")


@async_test
async def test_help_lists_every_key_and_zoom_shows_one_pane():
    viewer = Viewer(Replay.open(disputed_game()[0]))
    async with viewer.run_test(size=(80, 24)) as pilot:
        shown = await press(pilot, "question_mark")
        assert all(key.does in shown for key in keys.KEYS)
        await press(pilot, "escape")
        for pane in ("board", "story", "deals"):
            await press(pilot, "z")
            assert viewer.query_one(f"#{pane}").region.size == (80, 21)
        await pilot.resize_terminal(12, 5)
        await press(pilot, "z", "left", "s")
        await press(pilot, "escape", "q")
    assert viewer.return_code == 0


@async_test
async def test_autoplay_runs_to_the_end_and_stops():
    replay = Replay.open(disputed_game()[0])
    viewer = Viewer(replay, len(replay) - 4)
    async with viewer.run_test() as pilot:
        await press(pilot, "plus", "plus", "plus", "space")
        while viewer.status():
            await pilot.pause(0.05)
        assert viewer.following


class Live(Viewer):
    def compose_extra(self):
        yield Static("your move")

    def status(self):
        return "live" if self.following else "behind"


@async_test
async def test_a_subclass_follows_a_growing_replay_unless_the_user_steps_back():
    record, at = disputed_game()
    replay, later = Replay(record.game_id, record.steps[:1], ALL_SEEING), iter(record.steps[1:])
    viewer = Live(replay)

    def grow_to(step):
        while len(replay) <= step:
            replay.add(next(later))
        viewer.catch_up()

    grow_to(1)  # before it runs
    async with viewer.run_test() as pilot:
        grow_to(at["talk"])
        assert {"live", "your", "move"} <= set((await press(pilot, "v")).split())
        assert viewer.step == at["talk"]
        await press(pilot, "left")
        grow_to(at["breach"])
        assert "behind" in await press(pilot)
        assert viewer.step == at["talk"] - 1
        assert "Blue+Red broken" in await press(pilot, "end")
