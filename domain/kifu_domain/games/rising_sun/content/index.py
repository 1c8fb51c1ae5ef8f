"""A pack as the rules read it: the map with its indexes, and what any set of laws comes to."""

from collections.abc import Iterable
from functools import lru_cache

from kifu_domain.games.rising_sun.content import effects
from kifu_domain.games.rising_sun.content.names import Weapon
from kifu_domain.games.rising_sun.content.schema import Pack
from kifu_domain.kit import Handlers, Refusal, no_such

PRICES: dict[effects.Purchase, int] = {"samurai": 3, "ship": 5, "god": 1, "joining": 1}
WEAPON_STRENGTHS: dict[Weapon, int] = {"upgrade": 1, "katana": 2, "spear": 0, "tanto": 0, "yari": 0}


class ActiveLaws:
    """The game's figures under some laws. Changes add up; of two card values the later holds."""

    def __init__(self, in_force: Iterable[effects.Effect]) -> None:
        self.prices = dict(PRICES)
        self.buy_both = False
        self.card_values = [0, 1, 2, 3, 4, 5]  # by printed value; 0 is no card
        self.weapon_strengths = dict(WEAPON_STRENGTHS)
        self.strengths: list[effects.Strength] = []
        self.honors: list[effects.Honor] = []
        for effect in in_force:
            apply(effect, self)

    def price(self, purchase: effects.Purchase, extra: int = 0) -> int:
        return max(0, self.prices[purchase] + extra)


apply: Handlers[[ActiveLaws], None] = Handlers(effects.Effect, "apply")


@apply.on(effects.Price)
def _price(effect: effects.Price, laws: ActiveLaws) -> None:
    laws.prices[effect.of] += effect.change


@apply.on(effects.BuyBoth)
def _buy_both(effect: effects.BuyBoth, laws: ActiveLaws) -> None:
    laws.buy_both = True


@apply.on(effects.CardValue)
def _card_value(effect: effects.CardValue, laws: ActiveLaws) -> None:
    laws.card_values[effect.card] = effect.counts_as


@apply.on(effects.WeaponStrength)
def _weapon_strength(effect: effects.WeaponStrength, laws: ActiveLaws) -> None:
    laws.weapon_strengths[effect.weapon] += effect.change


@apply.on(effects.Strength)
def _strength(effect: effects.Strength, laws: ActiveLaws) -> None:
    laws.strengths.append(effect)


@apply.on(effects.Honor)
def _honor(effect: effects.Honor, laws: ActiveLaws) -> None:
    laws.honors.append(effect)


class Index:
    """The prepared pack, which is `t.content`: its rows by name, and the map's links."""

    def __init__(self, pack: Pack) -> None:
        regions = pack.regions
        self.regions = {region.name: region for region in regions}
        self.worth = {region.name: region.worth for region in regions}
        self.homes = {home.clan: home for home in pack.homes}
        self.laws = {law.name: law for law in pack.laws}
        self.coast = tuple(region.name for region in regions if region.seas)
        self.neighbors = {
            one.name: tuple(other.name for other in regions if one.adjoins(other))
            for one in regions
        }
        # The coastal regions that share a sea with each region, itself among them.
        self.sea_neighbors = {
            one.name: tuple(other.name for other in regions if {*one.seas} & {*other.seas})
            for one in regions
        }
        self.combine_laws = lru_cache(maxsize=512)(self._combine_laws)

    def _combine_laws(self, laws: tuple[str, ...]) -> ActiveLaws:
        return ActiveLaws(effect for name in laws for effect in self.laws[name].effects)

    def unknown_region(self, region: str, clause: str) -> Refusal | None:
        """The refusal of a move that names a region that the map lacks."""
        if region in self.regions:
            return None
        return Refusal(no_such("region", region, self.regions), clause)
