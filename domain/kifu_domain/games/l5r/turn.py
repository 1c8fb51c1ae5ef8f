"""Setting up, and the phases of a turn (L5-6 to L5-9, L5-16 to L5-21)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.l5r import (
    attack,
    deck_lists,
    dynasty,
    effects,
    facts,
    family,
    figures,
    pieces,
    priority,
    reactions,
    reckoning,
)
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.decks import Deck
from kifu_domain.games.l5r.moves import Shed
from kifu_domain.games.l5r.wording import FACTIONS
from kifu_domain.kit import BROUGHT, ROUND, Move, Question, Selection, Sight, Table, Task, counted


def _deck_of(t: Table, seat: int) -> Deck:
    """What a seat brought, or else a ready-made deck by lot."""
    brought = t[BROUGHT][seat]
    if isinstance(brought, Deck):
        return brought
    decks = list(deck_lists.ready_made(t.content).values())
    return decks[t.roll(len(decks))]


def set_up(t: Table) -> None:
    for seat in t.seats:
        deck = _deck_of(t, seat)
        t.set(s.STRONGHOLD, seat, pieces.enter(t, seat, deck.stronghold))
        stronghold = s.printed(t, deck.stronghold)
        t.set(s.HONOR, seat, stronghold.honor)
        faction = FACTIONS[str(stronghold.faction)]
        t.tell(facts.FamilyFounded(seat, stronghold.title, faction, stronghold.honor))
        t.fill(s.DYNASTY_DECK, seat, t.shuffled(deck.pile(t.content, "dynasty")))
        t.fill(s.FATE_DECK, seat, t.shuffled(deck.pile(t.content, "fate")))
    for seat in t.seats:
        t.fill(s.PROVINCES, seat, range(1, max(1, figures.rule(t, seat, "provinces")) + 1))
        for province in t[s.PROVINCES][seat]:
            family.refill(t, seat, province)
        family.draw(t, seat, figures.rule(t, seat, "starting_hand"))
    best = max(t[s.HONOR].values())
    equals = [seat for seat in t.seats if t[s.HONOR][seat] == best]
    first = equals[t.roll(len(equals))]
    t.put(s.FIRST, first)
    t.then(BeginTurn(first))


class BeginTurn(Task, frozen=True):
    seat: int

    def run(self, t: Table) -> None:
        seat, order = self.seat, t.around(t.value(s.FIRST))
        if not t.value(ROUND) or order.index(seat) <= order.index(t.value(s.ACTIVE)):
            if t.value(ROUND):
                deals.close_scope(t, "round")
            t.add(ROUND, None, 1)
            deals.open_scope(t, "round")
        t.add(s.TURN, None, 1)
        t.put(s.ACTIVE, seat)
        t.put(s.TURN_PHASE, "straighten")
        deals.open_scope(t, "turn")
        t.tell(facts.TurnBegan(t.value(s.TURN), seat))
        if can_win_by_honor(t, seat) and t[s.HONOR][seat] >= figures.rule(t, seat, "honor_to_win"):
            t.finish({seat: 0}, "honor", "L5-11")
            return
        for piece in s.controlled(t, seat):
            t.drop(s.BOWED, piece)
        t.then(reckoning.RECKON)
        reactions.announce(t, s.Happening("turn_start", seat))
        t.then(BeginPhase("events"))


def can_win_by_honor(t: Sight, seat: int) -> bool:
    return figures.rule(t, seat, "honor_victory") > 0 and not t.resigned(seat)


class BeginPhase(Task, frozen=True):
    """The turn of a seat that is out ends at once."""

    phase: s.TurnPhase

    def run(self, t: Table) -> None:
        seat = t.value(s.ACTIVE)
        if seat in t[s.OUT]:
            t.then(EndTurn())
            return
        t.put(s.TURN_PHASE, self.phase)
        match self.phase:
            case "events":
                family.turn_up(t, seat)
                for province, title in family.face_up(t, seat):
                    if s.printed(t, title).kind == "event":
                        t.then(Occur(province))
                t.then(BeginPhase("actions"))
            case "actions":
                t.then(priority.Priority(s.living(t, seat)), BeginPhase("attack"))
            case "attack":
                t.ask(seat, attack.WhetherToAttack())
                t.then(BeginPhase("dynasty"))
            case "dynasty":
                t.then(dynasty.OfferProvinces(), BeginPhase("end"))
            case "end":
                family.draw(t, seat, figures.rule(t, seat, "end_draw"))
                limit = t.option(s.HAND_LIMIT)
                if limit is not None and t.size(s.HAND, seat) > limit:
                    t.ask(seat, WhatToShed(t.size(s.HAND, seat) - limit))
                t.then(EndTurn())


class Occur(Task, frozen=True):
    """A province's event resolves, unless an earlier one has swept it away (L5-18)."""

    province: int

    def run(self, t: Table) -> None:
        seat = t.value(s.ACTIVE)
        title = family.card_in(t, seat, self.province)
        if title and s.printed(t, title).kind == "event":
            t.tell(facts.EventCame(seat, title))
            t.place(s.DYNASTY_DISCARDS, seat, title)
            family.refill(t, seat, self.province)
            t.then(effects.Resolve(s.Source(seat, title), s.printed(t, title).effects))


class WhatToShed(Question, frozen=True):
    clause, kind, answers = "L5-21", "discard down to the hand limit", (Shed,)
    count: int

    def text(self, t: Sight, seat: int) -> str:
        return f"Discard {counted(self.count, 'card')}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Shed(t[s.HAND][seat][: self.count])]

    def selection(self, t: Sight, seat: int) -> Selection:
        return Selection(Shed(()), "cards", t[s.HAND][seat], self.count, self.count)

    def answer(self, t: Table, seat: int, move: Shed) -> None:
        family.discard(t, seat, move.cards)


class EndTurn(Task, frozen=True):
    def run(self, t: Table) -> None:
        for piece, lender in sorted(t[s.LENT_BY].items()):
            t.drop(s.LENT_BY, piece)
            pieces.hand_over(t, piece, t[s.OWNED_BY][piece] if lender in t[s.OUT] else lender)
        pieces.expire(t, "turn", "battle")
        t.then(reckoning.RECKON, PassTurn())


class PassTurn(Task, frozen=True):
    def run(self, t: Table) -> None:
        # A death as the turn ended may have set off a card, whose changes end with the turn too.
        pieces.expire(t, "turn", "battle")
        for piece in sorted(t[s.USED]):
            t.drop(s.USED, piece)
        t.put(s.LOBBIED, False)
        deals.close_scope(t, "turn")
        living = s.living(t, t.value(s.ACTIVE) + 1)
        if t.value(s.TURN) >= t.option(s.MAX_TURNS):
            t.finish({seat: t[s.HONOR][seat] for seat in living}, "turn limit", "L5-15")
        else:
            t.then(BeginTurn(living[0]))
