"""Drawings, hints and card texts, as the API sends them."""

from collections import defaultdict
from itertools import islice

import pytest

import bluff
from kifu.v1.drawing_pb2 import CardText, Drawing
from kifu_catalog import games
from kifu_domain.kit import Move
from kifu_domain.prompt import prompt_of
from kifu_replays.codec import Codec
from kifu_replays.render import boards
from kifu_replays.render import drawing as board
from kifu_replays.render.encoded_picture import EncodedPicture
from kifu_replays.render.hints import Hints
from kifu_replays.render.picture import card_texts
from kifu_replays.replay import Replay, view_of
from tests.replays.sample_records import GAMES, bot_game

# The moves that are about nothing that lies on the board, or not always.
UNPLACED = {
    "l5r": "Pass StayHome StayOut Take AcceptDuel RefuseDuel Strike UseFavor Invite Assign",
    "lacrimosa": "BuyNothing DeclineCost ChooseEffect ShedCards",
    "res-arcana": "EndTurn Channel Decline PickGoods",
    "rising-sun": "BuyNothing CallNoGod JoinBattle StayOut Fight Withdraw Pass Enact PayNothing",
    "bluff": "",
}


def tiles_of(drawing):
    tiles = [tile for panel in drawing.panels for row in panel.rows for tile in row.tiles]
    sides = [side for battle in drawing.battles for front in battle.fronts for side in front.sides]
    tiles += [tile for side in sides for tile in side.tiles]
    return tiles + [attached for tile in tiles for attached in tile.attached]


@pytest.mark.parametrize("game", [*GAMES, "bluff"])
def test_ids_are_unique_and_moves_lead_to_them(game):
    replay, placed = Replay.open(bot_game(game, 3), 0), defaultdict(set)
    names = {CardText(**text).name for text in card_texts(replay.rules, replay.table.content)}
    for _, t in replay.walk():
        if (prompt := prompt_of(t, 0)) is None:
            continue
        picture = EncodedPicture(t)
        tiles, hints = tiles_of(Drawing.FromString(picture.encoded)), Hints(picture, t)
        assert sorted(tile.id for tile in picture.tiles()) == sorted(tile.id for tile in tiles)
        assert len({tile.id for tile in tiles}) == len(tiles)
        assert {tile.card for tile in tiles if tile.card} <= names
        for move in prompt.moves:
            placed[type(move).__name__].add(bool(hints.targets(move)))
            assert hints.help(move).endswith(".")
        if selection := prompt.selection:
            found = [tuple(targets) for targets in hints.item_targets(selection)]
            assert all(found)
            assert len(set(found)) == len(found)
    assert placed
    assert {kind for kind, seen in placed.items() if False in seen} <= set(UNPLACED[game].split())


@pytest.mark.parametrize("game", GAMES)
def test_every_bundled_move_has_help_of_its_own(game):
    rules = games.find(game)
    assert {kind for kind in rules.datums if issubclass(kind, Move)} == set(
        boards.board_of(rules).HELP
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_seats_picture_of_the_whole_table_is_that_of_its_own_record(game):
    record = bot_game(game, 2)
    pairs = zip(Replay.open(record).walk(), Replay.open(record, 1).walk(), strict=True)
    for (_, whole), (_, own) in islice(pairs, 0, None, 7):
        assert EncodedPicture(whole.seen_by(1)).encoded == EncodedPicture(own).encoded


def test_a_game_with_no_board_has_a_picture_and_hints(monkeypatch):
    monkeypatch.setattr(bluff.RULES, "board", "")
    t = next(t for _, t in Replay.open(bot_game("bluff", 2), 0).walk() if prompt_of(t, 0))
    picture = EncodedPicture(t)
    by_id = {tile.id: tile.name for tile in tiles_of(Drawing.FromString(picture.encoded))}
    for move in prompt_of(t, 0).moves:
        assert [by_id[name] for name in Hints(picture, t).targets(move)] == [str(move.card)]


def test_a_board_that_holds_lists_has_a_picture(monkeypatch):
    t = Replay.open(bot_game("bluff", 2), 0).table
    listed = board.Drawing(
        "Round 1", [board.Panel("Pool", [board.Row("ships", [board.Tile("A")])])]
    )
    monkeypatch.setattr(boards, "whole_drawing", lambda *_: listed)
    assert [tile.id for tile in EncodedPicture(t).tiles()] == ["Pool/ships/A"]


@pytest.mark.parametrize("game", [*GAMES, "bluff"])
def test_a_view_that_is_joined_from_remembered_fields_has_protobufs_own_bytes(game):
    replay = Replay.open(bot_game(game, 2), 1)
    codec, views = Codec.of(replay.rules), [view_of(t) for _, t in islice(replay.walk(), 8, 80)]
    assert [codec.encode_view(view) for view in views] == [codec.encode(view) for view in views]
