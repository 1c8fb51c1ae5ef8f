"""Gods: calling one, and its gift (RS-18 to RS-20)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun import facts, moves, state
from kifu_domain.games.rising_sun.moves import CallGod, CallNoGod, MovePiece
from kifu_domain.games.rising_sun.play import cards, territory
from kifu_domain.games.rising_sun.state import God, Piece, Sight, Table
from kifu_domain.kit import ROUND, Move, Question, Refusal, counted

MOVED_BY: dict[God, tuple[Piece, ...]] = {"hachiman": ("samurai", "leader"), "fujin": ("ship",)}


def callable_gods(t: Sight, seat: int) -> list[God]:
    called, now, coins = t[state.LAST_CALLED], t[ROUND][None], t[state.COINS][seat]
    return [god for god in state.GODS if called[god] != now and moves.god_price(t, god) <= coins]


def piece_moves(t: Sight, seat: int, god: God) -> list[MovePiece]:
    """The ways in which Hachiman or Fujin can move one of a clan's pieces."""
    routes = t.content.sea_neighbors if god == "fujin" else t.content.neighbors
    return [
        MovePiece(piece, origin, destination)
        for piece in MOVED_BY[god]
        for origin in dict.fromkeys(t[state.ON_MAP[piece]][seat])
        for destination in routes[origin]
        if destination != origin
    ]


class WhichGod(Question, frozen=True):
    """The Gods mandate's question, among the gods that the clan can afford."""

    clause, kind, answers = "RS-18", "call a god", (CallNoGod, CallGod)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return f"Call a god, or none. You have {counted(t[state.COINS][seat], 'coin')}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [CallNoGod(), *map(CallGod, callable_gods(t, seat))]

    def why_not(self, t: Sight, seat: int, move: CallGod) -> Refusal | None:
        if move.god not in state.GODS:
            return None
        name, price = move.god.title(), counted(moves.god_price(t, move.god), "coin")
        if t[state.LAST_CALLED][move.god] == t.value(ROUND):
            return Refusal(f"{name} has already been called this round.", self.clause)
        return Refusal(f"{name} costs {price}, and you have {t[state.COINS][seat]}.", self.clause)

    def answer(self, t: Table, seat: int, move: CallNoGod | CallGod) -> None:
        if isinstance(move, CallNoGod):
            t.tell(facts.MandateUnused(seat, "gods"))
            return
        god, price = move.god, moves.god_price(t, move.god)
        state.pay_bank(t, seat, price)
        t.set(state.LAST_CALLED, god, t.value(ROUND))
        t.tell(facts.GodCalled(seat, god, price))
        if god == "jizo":
            state.pay_bank(t, seat, -1)
        elif god == "daikoku":
            t.add(state.HONOR, seat, 1)
        elif god == "benzaiten":
            _draw_or_owe(t, seat)
        elif piece_moves(t, seat, god):
            t.ask(seat, WhichPiece(god))


def _draw_or_owe(t: Table, seat: int) -> None:
    if drawn := cards.draw(t, cards.BUSHIDO_DECK, 1):
        cards.give_cards(t, seat, drawn, ())
    else:
        t.put(state.FAVORED, seat)
        t.tell(facts.CardOwed(seat))


class WhichPiece(Question, frozen=True):
    """The question that follows a call to Hachiman or Fujin."""

    clause, kind, answers = "RS-20", "move a piece", (MovePiece,)
    open_moves = True
    god: God

    def text(self, t: Sight, seat: int) -> str:
        if self.god == "fujin":
            return "Move a ship to another coastal region on its sea."
        return "Move a samurai or your leader across one land border."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return piece_moves(t, seat, self.god)

    def why_not(self, t: Sight, seat: int, move: MovePiece) -> Refusal | None:
        origin, destination = move.origin, move.destination
        for region in (origin, destination):
            if unknown := t.content.unknown_region(region, self.clause):
                return unknown
        if move.piece not in MOVED_BY[self.god]:
            pieces = " or ".join(map(moves.piece_words, MOVED_BY[self.god]))
            return Refusal(f"{self.god.title()} moves only {pieces}.", "RS-19")
        if origin not in t[state.ON_MAP[move.piece]][seat]:
            return Refusal(f"You have no {move.piece} in {origin}.", self.clause)
        if origin == destination:
            return Refusal(f"The {move.piece} is in {origin} already.", self.clause)
        link = "sea" if self.god == "fujin" else "land border"
        return Refusal(f"{origin} and {destination} share no {link}.", self.clause)

    def answer(self, t: Table, seat: int, move: MovePiece) -> None:
        regions = list(t[state.ON_MAP[move.piece]][seat])
        regions[regions.index(move.origin)] = move.destination
        t.fill(state.ON_MAP[move.piece], seat, regions)
        t.tell(facts.PieceMoved(seat, move.piece, move.origin, move.destination))
        territory.occupy(t, seat, move.destination)
