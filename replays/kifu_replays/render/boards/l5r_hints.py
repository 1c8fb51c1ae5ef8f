"""L5R's moves for a player at a picture: what to touch for each, and what it does."""

from kifu_domain.games.l5r import moves, state
from kifu_domain.kit import Move, Sight
from kifu_replays.render.drawing import seat_id, tile_id

HELP = {
    moves.Pass: "You do nothing now, and play goes on.",
    moves.Play: "Plays the card from your hand, and does what it says.",
    moves.Use: "Does what the card in play says, which may bow it.",
    moves.Equip: "You pay its gold cost, and it joins that personality's unit.",
    moves.PlayRing: "Puts the ring into play. All five elements win the game.",
    moves.PayGold: "Bows cards for their gold. They straighten at the start of your next turn.",
    moves.Take: "Takes this card from your fate deck into your hand.",
    moves.Lobby: "Starts a contest of honor for the Imperial Favor, which has four uses.",
    moves.Plead: "Bows the personality, whose personal honor counts towards the favor.",
    moves.Gift: "Discards the card, whose focus counts towards the favor.",
    moves.UseFavor: "Uses the Imperial Favor, which you then no longer hold.",
    moves.Attack: "You will send units against that family's provinces, to destroy them.",
    moves.StayHome: "You skip your attack, and go on to buying cards.",
    moves.Invite: "The families that you invite may send units to your side.",
    moves.Ally: "You join that side, and promise to send it at least one unit.",
    moves.StayOut: "You send no units to this attack.",
    moves.Assign: "Sends units to provinces. At each one, the side with more force wins.",
    moves.Fight: "The battle at this province is fought next.",
    moves.AcceptDuel: "The two personalities duel, with their chi and the cards that they focus.",
    moves.RefuseDuel: "There is no duel, and you suffer what the challenge says.",
    moves.Focus: "Lays the card face down. Its focus adds to your duelist's chi.",
    moves.Strike: "Ends the focusing, and the higher total wins the duel.",
    moves.Recruit: "You pay its gold cost, and it enters play. A new card fills the province.",
    moves.Dismiss: "Throws the card away, and a new one fills the province face down.",
    moves.Shed: "Your hand is over its limit, so these cards are discarded.",
    moves.PlayByHand: "Shows the card. You pick its effects, and pay once your rivals accept them.",
    moves.PickEffect: "Adds to what you will propose. Nothing happens until your rivals accept.",
    moves.DropEffect: "Removes the latest effect from what you will propose.",
    moves.ProposeEffects: "Your rivals see the card's text beside your effects, and each answers.",
    moves.WithdrawCard: "Nothing happens and nothing is paid. A card has two tries in a turn.",
    moves.AcceptEffects: "The effects take hold once every rival has accepted them.",
    moves.ObjectToEffects: "Nothing happens and nothing is paid. Tell its player why.",
}


def piece_id(piece: int) -> str:
    return f"piece:{piece}"


def targets(move: Move, t: Sight) -> list[str] | None:
    def in_hand(card: str) -> str:
        return tile_id(t.name(t.viewer), "hand", card)

    def attacked(province: int) -> str:
        campaign = t.value(state.CAMPAIGN)
        return tile_id(t.name(campaign.defender), "provinces", province) if campaign else ""

    match move:
        case moves.Play() | moves.Use():
            source = in_hand(move.card) if isinstance(move, moves.Play) else piece_id(move.piece)
            family = [] if move.family is None else [seat_id(move.family)]
            return [source, piece_id(move.performer), piece_id(move.target), *family]
        case moves.PlayByHand(card, piece):
            return [piece_id(piece) if piece else in_hand(card)]
        case moves.PickEffect():
            return [*map(piece_id, move.pieces), *map(seat_id, move.seats)]
        case moves.Equip(card, personality):
            return [in_hand(card), piece_id(personality)]
        case moves.PlayRing(card) | moves.Gift(card) | moves.Focus(card):
            return [in_hand(card)]
        case moves.Shed(cards):
            return list(map(in_hand, cards))
        case moves.PayGold(pieces):
            return list(map(piece_id, pieces))
        case moves.Lobby(piece) | moves.Plead(piece) | moves.UseFavor(_, piece):
            return [piece_id(piece)]
        case moves.Invite(seats):
            return list(map(seat_id, seats))
        case moves.Assign(postings):
            pairs = ((piece_id(each.personality), attacked(each.province)) for each in postings)
            return [name for pair in pairs for name in pair]
        case moves.Fight(province):
            return [attacked(province)]
        case moves.Recruit(province) | moves.Dismiss(province):
            return [tile_id(t.name(t.viewer), "provinces", province)]
        case moves.Take():
            return []
    return None
