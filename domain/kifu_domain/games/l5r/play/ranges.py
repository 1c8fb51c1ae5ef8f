"""What a position can hold, which a fork's is held to."""

from collections import Counter
from typing import get_args

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import deck_lists, picked_effects, printed
from kifu_domain.games.l5r.content.decks import Deck
from kifu_domain.games.l5r.content.vocabulary import Trigger
from kifu_domain.games.l5r.state import Table
from kifu_domain.kit import ROUND
from kifu_domain.kit.ranges import COUNTS, Ranges


def ranges_of(t: Table) -> Ranges:
    cards, turns = t.content.cards, range(t.option(s.MAX_TURNS) + 1)
    pieces, piece_or_none = range(1, len(t[s.TITLE]) + 1), range(len(t[s.TITLE]) + 1)
    seat_or_nobody = range(s.NOBODY, len(t.seats))
    choices = [choice for form in picked_effects.FORMS.values() for choice in form.choices]
    moments = ("", "own_phase", "other_phase", "battle", s.INTERRUPT, *get_args(Trigger))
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
            s.BY_HAND_TRIES: {*t.seats, *cards},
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
            **dict.fromkeys((s.DEEDS, s.USED, s.BY_HAND_TRIES), COUNTS),
        },
        fields={
            **dict.fromkeys(("seat", "seats", "left", "done", "asker"), t.seats),
            **dict.fromkeys(("attacker", "defender"), t.seats),
            **dict.fromkeys(("Source.family", "Source.subject_family"), seat_or_nobody),
            **dict.fromkeys(("piece", "personality", "duelists"), piece_or_none),
            **dict.fromkeys(("Source.performer", "Source.target", "Source.subject"), piece_or_none),
            **dict.fromkeys(("province", "Act.ability", "LaidTerrain.ability"), COUNTS),
            **dict.fromkeys(("HowToPay.cost", "WhatToShed.count", "ByHandPlay.picks"), COUNTS),
            **dict.fromkeys(("ByHandPlay.card", "PutAway.card"), cards),
            "ByHandPlay.moment": moments,
            "ByHandPlay.part": range(printed.MOST_PARTS),
            "PickedEffect.amount": range(-10, 11),
            "PickedEffect.choice": {"", *choices, *(row.name for row in t.content.pack.tokens)},
            "PickedEffect.pieces": pieces,
        },
    )


def deck_by_lot(t: Table, seat: int) -> Deck | None:
    """The ready-made deck that is most like the cards which a seat owns."""
    owned = Counter(card for pile in (*s.PILES, s.REMOVED) for card in t[pile][seat])
    owned.update(card for (owner, _), up in t[s.FACE_UP].items() if owner == seat for card in up)
    owned.update(t[s.TITLE][piece] for piece in t[s.CONTROLLER] if t[s.OWNED_BY][piece] == seat)
    decks = deck_lists.ready_made(t.content).values()
    return min(decks, key=lambda deck: (deck.counts() - owned).total(), default=None)
