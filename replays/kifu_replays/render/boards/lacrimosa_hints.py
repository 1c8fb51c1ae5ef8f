"""Lacrimosa's moves for a player at a picture: what to touch for each, and what it does."""

from kifu_domain.games.lacrimosa import moves
from kifu_domain.games.lacrimosa.content.terms import PILES
from kifu_domain.games.lacrimosa.state import EXECUTED
from kifu_domain.kit import Move, Sight
from kifu_replays.render.drawing import tile_id

HELP = {
    moves.Plan: "Lays cards face down. They are carried out in the order that you choose.",
    moves.PayCost: "You pay the card's cost in coins, and it takes effect.",
    moves.DeclineCost: "You keep your coins, and the card does nothing.",
    moves.ChooseEffect: "The card does this, and not its other choices.",
    moves.MovePawn: "Moves the pawn, which collects the reward of the space where it stops.",
    moves.ReturnPawn: "Moves the pawn back, and that space pays its reward again.",
    moves.TakeFromPile: "You get a score card from the top of that pile, for nothing.",
    moves.KeepCard: "You keep this card, and the others go under the pile.",
    moves.BuyCard: "You pay its price, and it scores for you from now on.",
    moves.BuyNothing: "Ends your turn. Each coin that you hold at the end is worth a point.",
    moves.RefreshRow: "New cards from the pile replace that row of the market.",
    moves.DiscardScoreCard: "You may hold only ten score cards, so this one leaves the game.",
    moves.SellCard: "You give up the card and its points for coins.",
    moves.RecallCard: "Takes the card from your discards back into your hand.",
    moves.ShedCards: "Discards these cards from your hand.",
    moves.RepeatCard: "You pay for that card and carry it out as your own.",
}


def targets(move: Move, t: Sight) -> list[str] | None:
    def own(row: str, card: str) -> str:
        return tile_id(t.name(t.viewer), row, card)

    match move:
        case moves.MovePawn(origin, space) | moves.ReturnPawn(origin, space):
            return [tile_id("Track", "spaces", origin), tile_id("Track", "spaces", space)]
        case moves.Plan(cards) | moves.ShedCards(cards):
            return [own("hand", card) for card in cards]
        case moves.TakeFromPile(pile) | moves.RefreshRow(pile):
            return [tile_id("Market", f"{pile} pile", "")]
        case moves.BuyCard(card):
            return [tile_id("Market", f"{pile}s", card) for pile in PILES]
        case moves.KeepCard(card):
            return [tile_id("Market", "audition", card)]
        case moves.RecallCard(card):
            return [own("discards", card)]
        case moves.PayCost(card):
            return [own("plan", card)]
        case moves.RepeatCard(card):
            showing = [seat for seat in t.around(t.viewer) if card in t[EXECUTED][seat]]
            return [tile_id(t.name(seat), "plan", card) for seat in showing[:1]]
        case moves.DeclineCost() | moves.ChooseEffect():
            return []
    return None
