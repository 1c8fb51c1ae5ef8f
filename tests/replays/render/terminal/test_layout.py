from kifu_replays.render.diff import changes
from kifu_replays.render.drawing import Drawing, MapLayout, Panel, Piece, Row, Tile, cards
from tests.replays.render.lines import text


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
