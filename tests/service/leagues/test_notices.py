"""Notices, sent to servers of the tests' own on loopback."""

import json
import re
import socket
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller

from kifu import Refused
from kifu.v1 import deals_pb2
from kifu_domain.kit import Refusal
from kifu_service.server.limits import Limits
from kifu_service.server.notices.destinations import AllowedDestinations
from kifu_service.storage import open_database
from kifu_service.storage.outbox import MOST_TRIES, Notice, Outbox
from tests.service.leagues.playing import founded, sit, tables_of
from tests.support.serving import client_of, eventually, free_port, running


@contextmanager
def webhooks():
    """A port, and the messages taken on each path. /flaky fails once, and /moved redirects."""
    taken, failed = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status = 307 if self.path == "/moved" else 200
            if self.path == "/flaky" and not failed:
                status = 500
                failed.append(body)
            if status == 200:
                taken.append((self.path, body["message"]))
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server.server_port, lambda path: "\n".join(m for p, m in taken if p == path)
        finally:
            server.shutdown()


@contextmanager
def mailbox():
    mail = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):
            message = message_from_bytes(envelope.content, policy=policy.default)
            mail.append(message.get_body(("plain",)).get_content())
            return "250 OK"

    port = free_port()
    controller = Controller(
        Handler(), "127.0.0.1", port, server_hostname="localhost", ready_timeout=30
    )
    controller.start()
    try:
        yield port, mail
    finally:
        controller.stop()


def test_notices_go_out_once_with_no_secret(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with webhooks() as (http, got), mailbox() as (smtp, mail):
        allowed = [f"json://127.0.0.1:{http}", f"mailto://127.0.0.1:{smtp}"]
        with (
            running(tmp_path / "db", notify=allowed, limits=Limits(notice_seconds=1)) as server,
            client_of(server) as client,
        ):
            league, members = founded(client, "Told", ("Ann", "Bo", "Cy"))
            league.start_season("rising-sun", rounds=1)
            (table,) = tables_of(league, 1)
            seats, hook = sit(members, table), f"json://me:hunter2@127.0.0.1:{http}"
            while not seats[0].view().round:
                asked = seats[seats[0].view().waiting[0].seat]
                asked.act(asked.view().prompt.choices[0])
            names = seats[0].view().names
            seats[0].propose(f"I pay {names[1]} 1")
            seats[2].propose(f"public: I pay {names[0]} 1")
            seats[2].act(deals_pb2.Dispute(text="Unfair", step=1))
            with pytest.raises(Refused, match="organiser"):
                members["Ann"].set_destination(f"{hook}/own", "Ann")
            league.set_destination(f"{hook}/flaky")
            league.set_destination(f"{hook}/judge", "organiser")
            league.set_destination(f"{hook}/moved", table.members[0])
            league.set_destination(
                f"mailto://127.0.0.1:{smtp}?from=kifu@example.org&to=bo@example.org",
                table.members[1],
            )
            eventually(lambda: "dispute" in got("/flaky") and "dispute" in "".join(mail))
            eventually(lambda: any(each.waiting for each in league.get().destinations))
            eventually(lambda: "dispute" in got("/judge"))
            listed = str(league.get())
        shared, own = got("/flaky"), "".join(mail)
    assert shared.count("offer") == shared.count("has raised dispute") == 1
    assert f"{table.members[2]} has made a public offer" in shared and "is to move by" in shared
    assert len(mail) == own.count("an offer awaits") == 1
    assert not re.search(r"\bpays?\b", shared + own) and "nearly up" not in shared + own
    assert not got("/elsewhere")
    logged = capsys.readouterr().err
    assert "notice failed" in logged and "hunter2" not in logged + listed


def test_a_near_deadline_is_told(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with webhooks() as (port, got):
        settings = {"notify": [f"json://127.0.0.1:{port}"], "limits": Limits(notice_seconds=1)}
        with running(tmp_path / "db", **settings) as server, client_of(server) as client:
            league, _ = founded(client, "Soon", ("Ann", "Bo"))
            league.set_destination(f"json://127.0.0.1:{port}/ann", "Ann")
            league.start_season("bluff", rounds=1, seating_seconds=4000)
            outbox = Outbox(server.registry.database)
            eventually(lambda: "you are to sit down" in got("/ann"))
            assert "nearly up" not in got("/ann")
            started_ms = league.get().seasons[0].rounds[0].started_ms
            later = "kifu_service.server.notices.sender.now_ms"
            assert not outbox.due(started_ms + 2_900_000)
            monkeypatch.setattr(later, lambda: started_ms + 3_100_000)
            eventually(lambda: "time is nearly up for you to sit down" in got("/ann"))


def test_a_notice_is_claimed_once_tried_again_and_given_up(database):
    with open_database(database) as store:
        outbox, other = Outbox(store), Outbox(store)
        outbox.set_destination("league", "Ann", "json://127.0.0.1")

        def hold(*subjects):
            with store.transaction(commit=True) as sql:
                outbox.replace(sql, "league", "game", [Notice("Ann", s, s, 1) for s in subjects], 9)

        hold("stale", "turn")
        hold("offer", "turn")
        assert outbox.claim("league", "Ann", 9, "early") is None
        batch = outbox.claim("league", "Ann", 10, "first")
        assert batch.texts == ["offer", "turn"] and not other.claim("league", "Ann", 10, "second")
        outbox.settle(batch, None)
        hold("offer", "turn", "dispute")
        for attempt in range(MOST_TRIES):
            batch = other.claim("league", "Ann", 10, str(attempt))
            assert batch.texts == ["dispute"]
            other.settle(batch, 10)
        assert not outbox.due(99) and outbox.destinations("league")[0].failed == 1


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        ("jsons://127.0.0.1:1/hunter2", "that scheme"),
        ("json://hunter2@other.invalid:1/", "that host"),
        ("json://127.0.0.1:2/hunter2", "that host"),
        ("json://127.0.0.1:1@other.invalid/hunter2", "that host"),
        ("mailto://me:hunter2@mail.invalid?smtp=other.invalid&from=a@example.org", "that host"),
        ("ntfy://topics.invalid/hunter2?mode=cloud", "that host"),
        ("json://127.0.0.1:1/hunter2?redirect=yes", 'parameter "redirect"'),
        ("ntfy://topics.invalid/hunter2?attach=x", 'parameter "attach"'),
        ("json://", "not a whole"),
    ],
)
def test_a_destination_is_refused_without_being_contacted_or_quoted(url, problem, monkeypatch):
    rules = ["json://127.0.0.1:1", "mailto://mail.invalid", "ntfy://topics.invalid"]
    allowed, contacted = AllowedDestinations(rules), []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *to, **_: contacted.append(to))
    monkeypatch.setattr(socket.socket, "connect", lambda _, to: contacted.append(to))
    with pytest.raises(Refusal, match=problem) as refused:
        allowed.service_for(url)
    assert "hunter2" not in str(refused.value) and not contacted
    with pytest.raises(Refusal, match="sends no notices"):
        AllowedDestinations().service_for(url)
