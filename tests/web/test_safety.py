"""What a browser is sent, what it shows, and what it does when the server lies."""

import json

import pytest
from playwright.sync_api import expect

from kifu.v1.deals_pb2 import Accept, CoinsPaid, Offered, Pay, Said, Say
from kifu.v1.record_pb2 import Part
from kifu.v1.service_pb2 import ActResponse, WatchResponse
from tests.support.serving import client_of, seated
from tests.web.tables import against_python

HOSTILE = "<img src=x onerror=alert(1)><b id=own>"
MOST_BYTES = 250_000

# Keeps a copy of every response's bytes, streams too.
_RECORD_RESPONSES = """{
  const plainFetch = fetch;
  window.received = [];
  window.fetch = async (url, options) => {
    const response = await plainFetch(url, options);
    const kept = { call: url.split("/").at(-1), bytes: [] };
    received.push(kept);
    const reader = response.clone().body.getReader();
    const read = ({ value }) => value && (value.forEach((it) => kept.bytes.push(it)), next());
    const next = () => reader.read().then(read, () => {});
    next();
    return response;
  };
}"""


def frames_of(stream):
    """A Connect stream's frames, each with its flags. Flags of 0 mark a message."""
    while len(stream) >= 5:
        end = 5 + int.from_bytes(stream[1:5])
        yield stream[0], stream[5:end]
        stream = stream[end:]


def test_no_response_holds_the_secret_of_another_seat(client, person):
    made = client.create_table("rising-sun", 3, seed=1)
    bo, cy = (client.join(made.invitations[at], f"Rival {at}") for at in (1, 2))
    ann = person()
    ann.context.add_init_script(_RECORD_RESPONSES)
    ann.join(made.invitations[0], "Ann")
    bo.show_share()
    cy.show_share()
    ann.page.wait_for_selector(".dock")
    bo.say("a whispered plot", to=(2,))
    cy.act(Accept(deal=bo.propose(f'I promise {bo.view().names[2]} "a private pact"').step))
    bo.say("said aloud")
    ann.sees("said aloud")
    ann.tab("More")
    ann.page.get_by_role("link", name="Replay and audit").click()
    ann.page.wait_for_selector(".kb-board")
    ann.field("Whose eyes").select_option("1")
    ann.page.wait_for_selector(".review-board .problem, .kr-stage [role=alert]")

    kept = json.loads(ann.page.evaluate("JSON.stringify(received)"))  # Playwright's way is slow
    received = [(each["call"], bytes(each["bytes"])) for each in kept]
    everything = b"".join(data for _, data in received)
    assert {"Watch", "GetAudit", "GetView"} <= {call for call, _ in received}
    assert b"said aloud" in everything
    for secret in ("whispered plot", "private pact", bo.token, cy.token, made.host_token):
        assert secret.encode() not in everything
    batches = [
        WatchResponse.FromString(data)
        for call, stream in received
        if call == "Watch"
        for flags, data in frames_of(stream)
        if not flags
    ]
    slots = [slot for batch in batches for step in batch.steps for slot in step.parts[2:]]
    assert {slot.WhichOneof("content") for slot in slots} == {"digest"}
    panels = [panel for batch in batches for panel in batch.view.drawing.panels]
    hands = [
        (panel.seat, tile.name)
        for panel in panels
        for row in panel.rows
        if row.title == "hand"
        for tile in row.tiles
    ]
    assert {seat for seat, name in hands if name.isdigit()} == {0}


def test_hostile_names_and_messages_stay_text(client, person):
    ann = person()
    bo = against_python(client, ann, name="<script>alert(1)</script>", rival=HOSTILE)
    bo.say(HOSTILE)
    bo.propose(f'I promise red "{HOSTILE}"')

    def shows_it_as_text(within):
        ann.sees(HOSTILE, within)
        assert ann.page.locator("body :is(img, script, #own)").count() == 0

    shows_it_as_text(".log")
    shows_it_as_text(".notices")
    ann.tab("Deals")
    shows_it_as_text(".pane")
    ann.open("/")
    shows_it_as_text("main")


def test_the_first_load_is_small_and_all_from_its_own_host(server, person):
    ann = person()
    ann.open("/")
    ann.sees("Rising Sun")
    loaded = ann.page.evaluate(
        "['navigation', 'resource'].flatMap((kind) => performance.getEntriesByType(kind))"
        ".map((entry) => [entry.name, entry.transferSize])"
    )
    assert all(name.startswith(server.web_url) for name, _ in loaded)
    assert 50_000 < sum(size for _, size in loaded) < MOST_BYTES


@pytest.fixture(scope="module")
def ended_game(server):
    with client_of(server) as client:
        made, (red, blue) = seated(client, "rising-sun", seed=1)
        red.say("I will help you")
        red.act(Pay(to=1, coins=1))
        offer = red.preview_deal(f"public: I pay {red.view().names[1]} 2").offer
        blue.act(Accept(deal=red.act(offer).step))
        blue.resign()
    return made.table.game_id


def altered(kind, change):
    """A lie that changes each public action or fact of one kind."""

    def tell(batch):
        for step in batch.steps:
            part = Part.FromString(step.parts[0].part)
            for packed in (part.command.action, *(told.fact for told in part.facts)):
                if packed.Unpack(message := kind()):
                    change(message)
                    packed.Pack(message)
                    step.parts[0].part = part.SerializeToString()

    return tell


LIES = {
    "tells of talk otherwise": altered(Said, lambda said: setattr(said, "text", "I quit")),
    "tells of a payment otherwise": altered(CoinsPaid, lambda paid: setattr(paid, "coins", 4)),
    "tells of an offer otherwise": altered(Offered, lambda it: setattr(it.terms[0], "coins", 4)),
    "does not fit the chain": lambda batch: setattr(batch.steps[2].parts[-1], "digest", bytes(32)),
    "was told otherwise than": lambda batch: batch.updates[5].ClearField("facts"),
    "is not what seat 0 signed": lambda batch: [
        altered(kind, lambda it: setattr(it, "text", "I quit"))(batch) for kind in (Say, Said)
    ],
}


def test_each_lie_of_a_server_raises_an_alert_that_lasts(ended_game, person):
    ann, lie = person(), None

    def answer_falsely(route):
        response, body = route.fetch(), b""
        for flags, data in frames_of(response.body()):
            if not flags and (batch := WatchResponse.FromString(data)).steps:
                lie(batch)
                data = batch.SerializeToString()
            body += bytes([flags]) + len(data).to_bytes(4) + data
        route.fulfill(body=body, content_type=response.headers["content-type"])

    ann.open(f"/game/{ended_game}")
    ann.trusts_the_game()
    ann.page.route("**/Watch", answer_falsely)
    for alert, lie in LIES.items():  # noqa: B007
        ann.open("/keys")
        expect(ann.field("A backup's file")).to_be_attached()  # so the game is opened anew
        ann.page.evaluate("localStorage.clear()")
        ann.open(f"/game/{ended_game}")
        expect(ann.page.locator(".tampered")).to_contain_text(alert)
    ann.page.unroute_all(behavior="ignoreErrors")
    ann.page.reload()
    ann.sees(alert, ".tampered")


def test_a_false_receipt_raises_an_alert(client, person):
    ann = person()
    against_python(client, ann)

    def answer_falsely(route):
        response = route.fetch()
        answer = ActResponse.FromString(response.body())
        answer.receipt.signature = bytes(64)
        route.fulfill(response=response, body=answer.SerializeToString())

    ann.page.route("**/Act", answer_falsely)
    ann.say("hello")
    ann.sees("a receipt that is not valid", ".tampered")
