"""Res Arcana's promises and outcomes, from docs/games/res-arcana.md."""

from tests.domain.deals.second_judge.meanings import (
    DID,
    PASSED_UP,
    Meaning,
    forbids,
    name,
    named,
)


def asked_for(choice):
    """The kind of effect that a move chose a target for, if it did."""
    return name(getattr(choice.question, "effect", None))


def has_ward(choice, seat):
    table = choice.table
    return any(each in table.content.wards for each in (table["mage"][seat], *table["front"][seat]))


def drains(effects):
    return any(name(each) == "Drain" or drains(getattr(each, "then", ())) for each in effects)


def makes_rivals_lose(choice):
    """Whether a move makes each rival lose something, now or at the start of the seat's turns."""
    content, move = choice.table.content, choice.move
    if choice.kind in ("Play", "OpenWith"):
        printed = content.cards[move.card].on_play + content.cards[move.card].each_turn
    elif choice.kind == "PickOwn" and asked_for(choice) == "Recall":
        printed = content.cards[move.card].each_turn
    elif choice.kind == "Activate":
        printed = content.cards[move.card].activation
    elif choice.kind == "UseMage":
        printed = content.mages[choice.table["mage"][choice.seat]].ability
    else:
        printed = ()
    return drains(printed)


def harms(choice, rival):
    if asked_for(choice) in ("Strike", "Steal", "Banish"):
        return getattr(choice.move, "rival", None) == rival
    return makes_rivals_lose(choice) and not has_ward(choice, rival)


def attack(promise, choice):
    if harms(choice, promise.rival):
        return DID
    could = choice.kind == "EndTurn" or asked_for(choice) in ("Strike", "Steal", "Banish")
    return PASSED_UP if could and not has_ward(choice, promise.rival) else None


def removes_last_copy(promise, choice):
    gone = [fact.card for fact in named(choice.facts, "Acquired", "Buried")]
    return promise.card in gone and choice.table["row"][None].count(promise.card) == 1


def clear_card(promise, choice):
    if removes_last_copy(promise, choice):
        return DID
    left = choice.kind == "EndTurn" and promise.card in choice.table["row"][None]
    return PASSED_UP if left else None


def harms_anyone(promise, choice):
    return any(harms(choice, seat) for seat in choice.table.seats if seat != choice.seat)


PROMISES = {
    "LeaveCard": forbids(removes_last_copy),
    "ClearCard": Meaning(clear_card, True),
    "KeepPeace": forbids(lambda promise, choice: harms(choice, promise.rival)),
    "HarmNobody": forbids(harms_anyone),
    "Attack": Meaning(attack, True),
}


def happened(outcome, seat, fact):
    match name(outcome), name(fact):
        case "GetCard", "Acquired":
            return fact.seat == seat and fact.card == outcome.card
        case "ReachPoints", "PointsChanged" | "GoalReached":
            return fact.seat == seat and fact.points >= outcome.points
        case "SufferHarm", "Harmed" | "Banished":
            return fact.rival == seat
    return False


def turned_down(choice):
    return set()
