"""Tests of the position that read no stat, so that auras can depend on them."""

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.index import ATTACHMENT_KINDS
from kifu_domain.games.l5r.content.vocabulary import Condition, Pick
from kifu_domain.games.l5r.state import Sight


def holds(t: Sight, seat: int, condition: Condition) -> bool:
    match condition:
        case "always":
            return True
        case "attacking":
            return t[s.SIDE][seat] == "attack"
        case "defending":
            return t[s.SIDE][seat] == "defense"
        case "dueling":
            duel = t.value(s.DUEL)
            return duel is not None and seat in duel.seats
        case "outnumbered":
            side, province = t[s.SIDE][seat], t.value(s.BATTLEFIELD)
            if not side or not province:
                return False
            return len(s.army(t, side, province)) < len(s.army(t, s.other_side(side), province))
        case "favored":
            return t.value(s.FAVOR) == seat
    honor = t[s.HONOR]
    others = [honor[other] for other in s.living(t) if other != seat]
    if condition == "most_honored":
        return all(honor[seat] > other for other in others)
    return all(honor[seat] < other for other in others)


def is_at_battle(t: Sight, piece: int) -> bool:
    province = t[s.BATTLEFIELD][None]
    return province != 0 and t[s.ASSIGNED][t[s.HOST][piece] or piece] == province


def is_in_battle(t: Sight, seat: int) -> bool:
    province = t[s.BATTLEFIELD][None]
    return province != 0 and province in map(t[s.ASSIGNED].get, t[s.PEOPLE][seat])


def fits(t: Sight, seat: int, pick: Pick, piece: int) -> bool:
    """Whether a piece in play fits a seat's pick, leaving aside its limits on force and chi."""
    card, controller = t.content.cards[t[s.TITLE][piece]], t[s.CONTROLLER][piece]
    if card.kind != pick.kind and (pick.kind != "attachment" or card.kind not in ATTACHMENT_KINDS):
        return False
    if pick.side != "any" and (controller == seat) != (pick.side == "own"):
        return False
    if pick.place != "anywhere":
        if is_at_battle(t, piece) != (pick.place == "battle"):
            return False
        allied = t[s.SIDE][controller] == t[s.SIDE][seat]
        if allied and pick.place == "battle" and pick.side == "enemy":
            return False
    has_trait = not pick.trait or pick.trait.casefold() in card.words
    return has_trait and (pick.state == "any" or _is_in_state(t, piece, pick.state))


def _is_in_state(t: Sight, piece: int, state: str) -> bool:
    if state in ("bowed", "unbowed"):
        return (piece in t[s.BOWED]) == (state == "bowed")
    if state == "alone":
        return all(s.card_of(t, each).kind != "follower" for each in t[s.ATTACHED][piece])
    return (piece in t[s.DISHONORED]) == (state == "dishonored")
