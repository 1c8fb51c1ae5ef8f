"""Previewing a deal and listing its terms, through the client and the command."""

import pytest

from tests.service.cli.test_talk import seats as joined  # noqa: F401
from tests.support.command import kifu


@pytest.fixture
def seats(joined):  # noqa: F811
    for seat in joined:
        seat.show_share()
    return joined


def test_a_preview_stores_nothing_and_its_offer_can_be_signed(seats):
    ann, bo = seats[:2]
    before = ann.view().step
    preview = ann.preview_deal("I pay blue 99; blue keeps peace with me")
    assert preview.term_texts[0] == "Red pays Blue 99 coins now"
    assert preview.audience == "To Blue, in private"
    assert "99 coins, but Red has" in preview.warnings[0]
    assert ann.view().step == before
    offer = ann.act(preview.offer).step
    assert bo.view().dealings.offers[0].text == preview.text
    opening = bo.deal_terms(offer).opening_text
    assert opening.startswith("Red pays me 99 coins; I promise Red to keep peace with Red")
    assert bo.preview_deal(opening, offer).offer.terms == preview.offer.terms
    assert "no open offer" in seats[2].preview_deal(opening, offer).fault.message


def test_a_fault_has_its_place(seats):
    text = "I pay blue 2; blue withdarws"
    preview = seats[0].preview_deal(text)
    assert text[preview.fault.start : preview.fault.end] == "withdarws"
    assert not preview.HasField("offer")


def test_a_client_that_knows_no_game_builds_a_term(seats):
    listed = seats[0].deal_terms()

    def text_of(form):
        return "".join(listed.choices[at].options[-1].text for at in form.choices)

    for form in listed.terms[:12]:
        preview = seats[0].preview_deal(f"{text_of(form)} if {text_of(listed.conditions[0])}")
        assert preview.offer.terms[0].debtor == form.seat, preview.fault


def test_the_command_previews_offers_and_counters(seats):
    game, before = seats[0].game_id, seats[0].view().step
    ran = kifu("seat", "offer", game, "truce with Cy; I pay her 99", "--seat", "red", "--preview")
    assert "Yellow promises Red to keep the peace with Red" in ran.out
    assert "Warning: Term 3 is for 99 coins" in ran.out
    ran = kifu("seat", "offer", game, "blue withdarws", "--seat", "red", "--preview")
    assert (ran.code, "Did you mean withdraw" in ran.err) == (2, True)
    assert seats[0].view().step == before
    assert "Warning: Term 1" in kifu("seat", "offer", game, "I pay blue 99", "--seat", "red").out
    ran = kifu(
        "seat", "offer", game, "you pay me 1", "--seat", "blue", "--counter", str(before + 1)
    )
    assert f"in place of offer {before + 1}" in ran.out
