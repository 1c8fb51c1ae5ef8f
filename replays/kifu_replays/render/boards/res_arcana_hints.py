"""Res Arcana's moves for a player at a picture: what to touch for each, and what it does."""

from kifu_domain.games.res_arcana import moves, state
from kifu_domain.kit import Move, Sight
from kifu_replays.render.drawing import tile_id

HELP = {
    moves.ChooseMage: "You play as this mage, with its ability, for the whole game.",
    moves.ChooseDeck: "You draw your cards from this deck.",
    moves.SetAside: "Moves cards from your hand to your reserve, unseen.",
    moves.OpenWith: "This card starts your front line for free, once everyone has chosen.",
    moves.EndTurn: "You take no more actions this turn.",
    moves.Play: "You pay its cost, and it joins your front line, where it works for you.",
    moves.Activate: "You pay for the card's ability and carry it out.",
    moves.UseMage: "You pay for your mage's ability and carry it out.",
    moves.Buy: "You pay its price and take it into your hand. Playing it is paid for separately.",
    moves.Convert: "You give up the card from your front line, and gain what it converts to.",
    moves.Channel: "Turns gold into power. You may do so once a turn.",
    moves.MakeRoom: "Your front line is too long, so this card goes to your reserve.",
    moves.Decline: "You leave this effect unused.",
    moves.PickGoods: "You gain these goods, and not the others on offer.",
    moves.PickOwn: "The effect applies to this card of yours.",
    moves.PickHidden: "The effect applies to this card, and no rival sees which you chose.",
    moves.PickFromRow: "The effect applies to this card in the central row.",
    moves.PickRival: "The effect is aimed at this rival.",
    moves.PickRivalCard: "The effect is aimed at this rival's card.",
}


def targets(move: Move, t: Sight) -> list[str] | None:
    own = t.name(t.viewer)
    match move:
        case moves.Play(card) | moves.OpenWith(card):
            return [tile_id(own, "hand", card)]
        case moves.SetAside(cards):
            return [tile_id(own, "hand", card) for card in cards]
        case moves.Activate(card) | moves.Convert(card) | moves.MakeRoom(card):
            return [tile_id(own, "front", card)]
        case moves.UseMage():
            return [tile_id(own, "mage", t[state.MAGE][t.viewer])]
        case moves.Buy(card) | moves.PickFromRow(card):
            return [tile_id("Central row", "for sale", card)]
        case moves.PickRivalCard(rival, card):
            return [tile_id(t.name(rival), "front", card)]
    return None
