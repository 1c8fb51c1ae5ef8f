"""What a position can hold, which a fork's is held to."""

from kifu_domain.games.rising_sun import state as s
from kifu_domain.games.rising_sun.state import Table
from kifu_domain.kit import ROUND
from kifu_domain.kit.ranges import COUNTS, Ranges


def ranges_of(t: Table) -> Ranges:
    regions, seat_or_nobody = t.content.regions, range(s.NOBODY, len(t.seats))
    counts = (s.COINS, s.BETRAYAL_CARDS, s.VICTORIES, s.SHOWN_CARD, *s.SPARE.values())
    by_seat = (*counts, *s.ON_MAP.values(), s.CLAN, s.HONOR, s.WIELDED)
    rounds = range(t.option(s.ROUNDS) + 1)
    return Ranges(
        keys={**dict.fromkeys(by_seat, t.seats), s.CONTROL: regions, s.FOUGHT: COUNTS},
        values={
            ROUND: rounds[1:],
            s.LAST_CALLED: rounds,
            s.LAWS: t.content.laws,
            **dict.fromkeys((*counts, s.FOUGHT), COUNTS),
            **dict.fromkeys(s.ON_MAP.values(), regions),
            **dict.fromkeys((s.FIRST, s.ENTRANTS), t.seats),
            **dict.fromkeys((s.CONTROL, s.FAVORED, s.DEFENDER), seat_or_nobody),
            **dict.fromkeys((s.SEALED_SIDE, s.SIDES), seat_or_nobody),
        },
        fields={
            "Declaration.region": regions,
            "WhichWeapon.passes": range(len(t.seats) + 1),
            **dict.fromkeys(("seat", "declarer", "winner", "losers", "victims"), t.seats),
        },
    )
