"""What keeps a well-formed pack from being played."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from kifu_domain.games.rising_sun.content import effects, names
from kifu_domain.games.rising_sun.content.effects import BuyBoth, CardValue, Honor, Price
from kifu_domain.games.rising_sun.content.schema import Pack
from kifu_domain.kit import Fault, no_such, word_fault

REGION_COUNTS, LAW_COUNTS = range(15, 101), range(12, 101)
# What the four laws of RS-15 do.
REQUIRED_LAWS = (Price("samurai", -1), CardValue(1, 2), BuyBoth(), Honor("region_with_ship", 1))
_GLOSSARY_NAMES = get_args(names.God) + get_args(names.Weapon)  # shared with regions and laws
_WITH_A_CHANGE = (Price, effects.Strength, effects.WeaponStrength)


def pack_faults(pack: Pack) -> Iterator[Fault]:
    sizes = (
        ("regions", len(pack.regions), REGION_COUNTS, "RS-3"),
        ("laws", len(pack.laws), LAW_COUNTS, "RS-16"),
    )
    for table, size, allowed, clause in sizes:
        if size not in allowed:
            span = f"{allowed[0]} to {allowed[-1]}"
            yield Fault(table, None, f"A pack has {span} {table}, not {size} ({clause}).")
        if size > allowed[-1]:
            return
    for faults in (_region_faults, _sea_faults, _home_faults, _law_faults):
        yield from faults(pack)
    named = {"regions": [r.name for r in pack.regions], "laws": [law.name for law in pack.laws]}
    for table, column in named.items():
        for row, name in enumerate(column):
            if name.casefold() in _GLOSSARY_NAMES:
                yield Fault(table, row, "A god or a weapon has the same name.")


def _region_faults(pack: Pack) -> Iterator[Fault]:
    regions = {region.name: region for region in pack.regions}
    yield from Fault.repeats("regions", (region.name.casefold() for region in pack.regions), "name")
    yield from Fault.repeats("regions", ((r.x, r.y) for r in pack.regions), "pair of x and y")
    for row, region in enumerate(pack.regions):
        if " " in region.name:
            yield Fault("regions", row, "A region's name is one word.")
        for name in region.borders:
            if name not in regions:
                yield Fault("regions", row, no_such("region", name, regions))
            elif name == region.name:
                yield Fault("regions", row, "A region cannot border itself.")


def _sea_faults(pack: Pack) -> Iterator[Fault]:
    """A misspelt sea would be one of its own, which links its region to no other."""
    coasts = Counter(sea for region in pack.regions for sea in region.seas)
    linking = [sea for sea, count in coasts.items() if count > 1]
    for row, region in enumerate(pack.regions):
        for sea in region.seas:
            if coasts[sea] == 1 and (fault := word_fault("sea", sea, linking)):
                yield Fault("regions", row, fault)


def _home_faults(pack: Pack) -> Iterator[Fault]:
    regions = {region.name: region for region in pack.regions}
    yield from Fault.repeats("homes", (home.clan for home in pack.homes), "clan")
    yield from Fault.repeats("homes", (home.region for home in pack.homes), "region")
    for clan in get_args(names.Clan):
        if all(home.clan != clan for home in pack.homes):
            yield Fault("homes", None, f"The {clan} clan has no home (RS-2).")
    for row, home in enumerate(pack.homes):
        if unknown := [name for name in (home.region, home.harbor) if name not in regions]:
            yield from (Fault("homes", row, no_such("region", name, regions)) for name in unknown)
            continue
        region, harbor = regions[home.region], regions[home.harbor]
        if not harbor.seas:
            yield Fault("homes", row, f"The harbor {harbor.name} lies on no sea (RS-3).")
        if not region.adjoins(harbor):
            yield Fault("homes", row, f"{harbor.name} does not border {region.name} (RS-3).")


def _law_faults(pack: Pack) -> Iterator[Fault]:
    yield from Fault.repeats("laws", (law.name.casefold() for law in pack.laws), "name")
    regions = {region.name.casefold() for region in pack.regions}
    for row, law in enumerate(pack.laws):
        if law.name.casefold() in regions:
            yield Fault("laws", row, "A region has the same name.")
        for effect in law.effects:
            if isinstance(effect, _WITH_A_CHANGE) and not effect.change:
                yield Fault("laws", row, "A change of 0 does nothing.")
            elif isinstance(effect, CardValue) and effect.card == effect.counts_as:
                yield Fault("laws", row, "Counting a card as itself does nothing.")
    for effect in REQUIRED_LAWS:
        if all(law.effects != (effect,) for law in pack.laws):
            message = f"A pack needs a law with just this effect: {effect.text()[:-1]} (RS-15)."
            yield Fault("laws", None, message)
