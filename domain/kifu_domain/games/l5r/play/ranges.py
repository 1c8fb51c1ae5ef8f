"""What a position can hold, which a fork's is held to."""

from collections import Counter

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import deck_lists
from kifu_domain.games.l5r.content.decks import Deck
from kifu_domain.games.l5r.state import Table
from kifu_domain.kit import ROUND
from kifu_domain.kit.ranges import COUNTS, Ranges


def ranges_of(t: Table) -> Ranges:
    cards, turns = t.content.cards, range(t.option(s.MAX_TURNS) + 1)
    pieces, piece_or_none = range(1, len(t[s.TITLE]) + 1), range(len(t[s.TITLE]) + 1)
    seat_or_nobody = range(s.NOBODY, len(t.seats))
    by_seat = (
        *(s.STRONGHOLD, s.HONOR, s.OUT, s.ALTERED, s.REMOVED, *s.PILES),
        *(s.PROVINCES, s.COVERED, s.PEOPLE, s.ESTATE, s.SUPPORT, s.SIDE, s.HELPED),
    )
    by_piece = (
        *(s.TITLE, s.OWNED_BY, s.CONTROLLER, s.LENT_BY, s.HOST, s.ATTACHED),
        *(s.BOWED, s.DISHONORED, s.MODIFIERS, s.USED, s.ASSIGNED),
    )
    return Ranges(
        keys={
            **dict.fromkeys(by_seat, t.seats),
            **dict.fromkeys(by_piece, pieces),
            s.FACE_UP: COUNTS,
        },
        values={
            s.LAST_PIECE: pieces[-1:],
            s.HOST: piece_or_none,
            **dict.fromkeys((ROUND, s.TURN), turns),
            **dict.fromkeys((s.TITLE, s.FACE_UP, s.REMOVED, *s.PILES), cards),
            **dict.fromkeys((s.FIRST, s.ACTIVE, s.OWNED_BY, s.CONTROLLER, s.INVITED), t.seats),
            **dict.fromkeys((s.LENT_BY, s.FAVOR), seat_or_nobody),
            **dict.fromkeys((s.STRONGHOLD, s.PEOPLE, s.ESTATE, s.ATTACHED, s.WATCHERS), pieces),
            **dict.fromkeys((s.PROVINCES, s.COVERED, s.ASSIGNED, s.BATTLEFIELD), COUNTS),
            **dict.fromkeys((s.DEEDS, s.USED), COUNTS),
        },
        fields={
            **dict.fromkeys(("seat", "seats", "left", "done", "asker"), t.seats),
            **dict.fromkeys(("attacker", "defender"), t.seats),
            **dict.fromkeys(("Source.family", "Source.subject_family"), seat_or_nobody),
            **dict.fromkeys(("piece", "personality", "duelists"), piece_or_none),
            **dict.fromkeys(("Source.performer", "Source.target", "Source.subject"), piece_or_none),
            **dict.fromkeys(("province", "Act.ability", "LaidTerrain.ability"), COUNTS),
            **dict.fromkeys(("HowToPay.cost", "WhatToShed.count"), COUNTS),
        },
    )


def deck_by_lot(t: Table, seat: int) -> Deck | None:
    """The ready-made deck that is most like the cards which a seat owns."""
    owned = Counter(card for pile in (*s.PILES, s.REMOVED) for card in t[pile][seat])
    owned.update(card for (owner, _), up in t[s.FACE_UP].items() if owner == seat for card in up)
    owned.update(t[s.TITLE][piece] for piece in t[s.CONTROLLER] if t[s.OWNED_BY][piece] == seat)
    decks = deck_lists.ready_made(t.content).values()
    return min(decks, key=lambda deck: (deck.counts() - owned).total(), default=None)
