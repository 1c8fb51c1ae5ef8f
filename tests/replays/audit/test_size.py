import json
from functools import cache

import pytest

from kifu.audit_pages import add_page
from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.games.rising_sun.moves import Fight
from kifu_domain.kit import ALL_SEEING
from kifu_replays.audit import audit
from kifu_replays.audit.pages import pages
from kifu_replays.audit.text import lines
from kifu_replays.render.page import page_of
from kifu_service.cli.output import as_dict
from tests.replays.audit.battles import BLUE, RED, Battle

TEXTS = {"short": "ok", "long": "word " * 99, "han": "宽" * 490, "escaped": '"\x1b<' * 160}


def talkative(text, messages, to=()):
    """Twenty deals that stay open through all the talk, and are then broken by one move."""
    game = Battle()
    game.made = [game.deal(RED, "blue withdraws", BLUE) for _ in range(20)]
    for number in range(messages):
        game.act(RED, deals.Say(f"{number} {text}", to))
    game.act(BLUE, Fight())
    game.act(RED, Fight())
    return game


def sizes(record, viewer):
    """The bytes of each form of a record's audit."""
    report = audit(record)
    page = page_of(record, viewer, 0)
    texts = {
        "json": json.dumps(as_dict(report), indent=2),
        "text": "\n".join(lines(report)),
        "page": page[page.index('<section id="audit">') : page.index("</main>")],
    }
    return {"message": report.ByteSize()} | {form: len(t.encode()) for form, t in texts.items()}


@cache
def long_game():
    return talkative(TEXTS["long"], 150, (BLUE,))


def talk_of(deal):
    return [entry.step for entry in deal.timeline if entry.kind == "talk"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(("to", "viewer"), [((), ALL_SEEING), ((BLUE,), BLUE)])
def test_every_form_of_an_audit_is_under_twice_its_records_size(text, to, viewer):
    record = talkative(TEXTS[text], 150, to).record(viewer)
    assert max(sizes(record, viewer).values()) < 2 * len(record.encode())


def test_talk_too_long_to_repeat_is_given_once_and_each_deal_says_what_it_lacks():
    game = long_game()
    report = audit(game.record())
    steps = [step for deal in report.deals for step in talk_of(deal)]
    assert len(steps) == len(set(steps)) == 150
    assert {len(talk_of(deal)) + deal.talk_left_out for deal in report.deals} == {150}
    assert f"kifu audit FILE --deal {game.made[5]}," in " ".join(" ".join(lines(report)).split())
    (alone,) = audit(game.record(), deal=game.made[5]).deals
    assert (talk_of(alone), alone.talk_left_out) == (sorted(steps), 0)


def test_every_breach_keeps_its_evidence_when_the_debtors_table_is_left_out():
    found = [deal.terms[0].evidence for deal in audit(long_game().record()).deals]
    assert {(each.instead, each.sighting.seat) for each in found} == {
        ("It could have chosen: Withdraw.", BLUE)
    }
    assert found[0].sighting.HasField("view") and not found[-1].sighting.HasField("view")


@pytest.mark.parametrize("most", [1, 30_000, 10**9])
def test_pages_keep_to_their_size_and_add_up_to_the_audit(most):
    report, joined = audit(long_game().record()), Audit()
    for page in pages(report, most):
        assert most == 1 or page.ByteSize() <= most
        add_page(joined, page)
    assert joined == report
