"""The web server: the same API by Connect and gRPC-Web, to its own origin alone."""

import base64
import http.client
import json
import ssl
import struct
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from google.rpc.error_details_pb2 import ErrorInfo

from kifu import KifuError
from kifu.addresses import Invitation
from kifu.v1 import service_pb2 as api
from kifu_service.server.limits import Limits
from kifu_service.server.web import rpc
from tests.service.server.test_tls import files, issue
from tests.support.command import kifu
from tests.support.programs import needs
from tests.support.proxies import nginx, shipped_configuration
from tests.support.serving import client_of, eventually, free_port, running, seated

WEB = {"web": "127.0.0.1:0"}
CALLS = "/kifu.v1.KifuService/"


@pytest.fixture
def server(tmp_path):
    with running(tmp_path / "web.db", **WEB, limits=Limits(streams_per_seat=1)) as up:
        yield up


@contextmanager
def request(port, path, body=None, secure=False, **headers):
    options = {"context": ssl._create_unverified_context()} if secure else {}
    kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
    with closing(kind("127.0.0.1", port, timeout=20, **options)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, named)
        with connection.getresponse() as response:
            yield response


def call(server, method, message, token=""):
    headers = {"authorization": f"Bearer {token}"} if token else {}
    body, port = json.dumps(message), server.web_port
    with request(port, CALLS + method, body, content_type="application/json", **headers) as answer:
        return json.load(answer)


def reason_of(error):
    return ErrorInfo.FromString(base64.b64decode(error["details"][0]["value"] + "==")).reason


def watching(port, seat, **headers):
    asked = api.WatchRequest(game_id=seat.game_id).SerializeToString()
    headers |= {
        "content_type": "application/grpc-web+proto",
        "authorization": f"Bearer {seat.token}",
    }
    return request(port, CALLS + "Watch", struct.pack(">BI", 0, len(asked)) + asked, **headers)


def next_frame(response):
    is_trailer, size = struct.unpack(">BI", response.read(5))
    data = response.read(size)
    return data.decode() if is_trailer else api.WatchResponse.FromString(data)


def test_connect_json_plays_under_the_same_access_rules(server):
    made = call(server, "CreateTable", {"game": "rising-sun", "seats": 2, "bots": ["random"]})
    joined = call(server, "Join", {"invitation": made["invitations"][0], "name": "Ann"})
    game, token = {"gameId": joined["gameId"]}, joined["token"]
    choice = call(server, "GetView", game, token)["view"]["prompt"]["choices"][0]
    command = {"action": choice["move"], "promptId": choice["promptId"], "idempotencyKey": "k"}
    assert reason_of(call(server, "Act", game | {"command": command})) == "BAD_TOKEN"
    first, again = (call(server, "Act", game | {"command": command}, token) for _ in range(2))
    assert first == again and first["receipt"]["signature"]
    refusal = call(server, "GetView", game | {"viewer": 1}, token)
    assert (refusal["code"], reason_of(refusal)) == ("permission_denied", "FORBIDDEN")
    assert call(server, "GetView", {"gameId": []})["code"] == "invalid_argument"


def test_a_grpc_web_stream_follows_a_game_within_the_limits_that_grpc_has(server, monkeypatch):
    monkeypatch.setattr(rpc, "HEARTBEAT_SECONDS", 0.05)
    with client_of(server) as client:
        _, (red, blue) = seated(client, guest=True)
        with watching(server.web_port, red) as stream:
            assert next_frame(stream).view.viewer == 0
            assert next_frame(stream) == api.WatchResponse()  # a heartbeat
            blue.say("Hello.")
            told = next(frame for _ in range(400) if (frame := next_frame(stream)).updates)
            assert "Hello." in told.updates[0].story[0]
            with pytest.raises(KifuError, match="open streams for a seat"):
                next(red.watch())
        eventually(lambda: not server.registry.actors[red.game_id].subscriptions)


def test_a_stream_is_told_when_the_server_stops(tmp_path):
    with running(tmp_path / "web.db", **WEB) as server, client_of(server) as client:
        opened = watching(server.web_port, seated(client, guest=True)[1][0])
        stream = opened.__enter__()
        assert next_frame(stream).caught_up
    assert "grpc-status: 14" in next_frame(stream)
    opened.__exit__(None, None, None)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:1", "origin": "http://localhost:1"}, 200),
        ({"origin": "https://other.example"}, 403),
        ({"host": "localhost:1", "origin": "http://localhost:2"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "other.example", "origin": "http://other.example"}, 421),
        ({"host": "127.0.0.1.other.example"}, 421),
        ({"host": "["}, 421),
    ],
)
def test_a_foreign_origin_or_host_name_is_refused(server, headers, status):
    for path, body in (("/", None), (CALLS + "GetServer", b"")):
        with request(
            server.web_port, path, body, content_type="application/proto", **headers
        ) as got:
            assert got.status == status


