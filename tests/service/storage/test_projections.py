"""The lobby, a player's games, open disputes and standings."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kifu import proofs
from kifu.home import Home
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu.v1.view_pb2 import PHASE_FINISHED, PHASE_JOINING
from kifu_replays import standings
from kifu_replays.record import Record
from kifu_service.server.live import registry
from kifu_service.storage import open_database, projections
from kifu_service.storage.projections import Disputes, Lobby, Standings
from kifu_service.storage.projections.base import ReadModel
from tests.service.operating import sql, stored_steps
from tests.service.server.api.helpers import refused
from tests.support.command import kifu
from tests.support.serving import client_of, eventually, play_on, running, seated, stub_of

OPERATOR = "the-operators-own-token"


def league_game(client, other, **table):
    """Ann plays the other client's player, who is also called Ann and makes her a promise."""
    made = client.create_table("bluff", 2, arbiter=True, **table)
    arbiter = client.join(made.arbiter_invitation, "Judge")
    players = client.join(made.invitations[0], "Ann"), other.join(made.invitations[1], "Ann")
    for player in players:
        player.show_share()
    offer = players[0].propose("blue bids low").step
    players[1].act(deals_pb2.Accept(deal=offer))
    play_on(players)
    return *players, arbiter


def contents(database):
    tables = [*Lobby.tables, *Disputes.tables, *Standings.tables]
    return {table: sorted(sql(database, f"SELECT * FROM {table}")) for table in tables}


def pages(call, request, field):
    found = []
    while True:
        page = call(request)
        found.append(list(getattr(page, field)))
        if not page.next_page_token:
            return found
        request.page_token = page.next_page_token


@pytest.fixture
def league(database, tmp_path):
    with (
        running(database, operator_token=OPERATOR) as server,
        client_of(server, home=Home(tmp_path / "one"), operator_token=OPERATOR) as client,
        client_of(server, home=Home(tmp_path / "other")) as other,
        stub_of(server) as stub,
    ):
        yield client, other, stub


def test_the_lobby_a_players_games_and_disputes_come_in_pages(league):
    client, other, stub = league
    red, blue, arbiter = league_game(client, other)
    made = [client.create_table("rising-sun").table.game_id for _ in range(5)]
    first = stub.ListTables(api.ListTablesRequest(page_size=2))
    newest = client.create_table("bluff").table.game_id  # it shifts no later page
    rest = api.ListTablesRequest(page_size=2, page_token=first.next_page_token)
    listed = [first.tables, *pages(stub.ListTables, rest, "tables")]
    ids = [[table.game_id for table in page] for page in listed]
    assert ids == [[made[4], made[3]], [made[2], made[1]], [made[0], red.game_id]]
    assert [table.game_id for table in client.tables("bluff", phase=PHASE_JOINING)] == [newest]
    assert list(client.tables(phase=PHASE_FINISHED)) == [red.view().table]
    for place in (red, blue, arbiter):
        key = proofs.public_key(bytes.fromhex(place.ticket.key))
        assert list(client.tables(player_key=key)) == [red.view().table]
    assert not list(client.tables(player_key=bytes(32)))
    with refused("INVALID_ARGUMENT", "INVALID", "page token"):
        stub.ListTables(api.ListTablesRequest(page_token="next"))

    raised = [red.act(deals_pb2.Dispute(text="Unfair.", step=step)).step for step in (1, 2, 3, 4)]
    arbiter.act(deals_pb2.Ruling(text="Fair.", dispute=raised.pop(1)))
    found = pages(stub.ListDisputes, api.ListDisputesRequest(page_size=2), "disputes")
    assert [[each.step for each in page] for page in found] == [raised[:2], raised[2:]]


