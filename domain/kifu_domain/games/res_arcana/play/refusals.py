"""Why an action cannot be taken, with the clause that says so."""

from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.moves import Activate, Buy, Channel, Convert, Play, UseMage
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import Move, Refusal, quoted, suggestion


def absent(card: str, cards: tuple[str, ...], where: str, clause: str) -> Refusal:
    return Refusal(f"There is no {quoted(card[:60])} in {where}.{suggestion(card, cards)}", clause)


def why_not_act(t: Sight, seat: int, move: Move) -> Refusal | None:
    hand, front = t[state.HAND][seat], t[state.FRONT][seat]
    mage = t.content.mages[t[state.MAGE][seat]]

    def unaffordable(what: str, cost: Goods) -> Refusal:
        return Refusal(f"{what} costs {cost}, and you lack {cost - t[state.STOCK][seat]}.", "RA-10")

    match move:
        case Play(card) if card not in hand and card in t[state.BOUGHT][seat]:
            return Refusal(f"{card} can be played from your next turn on.", "RA-18")
        case Play(card) if card not in hand:
            return absent(card, hand, "your hand", "RA-11")
        case Play() if not t.value(state.PLAYS_LEFT):
            return Refusal("You have no play left this turn.", "RA-11")
        case Play(card):
            return unaffordable(f"Playing {card}", state.cost_of(t, seat, card))
        case Activate(card) if card not in front:
            return absent(card, front, "your front line", "RA-14")
        case Activate(card) if card not in t.content.activatable:
            return Refusal(f"{card} has nothing to activate.", "RA-14")
        case Activate(card) if t[state.USES][card] >= state.allowance(t, card) * front.count(card):
            return Refusal(f"{card} has no activation left this turn.", "RA-15")
        case Activate(card):
            return unaffordable(f"Activating {card}", t.content.cards[card].activation_cost)
        case UseMage() if t[state.USES][mage.name] >= mage.uses:
            return Refusal(f"The {mage.name}'s ability has no use left this turn.", "RA-17")
        case UseMage():
            return unaffordable(f"The {mage.name}'s ability", mage.cost)
        case Buy(card) if card not in t.value(state.ROW):
            return absent(card, t.value(state.ROW), "the central row", "RA-18")
        case Buy(card):
            return unaffordable(f"Buying {card}", state.price_of(t, seat, card))
        case Convert(card):
            return absent(card, front, "your front line", "RA-20")
        case Channel() if t.value(state.CHANNELLED):
            return Refusal("You have already channelled this turn.", "RA-21")
        case Channel():
            return unaffordable("Channelling", state.CHANNEL_COST)
    return None
