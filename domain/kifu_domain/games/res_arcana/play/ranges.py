"""What a position can hold, which a fork's is held to."""

from kifu_domain.games.res_arcana import state as s
from kifu_domain.games.res_arcana.state import Table
from kifu_domain.kit import ROUND
from kifu_domain.kit.ranges import COUNTS, Ranges


def ranges_of(t: Table) -> Ranges:
    cards, mages = t.content.cards, t.content.mages
    by_seat = (s.MAGE, s.DECK_NAME, s.STOCK, s.PRINTED, s.POINTS, *s.OWN_ZONES)
    return Ranges(
        keys={**dict.fromkeys(by_seat, t.seats), s.USES: {*cards, *mages}},
        values={
            ROUND: range(s.LAST_ROUND + 1),
            s.MAGE: mages,
            s.DECK_NAME: t.content.decks,
            **dict.fromkeys((s.ART_DECK, s.ROW, *s.OWN_ZONES), cards),
            **dict.fromkeys((s.REACHED, s.FIRST, s.FIRST_AT_START, s.ACTIVE), t.seats),
            **dict.fromkeys((s.ACTIONS, s.PLAYS_LEFT, s.USES), COUNTS),
        },
        fields={
            "seat": t.seats,
            "UseUp.card": cards,
            "UseUp.copies": COUNTS,
            **dict.fromkeys(("Goods.gold", "Goods.elixir", "Goods.death"), COUNTS),
        },
    )
