"""What a release stored still opens. The files here are never made again."""

import json
import shutil
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict

from kifu import Home
from kifu_catalog import games
from kifu_service.storage import copying, open_database
from tests.support.command import kifu
from tests.support.serving import client_of, eventually, play_on, running

HERE = Path(__file__).parent
SEEN = json.loads((HERE / "seen-1.json").read_text())
MID_PLAY = {kept["game"]: game_id for game_id, kept in SEEN["store"].items()}


def as_kept(now, kept):
    """`now` without the fields that were added after `kept` was seen."""
    if isinstance(now, dict) and isinstance(kept, dict):
        return {field: as_kept(now.get(field), value) for field, value in kept.items()}
    if isinstance(now, list) and isinstance(kept, list) and len(now) == len(kept):
        return [as_kept(*pair) for pair in zip(now, kept, strict=True)]
    return now


@pytest.fixture
def store(tmp_path):
    return shutil.copy(HERE / "store-1.db", tmp_path)


@pytest.fixture
def home(tmp_path):
    return Home(shutil.copytree(HERE / "home-1", tmp_path / "home"))


def test_every_bundled_game_is_kept():
    bundled = set(games.names()) - {"bluff"}
    assert bundled <= {kept["replay"]["game"] for kept in SEEN["records"].values()}
    assert bundled <= set(MID_PLAY)


@pytest.mark.parametrize("name", SEEN["records"])
@pytest.mark.parametrize("command", ["replay", "audit"])
def test_a_record_shows_what_it_showed(name, command):
    kept = SEEN["records"][name][command]
    assert as_kept(kifu(command, HERE / name, "--json").json, kept) == kept


@pytest.mark.parametrize("name", SEEN["records"])
def test_a_record_verifies(name):
    report = kifu("verify", HERE / name, "--json").json
    assert report["ok"], report["problem"]
    assert {"chain", "seal"} <= set(report["checked"])
    if "as-seat" not in name:
        assert {"signatures", "seed", "rules"} <= set(report["checked"])


@pytest.mark.parametrize("game", MID_PLAY)
def test_a_stored_game_resumes_where_it_stood_and_ends_and_verifies(game, store, home, tmp_path):
    game_id = MID_PLAY[game]
    with running(store) as server, client_of(server, home=home) as client:
        seats = [client.seat(ticket) for ticket in home.tickets(game_id) if ticket.seat >= 0]
        for seat, kept in zip(seats, SEEN["store"][game_id]["views"], strict=True):
            now = MessageToDict(seat.view(), preserving_proto_field_name=True)
            assert as_kept(now, kept) == kept
        play_on(seats, choose=lambda choices: choices[0])
        assert seats[0].view().table.HasField("result")
        (tmp_path / "ended.kifu").write_bytes(seats[0].export())
    trusted = ("--key", f"server={SEEN['server_key']}", "--receipts", home.receipts_file(game_id))
    report = kifu("verify", tmp_path / "ended.kifu", *trusted, "--json").json
    assert report["ok"], report["problem"]
    assert not report["skipped"]


def test_the_stored_lobby_standings_and_invitation_still_work(store):
    with running(store) as server, client_of(server) as client:
        assert {SEEN["finished"], *SEEN["store"]} < {table.game_id for table in client.tables()}
        assert {each.name for each in client.standings()} == {"Honest bot", "Treacherous bot"}
        seat = client.join(SEEN["invitation"], "Late")
        seat.show_share()
        assert eventually(lambda: seat.view().prompt.choices)


def test_the_store_is_whole_and_can_be_copied(store, tmp_path):
    checked = kifu("store", "check", "--db", store, "--json").json
    assert checked == {"ok": True, "games": 6, "damaged": {}}
    with open_database(store) as source, open_database(str(tmp_path / "copy.db")) as copy:
        copying.copy(source, copy)
    assert kifu("store", "check", "--db", tmp_path / "copy.db", "--json").json == checked
