"""Why an action cannot be taken, with the clause that says so."""

from kifu_domain.games.res_arcana.goods import Goods
from kifu_domain.games.res_arcana.library import Library
from kifu_domain.games.res_arcana.moves import Activate, Buy, Channel, Convert, Play, UseMage
from kifu_domain.games.res_arcana.state import (
    BOUGHT,
    CHANNEL_COST,
    CHANNELLED,
    FRONT,
    HAND,
    MAGE,
    PLAYS_LEFT,
    ROW,
    STOCK,
    USES,
)
from kifu_domain.kit import Move, Refusal, Sight, quoted, suggestion


def absent(card: str, cards: tuple[str, ...], where: str, clause: str) -> Refusal:
    return Refusal(f"There is no {quoted(card[:60])} in {where}.{suggestion(card, cards)}", clause)


def why_not_act(t: Sight, seat: int, move: Move) -> Refusal | None:
    library: Library = t.content
    hand, front, mage = t[HAND][seat], t[FRONT][seat], library.mages[t[MAGE][seat]]

    def too_dear(what: str, cost: Goods) -> Refusal:
        return Refusal(f"{what} costs {cost}, and you lack {cost - t[STOCK][seat]}.", "RA-10")

    match move:
        case Play(card) if card not in hand and card in t[BOUGHT][seat]:
            return Refusal(f"{card} can be played from your next turn on.", "RA-18")
        case Play(card) if card not in hand:
            return absent(card, hand, "your hand", "RA-11")
        case Play() if not t.value(PLAYS_LEFT):
            return Refusal("You have no play left this turn.", "RA-11")
        case Play(card):
            return too_dear(f"Playing {card}", library.cost(t, seat, card))
        case Activate(card) if card not in front:
            return absent(card, front, "your front line", "RA-14")
        case Activate(card) if card not in library.activations:
            return Refusal(f"{card} has nothing to activate.", "RA-14")
        case Activate(card) if t[USES][card] >= library.allowance(t, card) * front.count(card):
            return Refusal(f"{card} has no activation left this turn.", "RA-15")
        case Activate(card):
            return too_dear(f"Activating {card}", library.cards[card].activation_cost)
        case UseMage() if t[USES][mage.name] >= mage.uses:
            return Refusal(f"The {mage.name}'s ability has no use left this turn.", "RA-17")
        case UseMage():
            return too_dear(f"The {mage.name}'s ability", mage.cost)
        case Buy(card) if card not in t.value(ROW):
            return absent(card, t.value(ROW), "the central row", "RA-18")
        case Buy(card):
            return too_dear(f"Buying {card}", library.price(t, seat, card))
        case Convert(card):
            return absent(card, front, "your front line", "RA-20")
        case Channel() if t.value(CHANNELLED):
            return Refusal("You have already channelled this turn.", "RA-21")
        case Channel():
            return too_dear("Channelling", CHANNEL_COST)
    return None