def test_the_app_is_served_under_a_strict_policy_and_no_call_takes_a_query(server):
    with request(server.web_port, "/app.js", accept_encoding="gzip") as script:
        policy, tag = script.headers["content-security-policy"], script.headers["etag"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert script.headers["referrer-policy"] == "no-referrer"
        assert script.headers["content-encoding"] == "gzip"
    with request(server.web_port, "/app.js", if_none_match=tag) as cached:
        assert cached.status == 304
    for path, status in (("/../site.py", 404), (CALLS + "GetServer?encoding=json&message={}", 405)):
        with request(server.web_port, path) as refused:
            assert refused.status == status


def test_invitations_are_links_that_the_terminal_takes_too(server):
    new = ("new", "bluff", "--server", server.local)
    made = kifu(*new, "--json").json
    link = made["seats"][0]["link"]
    assert link == f"http://127.0.0.1:{server.web_port}/#{made['invitations'][0]}"
    assert Invitation.parse(link) == Invitation.parse(made["invitations"][0])
    assert "█" in kifu(*new, "--qr").out


def test_play_web_opens_a_new_table_of_bots(server, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert kifu("play", "bluff", "--bots", 1, "--web", "--server", server.local).code == 0
    with client_of(server) as client:
        assert client.join(opened[0], "Ann").view().table.seats[1].bot


def test_play_web_links_the_browser_to_a_seat_that_is_held_here(server, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    with client_of(server) as client:
        made = client.create_table("bluff", 2)
        assert kifu("join", made.invitations[1], "--name", "Ann").code == 0
        assert kifu("play", made.table.game_id, "--web").code == 0
        assert client.join(opened[0], "Ann").number == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"web": "0.0.0.0:0"}, "needs --tls and --operator-token"),
        (WEB | {"web_url": "https://kifu.example.org"}, "needs https and --operator-token"),
        (WEB | {"web_url": "http://kifu.example.org", "operator_token": "t"}, "needs https"),
        (WEB | {"web_url": "https://kifu.example.org/games"}, "with no path"),
        ({"web_url": "https://kifu.example.org"}, "needs --web"),
    ],
)
def test_serving_beyond_this_machine_needs_tls_and_a_token(tmp_path, settings, words):
    with pytest.raises(KifuError, match=words), running(tmp_path / "web.db", **settings):
        pass


def test_it_serves_https_with_the_servers_certificate(tmp_path):
    with running(tmp_path / "web.db", **WEB, tls=True) as server:
        assert server.web_url.startswith("https://")
        with request(server.web_port, "/", secure=True) as page:
            assert page.status == 200


def test_the_shipped_nginx_sends_the_browsers_of_a_game_to_one_server(tmp_path):
    needs("nginx")
    public = {"web_url": "https://kifu.example.org", "operator_token": "token"}
    own = {"host": "kifu.example.org", "origin": "https://kifu.example.org", "secure": True}
    port = free_port()
    pems = list(files(tmp_path, *issue("kifu.example.org")).values())
    # Each has a store of its own, so a game is found only on the server that made it.
    with (
        running(tmp_path / "a.db", **WEB, **public) as one,
        running(tmp_path / "b.db", **WEB, **public) as other,
    ):
        servers = [
            SimpleNamespace(target=it.local.target, web_port=it.web_port) for it in (one, other)
        ]
        with (
            nginx(shipped_configuration(servers, pems, port)),
            client_of(one, operator_token="token") as client,
        ):

            def is_found(game_id):
                headers = own | {"kifu_game": game_id, "content_type": "application/json"}
                asked = json.dumps({"gameId": game_id})
                with request(port, CALLS + "GetView", asked, **headers) as answer:
                    return answer.status == 200

            by_result = {}
            for _ in range(64):
                _, seats = seated(client, guest=True)
                (result,) = {is_found(seats[0].game_id) for _ in range(6)}
                by_result[result] = seats
                if len(by_result) == 2:
                    break
            assert len(by_result) == 2
            red, blue = by_result[True]
            with (
                request(port, "/", **own) as page,
                watching(port, red, **own, kifu_game=red.game_id) as stream,
            ):
                assert page.status == 200 and next_frame(stream).caught_up
                blue.say("Through the proxy.")
                assert "Through the proxy." in next_frame(stream).updates[0].story[0]
