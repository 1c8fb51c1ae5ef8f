"""Previewing a deal and listing its terms, through the client and the command."""

from tests.service.cli.test_talk import seats  # noqa: F401


def test_a_preview_stores_nothing_and_its_offer_can_be_signed(seats):  # noqa: F811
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


def test_a_fault_has_its_place(seats):  # noqa: F811
    text = "I pay blue 2; blue withdarws"
    preview = seats[0].preview_deal(text)
    assert text[preview.fault.start : preview.fault.end] == "withdarws"
    assert not preview.HasField("offer")


def test_a_client_that_knows_no_game_builds_a_term(seats):  # noqa: F811
    listed = seats[0].deal_terms()

    def text_of(form):
        return "".join(listed.choices[at].options[-1].text for at in form.choices)

    for form in listed.terms[:12]:
        preview = seats[0].preview_deal(f"{text_of(form)} if {text_of(listed.conditions[0])}")
        assert preview.offer.terms[0].debtor == form.seat, preview.fault
