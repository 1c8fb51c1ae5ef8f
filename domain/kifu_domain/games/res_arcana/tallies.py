"""What a card can count. All of it is public."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from kifu_domain.games.res_arcana.goods import MOST_LIFE
from kifu_domain.games.res_arcana.state import BOUGHT, CONVERTED, FRONT, HAND, RETIRED, STOCK
from kifu_domain.kit import Sight, counted

Kind = Literal["creature", "artifact", "place", "spell"]
Tally = Literal[
    Kind,
    "kinds",
    "art",
    "gold",
    "elixir",
    "death",
    "power",
    "life",
    "wounds",
    "hand",
    "retired",
    "converted",
]


def a_card(kind: Kind | None) -> str:
    return "an artifact" if kind == "artifact" else f"a {kind or 'card'}"


class Measure(NamedTuple):
    of: Callable[[Sight, int], int]
    one: str
    many: str

    def words(self, number: int) -> str:
        return counted(number, self.one, self.many)

    def each(self, number: int) -> str:
        return f"for each {self.one}" if number == 1 else f"for every {number} {self.many}"


def _of_kind(kind: str) -> Measure:
    def count(t: Sight, seat: int) -> int:
        kinds = t.content.kinds
        return [kinds[card] for card in t[FRONT][seat]].count(kind)

    return Measure(count, f"{kind} in your front line", f"{kind}s in your front line")


def _in_stock(good: str) -> Measure:
    return Measure(lambda t, seat: getattr(t[STOCK][seat], good), good, good)


TALLIES: dict[str, Measure] = {
    **{kind: _of_kind(kind) for kind in ("creature", "artifact", "place", "spell")},
    **{good: _in_stock(good) for good in ("gold", "elixir", "death", "power", "life")},
    "kinds": Measure(
        lambda t, seat: len({t.content.kinds[card] for card in t[FRONT][seat]}),
        "type of card in your front line",
        "types of card in your front line",
    ),
    "art": Measure(
        lambda t, seat: sum(card in t.content.art for card in t[FRONT][seat]),
        "art card in your front line",
        "art cards in your front line",
    ),
    "wounds": Measure(lambda t, seat: MOST_LIFE - t[STOCK][seat].life, "life lost", "life lost"),
    "hand": Measure(
        lambda t, seat: t.size(HAND, seat) + len(t[BOUGHT][seat]), "card in hand", "cards in hand"
    ),
    "retired": Measure(
        lambda t, seat: len(t[RETIRED][seat]),
        "played card in your reserve",
        "played cards in your reserve",
    ),
    "converted": Measure(
        lambda t, seat: len(t[CONVERTED][seat]), "converted card", "converted cards"
    ),
}
