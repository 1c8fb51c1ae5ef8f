"""What a release stored still opens. The files here are never made again."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from google.protobuf.json_format import MessageToDict

from kifu import Home
from kifu_catalog import games
from kifu_service.storage import copying, open_database
from tests.support.command import kifu
from tests.support.serving import client_of, eventually, play_on, running

HERE = Path(__file__).parent
# For each version of the shared rules: what was seen, and the format of the store that holds it.
SEEN = {rules: json.loads((HERE / f"seen-{rules}.json").read_text()) for rules in (1, 2)}
STORES = {1: "store-1.db", 2: "store-3.db"}
RECORDS = {name: kept for seen in SEEN.values() for name, kept in seen["records"].items()}
BUNDLED = sorted(set(games.names()) - {"bluff"})
each_version = pytest.mark.parametrize("rules", SEEN)


def as_kept(now, kept):
    """`now` without the fields that were added after `kept` was seen."""
    if isinstance(now, dict) and isinstance(kept, dict):
        return {field: as_kept(now.get(field), value) for field, value in kept.items()}
    if isinstance(now, list) and isinstance(kept, list) and len(now) == len(kept):
        return [as_kept(*pair) for pair in zip(now, kept, strict=True)]
    return now


@pytest.fixture
def store(rules, tmp_path):
    return shutil.copy(HERE / STORES[rules], tmp_path)


@pytest.fixture
def home(rules, tmp_path):
    return Home(shutil.copytree(HERE / f"home-{rules}", tmp_path / "home"))


@each_version
def test_every_bundled_game_has_a_kept_record(rules):
    assert set(BUNDLED) <= {kept["replay"]["game"] for kept in SEEN[rules]["records"].values()}


@pytest.mark.parametrize("name", RECORDS)
@pytest.mark.parametrize("command", ["replay", "audit"])
def test_a_record_shows_what_it_showed(name, command):
    kept = RECORDS[name][command]
    assert as_kept(kifu(command, HERE / name, "--json").json, kept) == kept


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_verifies(name):
    report = kifu("verify", HERE / name, "--json").json
    assert report["ok"], report["problem"]
    assert {"chain", "seal"} <= set(report["checked"])
    if "as-seat" not in name:
        assert {"signatures", "seed", "rules"} <= set(report["checked"])


@each_version
@pytest.mark.parametrize("game", BUNDLED)
def test_a_stored_game_resumes_and_ends_and_verifies(game, rules, store, home, tmp_path):
    seen = SEEN[rules]
    (game_id,) = (key for key, kept in seen["store"].items() if kept["game"] == game)
    with running(store) as server, client_of(server, home=home) as client:
        seats = [client.seat(ticket) for ticket in home.tickets(game_id) if ticket.seat >= 0]
        for seat, kept in zip(seats, seen["store"][game_id]["views"], strict=True):
            now = MessageToDict(seat.view(), preserving_proto_field_name=True)
            assert as_kept(now, kept) == kept
        # Defaults end the other games soon, and L5R only at its last turn.
        play_on(seats, choose=Random(1).choice if game == "l5r" else lambda choices: choices[0])
        assert seats[0].view().table.HasField("result")
        (tmp_path / "ended.kifu").write_bytes(seats[0].export())
    trusted = ("--key", f"server={seen['server_key']}", "--receipts", home.receipts_file(game_id))
    report = kifu("verify", tmp_path / "ended.kifu", *trusted, "--json").json
    assert report["ok"], report["problem"]
    assert not report["skipped"]


@pytest.mark.parametrize("rules", [1])
def test_the_stored_lobby_standings_and_invitation_still_work(rules, store):
    seen = SEEN[rules]
    with running(store) as server, client_of(server) as client:
        assert {seen["finished"], *seen["store"]} < {table.game_id for table in client.tables()}
        assert {each.name for each in client.standings()} == {"Honest bot", "Treacherous bot"}
        seat = client.join(seen["invitation"], "Late")
        seat.show_share()
        assert eventually(lambda: seat.view().prompt.choices)


@pytest.mark.parametrize("rules", [2])
def test_a_stored_league_keeps_its_roster_and_its_organiser(store, home):
    with running(store) as server, client_of(server, home=home) as client:
        (membership,) = home.memberships()
        members = client.league(membership).get().members
        assert [member.name for member in members if member.invitation] == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(("rules", "counts"), [(1, {"games": 6}), (2, {"games": 4, "leagues": 1})])
def test_the_store_is_whole_and_can_be_copied(counts, store, tmp_path):
    checked = kifu("store", "check", "--db", store, "--json").json
    assert checked == {"ok": True, "damaged": {}, **counts}
    with open_database(store) as source, open_database(str(tmp_path / "copy.db")) as copy:
        copying.copy(source, copy)
    assert kifu("store", "check", "--db", tmp_path / "copy.db", "--json").json == checked
