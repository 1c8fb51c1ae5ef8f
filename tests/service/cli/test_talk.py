import pytest

from kifu import Refused
from kifu.errors import KifuError
from kifu.home import Home
from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_service.server.api import service
from tests.support.command import kifu
from tests.support.serving import client_of, running


@pytest.fixture
def seats(tmp_path, monkeypatch):
    """Ann and Bo share this user's data folder. Another Bo plays from elsewhere."""
    monkeypatch.setenv("KIFU_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    with (
        running(tmp_path / "server.db") as server,
        client_of(server, home=Home()) as here,
        client_of(server) as elsewhere,
    ):
        made = here.create_table("rising-sun", 4)
        players = [(here, "Ann", "red"), (here, "Bo", "blue")]
        players += [(elsewhere, "Bo", "green"), (elsewhere, "Cy", "yellow")]
        yield [
            client.join(invitation, name, bring=clan)
            for invitation, (client, name, clan) in zip(made.invitations, players, strict=True)
        ]


def hears(seat, words):
    return words.encode() in seat.export()


@pytest.mark.parametrize("address", ["to yellow: ", "@Cy ", "/w yellow ", "/msg cy ", "Cy: "])
def test_the_command_and_the_client_whisper(seats, address):
    ann, bo, _, cy = seats
    ran = kifu("seat", "say", ann.game_id, f"{address}at dawn", "--seat", "ann")
    assert 'Red says to Yellow: "at dawn"' in ran.out
    assert "When the game ends, every seat can read it." in ran.out
    ann.say(f"{address}at dusk")
    for words in ("at dawn", "at dusk"):
        assert hears(cy, words) and not hears(bo, words)
    assert not hears(cy, address)


def test_a_misspelt_or_shared_name_is_refused_and_nothing_is_stored(seats):
    ann, before = seats[0], seats[0].view().step
    for line, cause in (("yelow: x", "Did you mean yellow?"), ("@bo x", "say Blue or Green")):
        ran = kifu("seat", "say", ann.game_id, line, "--seat", "red")
        assert (ran.code, cause in ran.err) == (2, True)
        with pytest.raises(Refused, match=cause):
            ann.say(line)
    assert "say Blue or Green" in kifu("seat", "say", ann.game_id, "x", "--seat", "Bo").err
    assert ann.view().step == before


def test_the_client_signs_no_reading_that_changes_the_words(seats, monkeypatch):
    altered = api.PreviewTalkResponse(say=deals_pb2.Say(text="pay you"))
    monkeypatch.setattr(service, "preview_talk", lambda *_: altered)
    for line in ("I will not pay you", "pay you nothing", "hello"):
        with pytest.raises(KifuError, match="not what was typed"):
            seats[0].say(line)


def test_seats_are_taken_by_their_players_names_and_shown_with_them(seats):
    for seat in seats:
        seat.show_share()
    game_id = seats[0].game_id
    seats[0].say("hello")
    assert "as seat 0 saw" in kifu("export", game_id, "--as", "Ann").out
    shown = kifu("replay", game_id, "--as", "ann").out
    assert 'Playing: Red ("Ann"), Blue ("Bo"), Green ("Bo") and Yellow ("Cy").' in shown
    assert 'Red ("Ann") says to the table' in shown
    assert "Yellow (Cy)" in shown
    assert kifu("seat", "hand-over", game_id, "--seat", "Blue").code == 0
    assert "do not hold seat 3" in kifu("watch", game_id, "--seat", "Cy").err
