"""What a position can hold, which a fork's is held to."""

from kifu_domain.games.lacrimosa import state as s
from kifu_domain.games.lacrimosa.state import Table
from kifu_domain.kit import ROUND
from kifu_domain.kit.ranges import COUNTS, Ranges


def ranges_of(t: Table) -> Ranges:
    actions, score_cards, spaces = (
        t.content.actions,
        t.content.score_cards,
        range(t.content.end + 1),
    )
    by_seat = (s.EXECUTED, s.DISCARDS, s.HELD, s.PAWNS, s.OPENED, s.COINS, s.SPENT, s.GAINED)
    return Ranges(
        keys=dict.fromkeys((*by_seat, s.ABILITIES), t.seats),
        values={
            ROUND: range(1, s.ROUNDS + 1),
            s.TURN: range(max(len(t.seats), s.PRIORITIES + 1)),
            **dict.fromkeys((s.DECK, s.HAND, s.PLAN, s.EXECUTED, s.DISCARDS), actions),
            **dict.fromkeys((s.MARKET, s.AUDITIONING, s.HELD, s.RETIRED), score_cards),
            **dict.fromkeys(s.STACKS.values(), score_cards),
            **dict.fromkeys((s.PAWNS, s.OPENED), spaces),
            **dict.fromkeys((s.COINS, s.SPENT), COUNTS),
            **dict.fromkeys((s.FINISHERS, s.DRAWN_FIRST, s.FIRST), t.seats),
        },
        fields={
            "seat": t.seats,
            "Execution.number": range(s.PRIORITIES * len(t.seats) + 1),
            "WhetherToPay.card": actions,
            **dict.fromkeys(("Ability.coins", "WhatToBuy.rebate", "WhichPile.among"), COUNTS),
        },
    )
