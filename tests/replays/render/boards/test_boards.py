from itertools import islice

import pytest

import bluff
from kifu_catalog import games
from kifu_domain.games.rising_sun.state import CONTROL, LAWS
from kifu_domain.kit import ALL_SEEING, SPECTATOR
from kifu_replays.record import RecordError
from kifu_replays.render import boards
from kifu_replays.render.boards import generic
from kifu_replays.render.diff import parts_of
from kifu_replays.render.seats import seats_of
from kifu_replays.replay import Replay, view_of
from tests.replays.render.lines import text
from tests.replays.sample_records import GAMES, TABLES, bot_game


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_every_board_fits_a_small_terminal(game, seats):
    """The board's part of 80 by 24 is 15 lines."""
    replay = Replay.open(bot_game(game, seats), 0)
    for _, t in islice(replay.walk(), 0, None, 1 + len(replay) // 40):
        drawing = boards.draw(t)
        shown = text(drawing, changed=parts_of(drawing), seats=seats_of(t))
        assert shown.count("\n") < 15, shown
        assert all(t.name(seat) in shown for seat in t.seats)
        assert len({panel.title for panel in drawing.panels}) == len(drawing.panels)


@pytest.mark.parametrize("game", GAMES)
def test_a_board_uses_more_room_when_there_is_some(game):
    replay = Replay.open(bot_game(game, 2))
    t = replay.at(len(replay) // 2)
    sizes = ((20, 3), (80, 15), (160, 60))
    _, small, large = (text(boards.draw(t), *size, seats=seats_of(t)) for size in sizes)
    assert large.count("\n") > 15 > small.count("\n")


@pytest.mark.parametrize("game", GAMES)
def test_hands_are_drawn_only_for_viewers_that_see_them(game):
    def hands(viewer):
        t = Replay.open(bot_game(game, 2), viewer).at(8)
        return [
            any(
                tile.state != "hidden"
                for row in p.rows
                if row.title == "hand"
                for tile in row.tiles
            )
            for p in boards.draw(t).panels
            if p.seat is not None
        ]

    assert (hands(ALL_SEEING), hands(1), hands(SPECTATOR)) == (
        [True, True],
        [False, True],
        [False, False],
    )


@pytest.mark.parametrize("game", ["bluff", *GAMES])
def test_any_view_makes_a_generic_board(game):
    t = Replay.open(bot_game(game, 2)).table
    drawing = generic.draw(view_of(t), t)
    assert [panel.seat for panel in drawing.panels] == [None, 0, 1]
    assert all(panel.stats for panel in drawing.panels[1:])
    assert t.name(1) in text(drawing, seats=seats_of(t))


def test_a_table_that_makes_no_sense_is_drawn_as_a_sentence():
    replay = Replay.open(bot_game("rising-sun", 2))
    for damage in ((CONTROL, "Kiri", 9), (LAWS, None, ("No such law",))):
        t = replay.at(20)
        t.fold([damage])
        assert "try kifu verify" in text(boards.draw(t))


@pytest.mark.parametrize("game", GAMES)
def test_each_bundled_game_names_a_board_of_its_own(game):
    t = Replay.open(bot_game(game, 2)).table
    assert games.find(game).board
    assert boards.draw(t).panels != generic.draw(view_of(t), t).panels


def test_a_plug_in_game_brings_its_own_board():
    t = next(t for _, t in Replay.open(bot_game("bluff", 2), 0).walk() if t[bluff.SHOWN][0])
    drawing, own = boards.draw(t), " · ".join(map(str, sorted(t[bluff.HAND][0])))
    assert drawing.status == "Round 2 of 3"
    rows = [" ".join(line.split()) for line in text(drawing).splitlines() if line.startswith("  ")]
    red_bid, blue_bid = (f"bids ({t[bluff.SHOWN][seat][0]})" for seat in t.seats)
    assert rows == [f"hand {own}", red_bid, "hand ▒▒ · ▒▒", blue_bid]


def test_a_game_with_no_board_gets_the_generic_one(monkeypatch):
    monkeypatch.setattr(bluff.RULES, "board", "")
    t = Replay.open(bot_game("bluff", 2)).table
    assert boards.draw(t).panels == generic.draw(view_of(t), t).panels


@pytest.mark.parametrize(
    ("module", "fault"), [("bluff_bord", "cannot be imported"), ("bluff", "has no function draw")]
)
def test_a_board_that_cannot_be_loaded_is_named(monkeypatch, module, fault):
    monkeypatch.setattr(bluff.RULES, "board", module)
    with pytest.raises(RecordError, match=f'The board of bluff, "{module}", {fault}'):
        boards.draw(Replay.open(bot_game("bluff", 2)).table)
