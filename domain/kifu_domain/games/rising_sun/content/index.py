"""A pack as the rules read it: the map with its indexes, and what any set of laws comes to."""

from collections.abc import Iterable
from functools import lru_cache

from kifu_domain.games.rising_sun.content.schema import (
    BuyBoth,
    CardValue,
    Effect,
    Honor,
    Pack,
    Price,
    Strength,
    Ware,
    WeaponStrength,
)
from kifu_domain.games.rising_sun.state import LAWS, Weapon
from kifu_domain.kit import Refusal, Sight, no_such

PRICES: dict[Ware, int] = {"samurai": 3, "ship": 5, "god": 1, "joining": 1}
WEAPON_STRENGTHS: dict[Weapon, int] = {"upgrade": 1, "katana": 2, "spear": 0, "tanto": 0, "yari": 0}


class Statutes:
    """The game's figures under some laws. Changes add up; of two card values the later holds."""

    def __init__(self, effects: Iterable[Effect]) -> None:
        self._prices = dict(PRICES)
        self.buy_both = False
        self.card_values = [0, 1, 2, 3, 4, 5]  # by printed value; 0 is no card
        self.weapon_strengths = dict(WEAPON_STRENGTHS)
        self.strengths: list[Strength] = []
        self.honors: list[Honor] = []
        for effect in effects:
            match effect:
                case Price():
                    self._prices[effect.of] += effect.change
                case BuyBoth():
                    self.buy_both = True
                case CardValue():
                    self.card_values[effect.card] = effect.counts_as
                case WeaponStrength():
                    self.weapon_strengths[effect.weapon] += effect.change
                case Strength():
                    self.strengths.append(effect)
                case Honor():
                    self.honors.append(effect)

    def price(self, ware: Ware, extra: int = 0) -> int:
        return max(0, self._prices[ware] + extra)


class Realm:
    def __init__(self, pack: Pack) -> None:
        regions = pack.regions
        self.regions = {region.name: region for region in regions}
        self.worth = {region.name: region.worth for region in regions}
        self.homes = {home.clan: home for home in pack.homes}
        self.laws = {law.name: law for law in pack.laws}
        self.coast = tuple(region.name for region in regions if region.seas)
        # A border counts from both sides, whichever of the two regions lists it.
        self.neighbors = {
            one.name: tuple(
                other.name
                for other in regions
                if other.name in one.borders or one.name in other.borders
            )
            for one in regions
        }
        # The coastal regions that share a sea with each region, itself among them.
        self.shores = {
            one.name: tuple(other.name for other in regions if {*one.seas} & {*other.seas})
            for one in regions
        }
        self.under = lru_cache(maxsize=512)(self._under)

    def _under(self, laws: tuple[str, ...]) -> Statutes:
        return Statutes(effect for name in laws for effect in self.laws[name].effects)

    def unknown(self, region: str, clause: str) -> Refusal | None:
        """The refusal of a move that names a region that the map lacks."""
        if region in self.regions:
            return None
        return Refusal(no_such("region", region, self.regions), clause)


def realm(t: Sight) -> Realm:
    prepared: Realm = t.content
    return prepared


def statutes(t: Sight) -> Statutes:
    """The figures under the laws now in force."""
    prepared: Realm = t.content
    return prepared.under(t[LAWS][None])
