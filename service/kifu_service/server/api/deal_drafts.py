"""PreviewDeal and ListDealTerms: help with writing an offer, from the caller's own sight."""

from kifu.v1 import service_pb2 as api
from kifu_domain import deals
from kifu_domain.deals.term_forms import Choice, TermForm, condition_forms, term_forms
from kifu_domain.kit import Refusal
from kifu_service.server.access import Caller, access_of
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame


def preview_deal(
    game: LoadedGame, caller: Caller, request: api.PreviewDealRequest
) -> api.PreviewDealResponse:
    seat = _seat_of(game, caller)
    t = game.table.seen_by(seat)
    try:
        offer, audience, warnings = deals.preview_deal(t, seat, request.text, request.counters)
    except Refusal as refusal:
        fault = api.DealFault(message=refusal.message, clause=refusal.clause, end=len(request.text))
        if isinstance(refusal, deals.Misread):
            fault.start, fault.end = min(refusal.start, fault.end), min(refusal.end, fault.end)
            fault.understood.extend(refusal.understood)
        return api.PreviewDealResponse(fault=fault)
    return api.PreviewDealResponse(
        offer=game.codec.message(offer),
        term_texts=[deals.describe(t, term) for term in offer.terms],
        text=deals.describe_all(t, offer.terms),
        audience=audience,
        warnings=warnings,
    )


def list_deal_terms(game: LoadedGame, caller: Caller, counters: int) -> api.ListDealTermsResponse:
    seat = _seat_of(game, caller)
    t = game.table.seen_by(seat)
    places: dict[Choice, int] = {}

    def message(form: TermForm) -> api.TermForm:
        choices = [places.setdefault(choice, len(places)) for choice in form.choices]
        return api.TermForm(seat=form.seat, label=form.label, choices=choices, is_move=form.is_move)

    response = api.ListDealTermsResponse(
        terms=[message(form) for form in term_forms(t, seat, counters)],
        conditions=[message(form) for form in condition_forms(t)],
        opening_text=deals.counter_text(t, seat, counters) if counters else "",
    )
    for name, options in places:
        listed = [api.TermOption(label=label, text=text) for label, text in options]
        response.choices.add(name=name, options=listed)
    return response


def _seat_of(game: LoadedGame, caller: Caller) -> int:
    seat = access_of(game, caller).viewer
    if seat < 0:
        raise ApiError("FORBIDDEN", "Only a seat can make a deal.", "D-2")
    return seat
