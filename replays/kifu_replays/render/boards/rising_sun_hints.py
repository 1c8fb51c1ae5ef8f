"""Rising Sun's moves for a player at a picture: what to touch for each, and what it does."""

from kifu_domain.games.rising_sun import moves
from kifu_domain.kit import Move, Sight
from kifu_replays.render.drawing import tile_id

_MANDATES = {
    "emperor": "You will choose a law that binds every clan for this round.",
    "buy": "You may buy a samurai or a ship, which can also claim an empty region.",
    "gods": "You may pay a god to move a piece, or for a coin, a card or honor.",
    "war": "You will start a battle for a region, which the other clans may join.",
}
HELP = {
    moves.Pick: lambda move, _: _MANDATES[move.mandate],
    moves.Enact: "The law applies to every clan until the round ends.",
    moves.BuySamurai: "Puts a samurai there. A piece claims an empty region that it has to itself.",
    moves.BuyShip: "A ship lets you attack its sea's coasts, and adds 1 honor to your own region.",
    moves.BuyNothing: "You keep your coins.",
    moves.CallGod: lambda move, _: moves.GIFTS[move.god],
    moves.CallNoGod: "You keep your coins.",
    moves.MovePiece: "Moves the piece. It claims an empty region that it has to itself.",
    moves.DeclareWar: "Starts a battle there. Its winner takes the region and its honor.",
    moves.JoinBattle: "You pay the fee, and can then fight, support a clan or withdraw.",
    moves.StayOut: "You pay nothing, and neither win nor lose.",
    moves.Fight: "You play a card for the region. A loser loses its samurai there and a card.",
    moves.Withdraw: "You leave the battle, and neither win nor lose.",
    moves.Support: "You cannot win or lose, but your weapons count for that clan.",
    moves.Commit: "Lays the card face down. The highest sum of card and weapons wins.",
    moves.PlayWeapon: "Plays the weapon face up, for you or the clan that you support.",
    moves.Pass: "You keep your weapons. The battle is decided once everyone passes in a row.",
    moves.Kill: "That samurai goes back to its clan's supply.",
    moves.GiveCard: "The winner gets this card, and nobody else sees it.",
}


def targets(move: Move, t: Sight) -> list[str] | None:
    match move:
        case moves.Commit(value) | moves.GiveCard(value):
            return [tile_id(t.name(t.viewer), "hand", value)]
        case moves.MovePiece(_, origin, destination):
            return [_region(origin), _region(destination)]
        case moves.Kill(_, region):
            return [_region(region)]
    return None


def _region(name: str) -> str:
    return tile_id("Map", "regions", name)
