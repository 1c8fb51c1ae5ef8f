"""The board in Chromium, as the exported page shows it."""

import pytest

from kifu.v1.drawing_pb2 import Drawing
from kifu_domain.kit import PHASE
from kifu_domain.kit.common import RESULT
from kifu_replays.render.encoded_picture import EncodedPicture
from kifu_replays.replay import Replay
from tests.replays.render.page.browser import DESKTOP, PHONE, go, serious_faults
from tests.replays.sample_records import GAMES, bot_game

IDS = "() => [...document.querySelectorAll('.kb-table [data-id]')].map((tile) => tile.dataset.id)"
# For each of some steps that changes a tile: whether all are in view, or some are and a button
# leads to the rest.
CHANGES_IN_VIEW = """async (steps) => {
    const found = [], slider = document.querySelector("#slider");
    const box = (element) => element.getBoundingClientRect();
    for (const step of steps) {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        await new Promise((done) => setTimeout(done));
        const top = box(document.querySelector(".kb-scoreboard")).bottom;
        const bottom = box(document.querySelector(".kr-stage")).bottom;
        const changed = [...document.querySelectorAll(".kb-table .changed:not(.kb-figure)")];
        const seen = changed.map(box).filter((at) => at.top >= top - 9 && at.top < bottom - 20);
        const isLed = seen.length > 0 && document.querySelector(".kr-unseen") !== null;
        if (changed.length) found.push(seen.length === changed.length || isLed);
    }
    return found;
}"""


@pytest.mark.parametrize("game", [*GAMES, "bluff"])
def test_a_games_board_on_a_phone(visit, game):
    record = bot_game(game, 2)
    replay = Replay.open(record, 0)
    first = next(step.number for step, t in replay.walk() if t.value(PHASE) == "playing")
    page, last = visit(record, PHONE, first, viewer=0), len(replay) - 1
    assert page.locator(".kb-table [data-id]").count() > 2
    assert page.locator(".changed, .kb-gains").count() == 0

    stride = 1 if game == "bluff" else 1 + last // 15  # few of its steps change a tile
    in_view = page.evaluate(CHANGES_IN_VIEW, list(range(first + 1, last, stride)))
    assert in_view
    assert all(in_view)

    go(page, last)
    winner = replay.table.name(replay.table.value(RESULT).winners[0])
    assert winner in page.inner_text(".kb-status.over")
    assert page.get_attribute(".kb-plate.won", "aria-label").startswith(winner)
    assert 0 < page.locator(".kb-plate.won").first.bounding_box()["y"] < 120
    assert page.evaluate("document.querySelector('.kr-stage').scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("game", GAMES)
def test_every_card_can_be_reached_on_a_laptop(visit, game):
    record = bot_game(game, 2)
    replay = Replay.open(record, 0)
    step = 2 * len(replay) // 3
    page = visit(record, DESKTOP, step, viewer=0)
    page.evaluate("document.querySelectorAll('button.kb-stack').forEach((pile) => pile.click())")
    panels = Drawing.FromString(EncodedPicture(replay.at(step)).encoded).panels
    named = {tile.id for panel in panels for row in panel.rows for tile in row.tiles if tile.name}
    assert named <= set(page.evaluate(IDS))
    page.get_by_role("button", name="Legend").click()
    assert replay.rules.score_name in page.inner_text("dialog[open]")


@pytest.mark.parametrize(("game", "scheme"), [("l5r", "dark"), ("lacrimosa", "light")])
def test_axe_finds_nothing_serious(visit, game, scheme):
    record = bot_game(game, 2)
    page = visit(record, DESKTOP, len(record.steps) // 4, viewer=0)
    page.emulate_media(color_scheme=scheme)
    assert serious_faults(page, "#screen") == []


def test_l5r_shows_its_round_and_tells_copies_of_a_card_apart(visit):
    record = bot_game("l5r", 2)
    replay = Replay.open(record, 0)
    step = len(replay) - 2
    page = visit(record, step=step, viewer=0)
    view = replay.rules.view(replay.at(step))
    assert page.inner_text(".kb-status").startswith(f"Round {view.round} ")
    held = [card for family in view.families for card in family.estate]
    assert len({card.card for card in held}) < len(held)
    for card in held:
        assert page.inner_text(f"[data-id='piece:{card.piece}'] .kb-tag") == f"#{card.piece}"


def test_a_pawn_glides_to_its_space_unless_motion_is_reduced(visit):
    record = bot_game("lacrimosa", 2)
    steps = Replay.open(record).steps
    moved = next(step.number for step in steps if type(step.action).__name__ == "MovePawn")
    page = visit(record, viewer=0)
    step_on = """() => {
        document.querySelector("[aria-label='Step forward']").click();
        const effects = document.getAnimations().map((animation) => animation.effect);
        const gliding = effects.filter((effect) => effect.getKeyframes()[0].translate);
        return gliding.filter((effect) => effect.target.matches(".kb-piece")).length;
    }"""
    for motion, count in (("reduce", 0), ("no-preference", 1)):
        page.emulate_media(reduced_motion=motion)
        go(page, moved - 1)
        page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
        assert page.evaluate(step_on) == count
