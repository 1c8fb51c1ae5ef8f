"""Cards entering play, changing hands, and leaving it."""

from collections.abc import Iterable
from typing import Any

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.index import Card
from kifu_domain.games.l5r.content.vocabulary import Length
from kifu_domain.games.l5r.play import family, triggers
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Task, Var, Zone

_BY_PIECE: tuple[Var[int, Any], ...] = (
    *(s.CONTROLLER, s.LENT_BY, s.HOST, s.ATTACHED, s.BOWED),
    *(s.DISHONORED, s.MODIFIERS, s.USED, s.ASSIGNED),
)


def is_barred(t: Sight, card: Card) -> bool:
    """Whether a card in play keeps this one out (L5-25)."""
    if not card.experience and "unique" not in card.words:
        return False
    in_play = (s.card_of(t, piece) for piece in t[s.CONTROLLER])
    if card.experience:
        return any(other.experience and other.name == card.name for other in in_play)
    return card in in_play


def enter(t: Table, seat: int, title: str, host: int = 0) -> int:
    """Put a seat's own card into play, and give its number."""
    card, piece = s.printed(t, title), t.value(s.LAST_PIECE) + 1
    t.put(s.LAST_PIECE, piece)
    t.set(s.TITLE, piece, title)
    t.set(s.OWNED_BY, piece, seat)
    t.set(s.CONTROLLER, piece, t[s.CONTROLLER][host] if host else seat)
    if host:
        t.set(s.HOST, piece, host)
        t.place(s.ATTACHED, host, piece)
    else:
        t.place(_zone_of(card), seat, piece)
    for word in card.watching:
        t.place(s.WATCHERS, word, piece)
    return piece


def bring_in(t: Table, seat: int, title: str, host: int = 0) -> int:
    piece = enter(t, seat, title, host)
    t.tell(facts.CardEntered(seat, title, piece, t[s.TITLE][host]))
    return piece


def _zone_of(card: Card) -> Zone[int, int]:
    return s.PEOPLE if card.kind == "personality" else s.ESTATE


def titles(t: Sight, pieces: Iterable[int]) -> tuple[str, ...]:
    return tuple([t[s.TITLE][piece] for piece in pieces])


def bow(t: Table, *pieces: int) -> None:
    for piece in pieces:
        t.set(s.BOWED, piece, True)


def go_home(t: Table, personality: int, *, bowed: bool) -> None:
    t.drop(s.ASSIGNED, personality)
    if bowed:
        bow(t, *s.unit(t, personality))


def hand_over(t: Table, piece: int, seat: int) -> None:
    """Give a seat control of a holding or a whole unit, which goes home."""
    former, card = t[s.CONTROLLER][piece], s.card_of(t, piece)
    if former != seat:
        t.move(piece, _zone_of(card), former, _zone_of(card), seat)
        t.drop(s.ASSIGNED, piece)
        for each in s.unit(t, piece):
            t.set(s.CONTROLLER, each, seat)
        t.tell(facts.ControlChanged(seat, card.title, piece, former))


def leave(t: Table, piece: int, pile: Zone[int, str] | None = None) -> None:
    """Take a piece out of play, to one of its owner's piles. Its attachments are discarded."""
    for attachment in t[s.ATTACHED][piece]:
        leave(t, attachment)
    card = s.card_of(t, piece)
    if host := t[s.HOST][piece]:
        t.take(s.ATTACHED, host, piece)
    else:
        t.take(_zone_of(card), t[s.CONTROLLER][piece], piece)
    for word in card.watching:
        t.take(s.WATCHERS, word, piece)
    for var in _BY_PIECE:
        if piece in t[var]:
            t.drop(var, piece)
    if not card.token:
        discards = s.FATE_DISCARDS if card.deck == "fate" else s.DYNASTY_DISCARDS
        t.place(pile or discards, t[s.OWNED_BY][piece], card.title)


def destroy(t: Table, piece: int) -> None:
    """Destroy a piece with no chance to save it (L5-47)."""
    card, seat, dishonored = s.card_of(t, piece), t[s.CONTROLLER][piece], t[s.DISHONORED][piece]
    carried = titles(t, t[s.ATTACHED][piece])
    t.tell(facts.CardDestroyed(seat, card.title, piece, carried, dishonored))
    if card.kind != "personality":
        leave(t, piece)
        return
    leave(t, piece, s.DISHONORED_DEAD if dishonored else s.HONORED_DEAD)
    if dishonored:
        family.lose_honor(t, seat, card.personal_honor, f"the shameful death of {card.title}")
    triggers.announce(t, s.Happening("fall", seat, piece))


def try_destroy(t: Table, piece: int) -> None:
    """Destroy a piece, unless it is a personality that a reaction saves."""
    if s.card_of(t, piece).kind == "personality":
        triggers.announce(t, s.Happening("death", t[s.CONTROLLER][piece], piece), Perish(piece))
    else:
        destroy(t, piece)


class Perish(Task, frozen=True):
    """Destroys a personality that no reaction saved."""

    piece: int

    def run(self, t: Table) -> None:
        if self.piece in t[s.CONTROLLER]:
            destroy(t, self.piece)


def expire(t: Table, *lengths: Length) -> None:
    """End the changes to stats and rules that last this long (L5-31)."""
    for var in (s.MODIFIERS, s.ALTERED):
        for key, modifiers in sorted(t[var].items()) if t[var] else ():
            if kept := tuple([each for each in modifiers if each.until not in lengths]):
                t.set(var, key, kept)
            else:
                t.drop(var, key)
