"""Drawings, hints and rules are sent to those that ask, for the viewer that they may be."""

from kifu.v1 import service_pb2 as api
from tests.support.serving import bearer, play_on, seated


def hands(drawing):
    rows = [row for panel in drawing.panels for row in panel.rows if row.title == "hand"]
    return [any(tile.name for tile in row.tiles) for row in rows]


def test_a_drawing_comes_only_when_asked_for_and_shows_only_the_viewers_hand(client, stub):
    made, players = seated(client, "lacrimosa", guest=True, seed=1)
    game_id, own = made.table.game_id, bearer(players[1].token)
    bare = stub.GetView(api.GetViewRequest(game_id=game_id), metadata=own).view
    assert not bare.HasField("drawing")
    assert not bare.prompt.choices[0].HasField("hint")

    drawn = stub.GetView(api.GetViewRequest(game_id=game_id, drawing=True), metadata=own).view
    assert hands(drawn.drawing) == [False, True]
    tiles = {t.id: t for panel in drawn.drawing.panels for row in panel.rows for t in row.tiles}
    for item in drawn.prompt.selection.items:
        assert item.label.startswith(tiles[item.hint.targets[0]].name)
        assert "face down" in item.hint.help

    watching = stub.Watch(api.WatchRequest(game_id=game_id, drawing=True))
    first = next(watching)
    watching.cancel()
    assert hands(first.view.drawing) == [False, False]
    assert all(len(update.emphasis) == len(update.story) for update in first.updates)
    assert "round" in {each.mark for update in first.updates for each in update.emphasis}

    play_on(players, moves=4)
    past = api.GetViewRequest(game_id=game_id, step=drawn.step, drawing=True)
    assert stub.GetView(past, metadata=own).view.drawing == drawn.drawing


def test_a_table_has_its_rules_and_its_cards(client, stub):
    game_id = client.create_table("rising-sun").table.game_id
    rules = stub.GetRules(api.GetRulesRequest(game_id=game_id))
    assert rules.rules.startswith("# Rising Sun")
    assert {"RS-12", "D-1"} <= set(rules.clauses)
    cards = {card.name: card for card in rules.cards}
    assert (cards["Katana"].kind, cards["Katana"].text) == ("weapon", "+2.")
