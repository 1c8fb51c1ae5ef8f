"""The game's declaration."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from kifu_domain import deals
from kifu_domain.bots import Bot
from kifu_domain.games.rising_sun import promises, state  # noqa: F401  (declares the promises)
from kifu_domain.games.rising_sun.bot.promise_worth import promise_worth
from kifu_domain.games.rising_sun.bot.search_guide import Guide
from kifu_domain.games.rising_sun.bot.smart import SmartBot
from kifu_domain.games.rising_sun.bot.win_features import win_features
from kifu_domain.games.rising_sun.bot.win_weights import WEIGHTS
from kifu_domain.games.rising_sun.content.checks import pack_faults
from kifu_domain.games.rising_sun.content.index import Index
from kifu_domain.games.rising_sun.content.schema import Pack, Region
from kifu_domain.games.rising_sun.facts import PieceBought
from kifu_domain.games.rising_sun.impact import impact
from kifu_domain.games.rising_sun.moves import GIFTS, WEAPON_TEXTS, BuyNothing
from kifu_domain.games.rising_sun.orders import ORDERS, conditions, moves_to_queue
from kifu_domain.games.rising_sun.play import outlook, rounds, setup, territory
from kifu_domain.games.rising_sun.play.ranges import ranges_of
from kifu_domain.games.rising_sun.state import BETRAYAL_CARDS, COINS, HONOR, Sight, Table
from kifu_domain.games.rising_sun.view import view_of
from kifu_domain.kit import (
    ROUND,
    Bring,
    Fault,
    Move,
    Question,
    Rules,
    Scope,
    SeenMove,
    Stakes,
    View,
    listed,
)
from kifu_domain.kit.ranges import Ranges


class RisingSun(Rules):
    """The rules of rules.md, as the engine calls them."""

    name, title = "rising-sun", "Rising Sun"
    summary = "Clans fight for regions, and buy each other's help before every battle."
    version, oldest_version = 1, 1
    seat_counts = range(2, 6)
    options = (state.ROUNDS, state.WAR_TARGETS, state.CONTROLLER_PAYS, state.AS_WRITTEN)
    content_type = Pack
    messages = "kifu.v1.rising_sun_pb2:RisingSun"
    board = "kifu_replays.render.boards.rising_sun"
    orders = ORDERS
    scopes = ("battle", "round", "game")
    stakes = Stakes(COINS, BETRAYAL_CARDS, HONOR, "RS-33", "RS-34", "RS-35", "RS-36")
    score_name = "honor"
    state = state.STATE  # last, since it hides the module from the lines after it

    def start(self, t: Table) -> None:
        setup.set_up(t)
        rounds.begin_round(t)

    def contradicts(self, t: Sight, seen: SeenMove) -> bool:
        return isinstance(seen.move, BuyNothing) and isinstance(seen.first_fact, PieceBought)

    def view(self, t: Sight) -> View:
        return view_of(t)

    def scores(self, t: Sight) -> Sequence[int]:
        return territory.total_honor(t)

    def census(self, t: Table) -> Counter[Hashable]:
        bushido = t.items_in(state.BUSHIDO_PILE, state.BUSHIDO, state.SEALED_CARD)
        bushido += [*t[state.SHOWN_CARD].values(), *t.value(state.BUSHIDO_ASIDE)]
        weapons = t.items_in(state.WEAPON_PILE, state.WEAPONS, state.WEAPONS_ASIDE)
        weapons += [weapon for wielded in t[state.WIELDED].values() for weapon in wielded]
        counts = Counter[Hashable]([*(("bushido", card) for card in bushido), *weapons])
        counts["coins"] = t.value(state.BANK) + sum(t[COINS].values())
        for seat in t.seats:
            counts["betrayal cards"] += t[BETRAYAL_CARDS][seat] + deals.staked(t, seat)
            for piece, zone in state.ON_MAP.items():
                counts[piece, seat] = len(t[zone][seat])
            for piece, spare in state.SPARE.items():
                counts[piece, seat] += t[spare][seat]
        return counts

    def ranges(self, t: Table) -> Ranges:
        return ranges_of(t)

    def impact(self, t: Sight, seat: int, move: Move) -> Mapping[int, float]:
        return impact(t, seat, move)

    def order_conditions(self, t: Sight, seat: int) -> Mapping[str, bool]:
        return conditions(t, seat)

    def moves_to_queue(self, t: Sight, seat: int) -> Mapping[type[Question], Sequence[Move]]:
        return moves_to_queue(t, seat)

    def smart_bot(self, seed: int | None) -> Bot:
        return SmartBot(seed)

    promise_worth = staticmethod(promise_worth)
    win_features = staticmethod(win_features)
    win_weights = WEIGHTS
    search_guide = Guide()

    def seat_name(self, t: Sight, seat: int) -> str:
        clan = t[state.CLAN][seat]
        return clan.title() if clan else f"Seat{seat}"

    def last_round(self, t: Sight) -> int:
        return t.option(state.ROUNDS)

    def battle_region(self, t: Sight) -> str:
        battle = t.value(state.BATTLE)
        return battle.region if battle else ""

    def moves_to_come(
        self, t: Sight, seat: int, scope: Scope, *, later: bool = False
    ) -> Sequence[Move]:
        return outlook.moves_to_come(t, seat, scope, later=later)

    def traits(self, t: Table, seat: int) -> Mapping[str, str]:
        opener = t.value(state.FIRST) - t.value(ROUND) + 1
        place = (seat - opener) % len(t.seats) + 1
        return {"clan": t.name(seat), "opening turn": str(place)}

    def feats(self, t: Table) -> Mapping[str, int]:
        fought = t[state.FOUGHT]
        return {
            "rounds": t.value(ROUND),
            "battles": sum(fought.values()),
            "contested battles": sum(count for fighters, count in fought.items() if fighters > 1),
            "regions controlled": len(t[state.CONTROL]),
        }

    def check_content(self, content: Pack) -> Iterator[Fault]:
        return pack_faults(content)

    def prepare(self, content: Pack) -> Index:
        return Index(content)

    def glossary(self, content: Index) -> Mapping[str, str]:
        return {
            **{god.title(): text for god, text in GIFTS.items()},
            **{weapon.title(): text for weapon, text in WEAPON_TEXTS.items()},
            **{name: law.text() for name, law in content.laws.items()},
            **{name: _region_text(content, region) for name, region in content.regions.items()},
        }

    def vocabulary(self, t: Sight, field: str) -> Mapping[str, Any]:
        if field in ("region", "origin", "destination"):
            return {name: name for name in t.content.regions}
        if field == "law":
            return {name: name for name in t.content.laws}
        return {}

    def ready_made(self, content: Index) -> Mapping[str, Bring]:
        return {clan: setup.ClanChoice(clan) for clan in state.CLANS}

    def check_bring(self, t: Table, seat: int, bring: Any) -> None:
        if bring is not None:
            setup.check_choice(t, bring)

    def show_bring(self, t: Table, seat: int, bring: setup.ClanChoice) -> None:
        setup.claim(t, seat, bring.clan)

    def withdraw_bring(self, t: Table, seat: int, bring: setup.ClanChoice) -> None:
        t.drop(state.CLAN, seat)


def _region_text(index: Index, region: Region) -> str:
    borders = listed(index.neighbors[region.name], empty="no region")
    seas = f"{listed(region.seas)} {'seas' if len(region.seas) > 1 else 'sea'}"
    coast = f" It lies on the {seas}." if region.seas else ""
    return f"Worth {region.worth} honor. It borders {borders}.{coast}"
