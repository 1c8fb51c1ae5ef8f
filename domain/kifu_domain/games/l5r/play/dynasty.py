"""The dynasty phase: buying and discarding the cards in provinces (L5-20, L5-24 to L5-26)."""

from collections.abc import Sequence

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.index import Card
from kifu_domain.games.l5r.moves import PASS, Dismiss, Pass, Recruit
from kifu_domain.games.l5r.play import family, gold, pieces, state_checks, stats, triggers
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task


def is_own_faction(t: Sight, seat: int, card: Card) -> bool:
    own = s.card_of(t, t[s.STRONGHOLD][seat]).faction
    return own == card.faction or own in card.other_factions


def price(t: Sight, seat: int, card: Card, *, for_honor: bool) -> int:
    discounted = not for_honor and card.kind == "personality" and is_own_faction(t, seat, card)
    return gold.price(t, seat, card, stats.rule(t, seat, "faction_discount") if discounted else 0)


def restriction(
    t: Sight, seat: int, card: Card, funds: int, *, for_honor: bool = False
) -> tuple[str, str] | None:
    if card.kind == "event":
        return "An event is not bought: it resolves in your events phase.", "L5-18"
    if for_honor and not is_own_faction(t, seat, card):
        return "Only a personality of your own faction brings its honor.", "L5-26"
    least = card.minimum_honor
    too_low = least is not None and t[s.HONOR][seat] < least
    if too_low and stats.rule(t, seat, "minimum_honor") > 0:
        return f"{card.title} needs a family honor of {least}.", "L5-24"
    return gold.restriction(t, card, price(t, seat, card, for_honor=for_honor), funds)


class OfferProvinces(Task, frozen=True):
    """Asks the active seat what to buy, if it has a face-up province card."""

    def run(self, t: Table) -> None:
        seat = t.value(s.ACTIVE)
        for province in t[s.PROVINCES][seat]:
            if (seat, province) in t[s.FACE_UP]:
                t.ask(seat, WhatToBuy())
                return


class WhatToBuy(Question, frozen=True):
    """One purchase or discard of the dynasty phase. Passing ends the phase."""

    clause, kind, answers = "L5-20", "buy from the provinces", (Pass, Recruit, Dismiss)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        funds = gold.funds(t, seat)
        prices = [
            f"{title} {price(t, seat, card, for_honor=False)}"
            for _, title in family.face_up(t, seat)
            if (card := s.printed(t, title)).kind != "event"
        ]
        costs = f" Costs: {', '.join(prices)}." if prices else ""
        return f"You have {funds} gold.{costs} Buy or discard a card, or pass to end your turn."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        moves: list[Move] = [PASS]
        funds = gold.funds(t, seat)
        for province, title in family.face_up(t, seat):
            card = s.printed(t, title)
            if not restriction(t, seat, card, funds):
                moves.append(Recruit(province, title))
            if card.faction and not restriction(t, seat, card, funds, for_honor=True):
                moves.append(Recruit(province, title, for_honor=True))
            moves.append(Dismiss(province, title))
        return moves

    def why_not(self, t: Sight, seat: int, move: Recruit | Dismiss) -> Refusal | None:
        if isinstance(move, Dismiss) or (move.province, move.card) not in family.face_up(t, seat):
            return Refusal("That card does not lie face up in that province.", "L5-20")
        funds = gold.funds(t, seat)
        cause = restriction(t, seat, s.printed(t, move.card), funds, for_honor=move.for_honor)
        return Refusal(*cause) if cause else None

    def answer(self, t: Table, seat: int, move: Pass | Recruit | Dismiss) -> None:
        if isinstance(move, Dismiss):
            family.dismiss(t, seat, move.province)
            t.then(OfferProvinces())
        elif isinstance(move, Recruit):
            cost = price(t, seat, s.printed(t, move.card), for_honor=move.for_honor)
            gold.charge(t, seat, cost, move.card)
            t.then(Welcome(move.province, move.for_honor), OfferProvinces())


class Welcome(Task, frozen=True):
    """Brings a province's card into play once it is paid for."""

    province: int
    for_honor: bool

    def run(self, t: Table) -> None:
        seat = t.value(s.ACTIVE)
        card = s.printed(t, family.card_in(t, seat, self.province))
        piece = pieces.bring_in(t, seat, card.title)
        family.refill(t, seat, self.province)
        if card.kind == "holding" and stats.rule(t, seat, "holdings_enter_bowed") > 0:
            pieces.bow(t, piece)
        if self.for_honor:
            family.change_honor(t, seat, card.personal_honor, card.title)
        t.then(state_checks.CHECK)
        if card.kind == "personality":
            triggers.announce(t, s.Happening("recruit", seat, piece))
