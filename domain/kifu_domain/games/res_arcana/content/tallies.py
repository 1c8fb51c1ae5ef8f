"""What a card can count, and the words for it. All of it is public."""

from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from kifu_domain.kit import counted

Kind = Literal["creature", "artifact", "place", "spell"]
Good = Literal["gold", "elixir", "death", "power", "life"]
Tally = Literal[Kind, "kinds", "art", Good, "wounds", "hand", "retired", "converted"]
Positive = Annotated[int, Meta(ge=1)]


def a_card(kind: Kind | None) -> str:
    return "an artifact" if kind == "artifact" else f"a {kind or 'card'}"


class Unit(NamedTuple):
    """The words for one and for several of something that a card counts."""

    one: str
    many: str

    def words(self, number: int) -> str:
        return counted(number, self.one, self.many)

    def each(self, number: int) -> str:
        return f"for each {self.one}" if number == 1 else f"for every {number} {self.many}"


_FRONT = "in your front line"
TALLIES: dict[str, Unit] = {
    **{kind: Unit(f"{kind} {_FRONT}", f"{kind}s {_FRONT}") for kind in get_args(Kind)},
    **{good: Unit(good, good) for good in get_args(Good)},
    "kinds": Unit(f"type of card {_FRONT}", f"types of card {_FRONT}"),
    "art": Unit(f"art card {_FRONT}", f"art cards {_FRONT}"),
    "wounds": Unit("life lost", "life lost"),
    "hand": Unit("card in hand", "cards in hand"),
    "retired": Unit("played card in your reserve", "played cards in your reserve"),
    "converted": Unit("converted card", "converted cards"),
}
