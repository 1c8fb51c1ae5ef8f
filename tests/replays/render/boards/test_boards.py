from itertools import islice

import pytest

import bluff
from kifu_catalog import games
from kifu_domain.games.rising_sun.state import CONTROL, LAWS
from kifu_domain.kit import ALL_SEEING, SPECTATOR
from kifu_replays.record import RecordError
from kifu_replays.render import boards
from kifu_replays.render.boards import generic
from kifu_replays.render.diff import changes, parts_of
from kifu_replays.render.drawing import Drawing, MapLayout, Panel, Piece, Row, Tile, cards
from kifu_replays.render.seats import SeatStyle, seats_of
from kifu_replays.render.terminal.layout import render
from kifu_replays.render.terminal.tiles import TileRenderer
from kifu_replays.replay import Replay, view_of
from kifu_replays.spans import text_of, width_of
from tests.replays.sample_records import GAMES, TABLES, bot_game

SEATS = (SeatStyle("Red", "R", "#ff0000"), SeatStyle("Blue", "B", "#0000ff"))


def text(drawing, width=80, height=15, changed=(), seats=SEATS):
    lines = render(drawing, TileRenderer(seats, changed), width, height)
    assert max(map(width_of, lines)) <= width
    return "\n".join(map(text_of, lines))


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


def test_what_a_step_changed_is_marked_without_colour():
    def side(coins, hand, played):
        rows = (Row("hand", cards(hand)), Row("played", cards(played)))
        return Drawing("", (Panel("Red", rows, (("coins", coins), ("honor", 1)), 0),))

    before, after = side(3, ["Ox", "Elk", "Ox"], ["Ox"]), side(2, ["Ox", "Elk"], ["Ox", "Ox"])
    shown = text(after, height=3, changed=changes(before, after))
    assert [word for word in shown.split() if "*" in word] == ["coins*2", "*hand", "*Ox"]
    assert changes(after, after) == set()


def test_a_long_row_is_shortened_then_counted_and_keeps_what_changed():
    row = Row("army", cards(f"Samurai number {n}" for n in range(29)) + cards(["Zealot"]))
    drawing = Drawing("", (Panel("Field", (row,)),))
    shown = text(drawing, height=1, changed={("Field", "army", "Zealot#0")})
    assert "*Zealot" in shown
    assert shown.endswith(f"…{29 - shown.count('Samurai')} more")


def map_drawing(positions, borders):
    names = ("Aki", "Bun", "Chi", *(f"N{n}" for n in range(len(positions) - 3)))
    tiles = [Tile(name, "2") for name in names]
    tiles[0] = Tile("Aki", "2", 1, pieces=(Piece(0, "▲", "samurai", 4), Piece(1, "◆", "ship")))
    return Drawing(
        "",
        (Panel("Map", (Row("land", tuple(tiles), "map", layout=MapLayout(positions, borders)),)),),
    )


def test_a_map_draws_its_borders_and_names_those_that_it_cannot():
    shown = text(map_drawing(((0, 0), (5, 0), (0, 7)), ((0, 1), (0, 2), (1, 2))), 32, 5)
    assert shown.split("\n") == [
        " B:Aki 2 ─────── Bun 2",
        " │ R▲4 B◆",
        " Chi 2",
        "",
        " Also joined: Bun–Chi",
    ]


def test_a_map_that_is_no_grid_is_listed():
    shown = text(map_drawing(tuple((n, n % 3) for n in range(20)), ()))
    assert "B:Aki 2 R▲4 B◆" in shown
    assert "N16" in shown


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
