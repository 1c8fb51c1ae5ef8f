"""A smoke test in Firefox, which is driven by WebDriver BiDi."""

import json
import os
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from kifu.addresses import web_link
from kifu.v1.record_pb2 import ACTOR_SEAT
from tests.support.programs import needs
from tests.support.serving import eventually
from tests.web.people import PLAY
from tests.web.tables import updates_of

FIREFOX = "firefox-esr"
PREFERENCES = 'user_pref("network.dns.disabled", true);\n'  # so that it reaches no other host


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._context}
        done = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert done["type"] == "success", done
        return done["result"].get("value")

    def find(self, selector):
        element = f"document.querySelector({selector!r})"
        eventually(lambda: self.evaluate(f"{element} !== null"))
        return element


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text(PREFERENCES)
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            with connect(f"{address}/session", proxy=None, open_timeout=60) as socket:
                yield Tab(socket)
        finally:
            process.kill()


def test_firefox_joins_plays_and_checks(server, client, tmp_path):
    needs(FIREFOX)
    made = client.create_table("rising-sun", 2, bots=["smart"], seed=1)
    with firefox(tmp_path) as tab:
        tab.open(web_link(server.web_url, made.invitations[0]))
        tab.evaluate(f"{tab.find('[name=name]')}.value = 'Ann'")
        tab.evaluate(f"{tab.find('[type=submit]')}.click()")
        tab.evaluate(f"({PLAY})([3, 1])")
        tab.find(".dock.asked")
        tab.evaluate(f"{tab.find('.tabs [data-tab=More]')}.click()")
        tab.find("[data-checked=true]")
        assert tab.evaluate("document.querySelectorAll('.tampered, .toast').length") == 0

    updates = updates_of(client.spectate(made.table.game_id))
    assert sum(each.by == ACTOR_SEAT for each in updates) == 5  # a join, a share and three moves
