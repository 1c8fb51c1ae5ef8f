"""Lacrimosa's promises and outcomes, from docs/games/lacrimosa.md."""

from tests.domain.deals.second_judge.meanings import (
    DID,
    PASSED_UP,
    Meaning,
    forbids,
    name,
    named,
)

PAWN_MOVES, PURCHASES = ("MovePawn", "ReturnPawn"), ("BuyCard", "BuyNothing")
ASKS_FOR = {
    "Advance": "MovePawn",
    "Revisit": "ReturnPawn",
    "Take": "TakeFromPile",
    "Purchase": "BuyCard",
    "Refresh": "RefreshRow",
    "Sell": "SellCard",
    "Shed": "ShedCards",
    "Recall": "RecallCard",
    "Repeat": "RepeatCard",
    "Either": "ChooseEffect",
}


def even_if_forced(offends):
    """A breach by a move, or by paying for a card whose first effect leaves no other way."""

    def offends_now(promise, choice):
        if choice.kind != "PayCost":
            return offends(promise, choice)
        first = choice.table.content.actions[choice.move.card].effects[0]
        then = choice.following()
        is_its_question = name(first) in ("Advance", "Take") and then.kind == ASKS_FOR[name(first)]
        if not is_its_question or then.seat != choice.seat or named(choice.facts, "EffectLapsed"):
            return False
        return all(offends(promise, then.instead(move)) for move in then.options())

    return offends_now


def landing(choice):
    """Where the pawn that a move moved came to rest."""
    return named(choice.facts, "PawnMoved")[-1].space if choice.kind in PAWN_MOVES else None


def bought(choice):
    return named(choice.facts, "ScoreCardGained")[0] if choice.kind == "BuyCard" else None


def swept_away(choice):
    return [card for fact in named(choice.facts, "MarketCleared") for card in fact.cards]


def removes_card(promise, choice):
    gained = bought(choice)
    return promise.card in swept_away(choice) or (gained and gained.card == promise.card)


def touches_pile(promise, choice):
    if gained := bought(choice):
        return gained.pile == promise.pile
    return choice.kind in ("TakeFromPile", "RefreshRow") and choice.move.pile == promise.pile


def buy_from_market(promise, choice):
    if promise.card in swept_away(choice):
        return PASSED_UP
    if choice.kind in PURCHASES and any(
        promise.card in row for row in choice.table["market"].values()
    ):
        return DID if removes_card(promise, choice) else PASSED_UP
    return None


def make_way(promise, choice):
    space, pawns = promise.space, choice.table["pawns"]

    def leaves(each):
        return each.move.origin == space and landing(each) != space

    if choice.kind in PAWN_MOVES:
        if leaves(choice):
            return DID
        return PASSED_UP if any(leaves(choice.instead(m)) for m in choice.options()) else None
    if choice.kind in PURCHASES and space in pawns[choice.seat]:
        on_its_track = pawns if choice.table.options["track"] == "shared" else [choice.seat]
        return None if any(space + 1 in pawns[seat] for seat in on_its_track) else PASSED_UP
    return None


PROMISES = {
    "LeaveInMarket": forbids(removes_card),
    "LeavePile": forbids(even_if_forced(touches_pile)),
    "KeepOff": forbids(even_if_forced(lambda promise, choice: landing(choice) == promise.space)),
    "HoldBack": forbids(even_if_forced(lambda _, choice: named(choice.facts, "PawnFinished"))),
    "BuyFromMarket": Meaning(buy_from_market, True),
    "MakeWay": Meaning(make_way, True),
}


def happened(outcome, seat, fact):
    match name(outcome), name(fact):
        case "GetsCard", "ScoreCardGained":
            return fact.seat == seat and fact.card == outcome.card
        case ("FinishesTrack", "PawnFinished") | ("GoesFirst", "FirstPlayerChosen"):
            return fact.seat == seat
    return False


def turned_down(choice):
    """The kinds of move that a card left unpaid would have asked for (D-10)."""
    if choice.kind != "DeclineCost":
        return set()
    effects = choice.table.content.actions[choice.move.card].effects
    effects += tuple(option for either in named(effects, "Either") for option in either.options)
    return {ASKS_FOR[name(e)] for e in named(effects, *ASKS_FOR) if choice.could_carry_out(e)}
