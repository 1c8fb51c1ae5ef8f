"""What people call the seats: by the game's name for one, such as "Red", or by its player's."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, Self

from kifu_domain.kit.common import PLAYERS
from kifu_domain.kit.refusal import invalid
from kifu_domain.kit.sight import Sight
from kifu_domain.kit.text import listed, quoted, suggestion


def name_key(name: str) -> str:
    r"""A name as it is compared: without case, width, invisible marks or spare spaces.

    >>> name_key("  Mary\u200f  ANN ")
    'mary ann'
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


class SeatNames(NamedTuple):
    """The names of a table's seats and of their players. A free seat's player is "".

    A seat's own name always means that seat, so nobody can take it over by joining under it.

    >>> names = SeatNames(["Red", "Blue", "Green"], ["Ann", "red", "ann"])
    >>> names.matching("RED"), names.matching("Ann"), names.matching("Zed")
    ((0,), (0, 2), ())
    >>> names.label(2)
    'Green ("ann")'
    """

    seats: Sequence[str]
    players: Sequence[str]

    @classmethod
    def of(cls, t: Sight) -> Self:
        players = [player.name if (player := t[PLAYERS][seat]) else "" for seat in t.seats]
        return cls([t.name(seat) for seat in t.seats], players)

    def words(self) -> dict[str, tuple[int, ...]]:
        """The `name_key` of every name, with the seats that it can mean."""
        keys = [name_key(player) for player in self.players]
        players = {key: tuple(s for s, its in enumerate(keys) if its == key) for key in keys if key}
        return players | {name_key(name): (seat,) for seat, name in enumerate(self.seats)}

    def first_names(self) -> dict[str, tuple[int, ...]]:
        """Like `words`, for the first word of each longer name that can mean nobody else.

        >>> SeatNames(["A", "B", "C", "D"], ["Ann Lee", "Bo Ek", "Bo Li", "A Ha"]).first_names()
        {'ann': (0,)}
        """
        firsts, taken = [name_key(name).partition(" ")[0] for name in self.players], self.words()
        return {
            first: (seat,)
            for seat, first in enumerate(firsts)
            if first[:1].isalpha() and firsts.count(first) == 1 and first not in taken
        }

    def matching(self, typed: str) -> tuple[int, ...]:
        """The seats that a name can mean: none, one, or several whose players share it."""
        return (self.words() | self.first_names()).get(name_key(typed), ())

    def find(self, typed: str) -> int:
        """The one seat that a number, a seat's name or a player's name means, or a `Refusal`."""
        numbers = {str(seat): (seat,) for seat in range(len(self.seats))}
        found = numbers.get(typed.strip()) or self.matching(typed)
        if len(found) == 1:
            return found[0]
        shown = quoted(typed.strip()[:40])
        if found:
            choices = listed((self.seats[seat] for seat in found), "or")
            raise invalid(f"More than one player is called {shown}: say {choices}.")
        everyone = listed(map(self.label, range(len(self.seats))))
        hint = suggestion(typed.strip(), [*self.seats, *filter(None, self.players)])
        raise invalid(f"No seat or player is called {shown}.{hint} The seats are {everyone}.")

    def label(self, seat: int) -> str:
        """A seat's name with its player's beside it."""
        player = self.players[seat]
        return f"{self.seats[seat]} ({quoted(player)})" if player else self.seats[seat]
