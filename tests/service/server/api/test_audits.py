import grpc
import pytest

from kifu.client import witness
from kifu.client.transport import error_of
from kifu.v1 import deals_pb2, seating_pb2
from kifu.v1 import service_pb2 as api
from kifu_service.server.api import audits
from tests.support.serving import bearer, client_of, running

PAGE = 16 << 10


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("audits") / "games.db") as up:
        yield up


@pytest.fixture
def table(server):
    """Red and the arbiter, at a table with a private deal and much private talk."""
    with client_of(server) as client:
        made = client.create_table("rising-sun", 3, arbiter=True)
        arbiter = client.join(made.arbiter_invitation, "Judge")
        red, blue, _ = (
            client.join(each, clan, bring=clan, guest=True)
            for each, clan in zip(made.invitations, ("red", "blue", "green"), strict=True)
        )
        blue.act(deals_pb2.Accept(deal=red.propose("blue will not attack me this game").step))
        for number in range(70):
            red.say(f"{number} {'secret ' * 68}", (1,))
        yield red, arbiter


def ask(stub, seat, token=None, **fields):
    request = api.GetAuditRequest(game_id=seat.game_id, **fields)
    return stub.GetAudit(request, metadata=bearer(seat.token if token is None else token))


def test_a_request_with_no_page_size_gets_it_whole_and_the_client_joins_the_pages(
    table, stub, monkeypatch
):
    red, _ = table
    whole = ask(stub, red)
    assert not whole.next_page_token and whole.ByteSize() > 2 * PAGE
    monkeypatch.setattr(witness, "AUDIT_PAGE_BYTES", PAGE)
    assert red.audit() == whole.audit


@pytest.mark.parametrize("remembered", [True, False])
def test_pages_are_of_the_game_as_the_first_found_it(table, stub, monkeypatch, remembered):
    red, _ = table
    if not remembered:
        monkeypatch.setattr(audits.AuditPager, "_keep", lambda *_: None)
    pages = [ask(stub, red, page_bytes=PAGE)]
    while token := pages[-1].next_page_token:
        red.say("to blue: later")
        pages.append(ask(stub, red, page_bytes=PAGE, page_token=token))
    entries = [entry for page in pages for deal in page.audit.deals for entry in deal.timeline]
    talk = [entry.text.split('"')[1].split()[0] for entry in entries if entry.kind == "talk"]
    assert talk == [str(number) for number in range(70)]
    assert len(pages) > 2 and max(page.audit.ByteSize() for page in pages) <= PAGE


def test_a_page_token_opens_nothing_to_another_caller(table, stub, server):
    red, _ = table
    token = ask(stub, red, page_bytes=PAGE).next_page_token
    for page_token, reason in ((token, "STALE_PAGE"), ("x", "INVALID"), ("9" + token, "INVALID")):
        with pytest.raises(grpc.RpcError) as caught:
            ask(stub, red, token="", page_bytes=PAGE, page_token=page_token)
        assert error_of(caught.value, server.local).reason == reason


def test_the_client_starts_again_if_the_record_opens_between_pages(table, stub, monkeypatch):
    red, arbiter = table
    add_page, aborted = witness.add_page, []

    def abort_once(audit, page):
        if not aborted:
            aborted.append(arbiter.act(seating_pb2.Abort()))
        add_page(audit, page)

    monkeypatch.setattr(witness, "AUDIT_PAGE_BYTES", PAGE)
    monkeypatch.setattr(witness, "add_page", abort_once)
    assert red.audit() == ask(stub, red).audit
