"""All that one viewer sees of the table, laid out for a board to be drawn from."""

from functools import lru_cache

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.content.index import Index
from kifu_domain.games.rising_sun.moves import god_price
from kifu_domain.games.rising_sun.play import territory
from kifu_domain.games.rising_sun.play.sides import force_of, stance_of
from kifu_domain.games.rising_sun.state import Clan, God, Mandate, Sight, Weapon, active_laws
from kifu_domain.kit import ROUND, Datum, View


class Garrison(Datum, frozen=True):
    """One clan's pieces in one region."""

    seat: int
    samurai: int
    ships: int
    leader: bool


class RegionView(Datum, frozen=True):
    """A region of the pack, with its controller and the pieces in it."""

    name: str
    worth: int
    x: int
    y: int
    borders: tuple[str, ...]
    seas: tuple[str, ...]
    controller: int | None
    garrisons: tuple[Garrison, ...]


class ClanView(Datum, frozen=True):
    """One clan's holdings. Hands are empty, and a sealed pick None, if they cannot be seen."""

    seat: int
    clan: Clan | None
    coins: int
    honor: int  # won in play
    score: int  # with regions and ships: the final honor, if the game ended now
    betrayal_cards: int
    spare_samurai: int
    spare_ships: int
    bushido_count: int
    weapon_count: int
    bushido: tuple[int, ...]
    weapons: tuple[Weapon, ...]
    pick: Mandate | None
    victories: int  # this round
    favored: bool  # Benzaiten owes it a card


class Participant(Datum, frozen=True):
    """A clan in the battle. A sealed stance or card is None if it cannot be seen."""

    seat: int
    stance: facts.Stance | None
    ally: int | None
    committed: bool
    bushido: int | None
    weapons: tuple[Weapon, ...]  # that count for it
    total: int | None  # of a fighter, once cards are shown


class BattleView(Datum, frozen=True):
    """The battle being fought, as far as the viewer can see it."""

    region: str
    declarer: int
    defender: int | None
    stances_shown: bool
    participants: tuple[Participant, ...]  # in order of entry


class LawView(Datum, frozen=True):
    """A law in force, with its printed text."""

    name: str
    text: str


class GodView(Datum, frozen=True):
    """A god, with what calling it costs now (RS-18)."""

    god: God
    price: int
    called: bool  # this round


class RisingSunView(View, frozen=True):
    """The whole table for one viewer. Prices are those under the laws in force."""

    round: int
    rounds: int
    first: int
    clans: tuple[ClanView, ...]  # by seat
    regions: tuple[RegionView, ...]
    laws: tuple[LawView, ...]
    gods: tuple[GodView, ...]
    samurai_price: int
    ship_price: int
    joining_fee: int
    declared: tuple[state.Declaration, ...]  # still to be fought
    battle: BattleView | None
    bushido_pile: int
    weapon_pile: int
    bushido_aside: tuple[int, ...]
    weapons_aside: tuple[Weapon, ...]


def view_of(t: Sight) -> RisingSunView:
    laws, called, now = active_laws(t), t[state.LAST_CALLED], t.value(ROUND)
    return RisingSunView(
        round=now,
        rounds=t.option(state.ROUNDS),
        first=t.value(state.FIRST),
        clans=tuple(_clan(t, seat, score) for seat, score in enumerate(territory.total_honor(t))),
        regions=t.derived(_regions),
        laws=tuple(LawView(name, t.content.laws[name].text()) for name in t.value(state.LAWS)),
        gods=tuple(GodView(god, god_price(t, god), 0 < called[god] == now) for god in state.GODS),
        samurai_price=laws.price("samurai"),
        ship_price=laws.price("ship"),
        joining_fee=laws.price("joining"),
        declared=t.value(state.DECLARED),
        battle=_battle(t),
        bushido_pile=t.size(state.BUSHIDO_PILE),
        weapon_pile=t.size(state.WEAPON_PILE),
        bushido_aside=tuple(sorted(t.value(state.BUSHIDO_ASIDE))),
        weapons_aside=tuple(sorted(t.value(state.WEAPONS_ASIDE))),
    )


def _clan(t: Sight, seat: int, score: int) -> ClanView:
    picks = t.value(state.PICKS)
    return ClanView(
        seat=seat,
        clan=t[state.CLAN][seat],
        coins=t[state.COINS][seat],
        honor=t[state.HONOR][seat],
        score=score,
        betrayal_cards=t[state.BETRAYAL_CARDS][seat],
        spare_samurai=t[state.SPARE_SAMURAI][seat],
        spare_ships=t[state.SPARE_SHIPS][seat],
        bushido_count=t.size(state.BUSHIDO, seat),
        weapon_count=t.size(state.WEAPONS, seat),
        bushido=tuple(sorted(t[state.BUSHIDO][seat])),
        weapons=tuple(sorted(t[state.WEAPONS][seat])),
        pick=picks[seat] if picks else t[state.SEALED_PICK][seat],
        victories=t[state.VICTORIES][seat],
        favored=t.value(state.FAVORED) == seat,
    )


def _regions(t: Sight) -> tuple[RegionView, ...]:
    samurai, ships, leaders = t[state.SAMURAI], t[state.SHIPS], t[state.LEADER]
    pieces = tuple([(samurai[seat], ships[seat], leaders[seat]) for seat in t.seats])
    return _regions_with(t.content, pieces, tuple(t[state.CONTROL].items()))


@lru_cache(256)  # most moves leave the map as it was
def _regions_with(
    content: Index,
    pieces: tuple[tuple[tuple[str, ...], ...], ...],
    control: tuple[tuple[str, int], ...],
) -> tuple[RegionView, ...]:
    garrisons: dict[str, tuple[Garrison, ...]] = dict.fromkeys(content.regions, ())
    for seat, (samurai, ships, leader) in enumerate(pieces):
        for at in dict.fromkeys(samurai + ships + leader):
            garrisons[at] += (Garrison(seat, samurai.count(at), ships.count(at), at in leader),)
    holders, borders = {at: state.some(seat) for at, seat in control}, content.neighbors
    return tuple(
        RegionView(at, r.worth, r.x, r.y, borders[at], r.seas, holders.get(at), garrisons[at])
        for at, r in content.regions.items()
    )


def _battle(t: Sight) -> BattleView | None:
    if (battle := t.value(state.BATTLE)) is None:
        return None
    participants = tuple(_participant(t, seat) for seat in t.value(state.ENTRANTS))
    defender, shown = state.some(t.value(state.DEFENDER)), bool(t.value(state.SIDES))
    return BattleView(battle.region, battle.declarer, defender, shown, participants)


def _participant(t: Sight, seat: int) -> Participant:
    sides = t.value(state.SIDES)
    side = sides[seat] if sides else t[state.SEALED_SIDE][seat]
    stance, ally = (None, None) if side is None else stance_of(seat, side)
    card = t[state.SHOWN_CARD][seat] or next(iter(t[state.SEALED_CARD][seat]), None)
    committed = bool(card or t.size(state.SEALED_CARD, seat))
    counted = side == seat and bool(t[state.SHOWN_CARD] or t[state.WIELDED])
    total = force_of(t, seat).total if counted else None
    return Participant(seat, stance, ally, committed, card, t[state.WIELDED][seat], total)