def test_d_22_standings_go_by_key_and_agree_with_the_records(league):
    client, other, stub = league
    games = [league_game(client, other) for _ in range(3)]
    league_game(client, other, seed=1)  # a fixed seed does not count
    wins = [len(red.view().table.result.winners) for red, *_ in games]
    assert sum(row.wins for row in client.standings()) == sum(wins)
    games[0][2].act(deals_pb2.Ruling(text="Void.", void=True))
    rows = list(client.standings())
    records = [Record.decode(arbiter.export()) for *_, arbiter in games]
    assert rows == standings.total(row for record in records for row in standings.tally(record))
    assert [(row.name, row.games) for row in rows] == [("Ann", 3)] * 2
    assert sum(row.wins for row in rows) == sum(wins[1:])
    assert sum(row.kept + row.broken + row.excused for row in rows) == 3
    public = pages(stub.ListStandings, api.ListStandingsRequest(page_size=1), "standings")
    assert [(row.key, row.wins) for (row,) in public] == [(row.key, row.wins) for row in rows]
    assert not any(row.kept or row.broken or row.excused for (row,) in public)  # private deals
    assert not list(client.standings("rising-sun"))


def test_rebuilding_gives_the_same_tables_even_while_others_project(database, league, monkeypatch):
    client, other, _ = league
    red, *_ = league_game(client, other)
    red.act(deals_pb2.Dispute(text="Unfair.", step=1))
    seated(client, options={"deadline": "9999"})[1][0].act(seating_pb2.HandToBot(bot="smart"))
    assert list(client.standings())
    before = contents(database)
    assert all(before.values())
    sql(database, "DELETE FROM kifu_lobby_players_2")
    sql(database, "UPDATE kifu_standings_2 SET wins = 99")
    assert kifu("store", "rebuild", "--db", database, "--json").json == {"games": 2}
    assert contents(database) == before

    def rebuild(_):
        with open_database(database) as own:
            projections.Projections(own).rebuild()

    monkeypatch.setattr(projections, "_BATCH", 2)  # an event taken in twice would break a key
    with ThreadPoolExecutor() as pool:
        list(pool.map(rebuild, range(4)))
    assert list(client.standings()) and contents(database) == before


def test_a_projection_that_fails_half_way_takes_the_event_in_later(database, league, monkeypatch):
    client, other, _ = league
    red, *_ = league_game(client, other)
    project = Disputes.process_event

    def fail_after_writing(self, *arguments):
        project(self, *arguments)
        self.sql.run("SELECT * FROM no_such_table")

    with monkeypatch.context() as failing:
        failing.setattr(Disputes, "process_event", fail_after_writing)
        dispute = red.act(deals_pb2.Dispute(text="Unfair.", step=1)).step
        with refused("UNAVAILABLE", "STORE_UNAVAILABLE"):
            league[2].ListDisputes(api.ListDisputesRequest())
    assert [each.step for each in client.disputes()] == [dispute]


def test_a_new_projection_is_built_by_itself_on_an_existing_database(database, league):
    class Steps(ReadModel):
        name, tables = "steps_1", {"kifu_steps_1": "step BIGINT PRIMARY KEY"}
        topics = (*ReadModel.topics, "kifu.Moved")

        def process_event(self, chained, tracking):
            self.sql.run("INSERT INTO kifu_steps_1 VALUES (?)", chained.originator_version)

    client, other, _ = league
    red, *_ = league_game(client, other)
    assert list(client.standings())
    sql(database, "UPDATE kifu_standings_2 SET wins = 99")  # which building it again would undo
    with open_database(database) as own:
        models = projections.Projections(own)
        models.all.append(Steps(own))
        models.catch_up()
    assert sql(database, "SELECT COUNT(*) FROM kifu_steps_1") == [(red.view().step + 1,)]
    assert {row.wins for row in client.standings()} == {99}


def test_overdue_games_that_cannot_go_on_keep_out_no_other(database, monkeypatch):
    monkeypatch.setattr(registry, "_OVERDUE_PAGE", 2)
    with running(database) as server, client_of(server) as client:
        *stuck, last = (
            seated(client, "rising-sun", guest=True, options={"deadline": "1"})[1][0].game_id
            for _ in range(3)
        )
        assert list(client.tables())
    for game_id in stuck:
        sql(
            database,
            "DELETE FROM kifu_events WHERE originator_id = ? AND originator_version = 1",
            game_id,
        )
    sql(database, "UPDATE kifu_lobby_2 SET due_ms = 1 WHERE game_id <> ?", last)
    before = stored_steps(database, last)
    with running(database):
        eventually(lambda: stored_steps(database, last) > before)
