"""All that one viewer sees of the table, laid out for a board to be drawn from."""

from kifu_domain.games.rising_sun.content.index import realm, statutes
from kifu_domain.games.rising_sun.content.schema import Region
from kifu_domain.games.rising_sun.facts import Stance
from kifu_domain.games.rising_sun.moves import god_price
from kifu_domain.games.rising_sun.play.sides import force_of, stance_of
from kifu_domain.games.rising_sun.play.territory import has_piece, total_honor
from kifu_domain.games.rising_sun.state import (
    BATTLE,
    BETRAYAL_CARDS,
    BUSHIDO,
    BUSHIDO_ASIDE,
    BUSHIDO_PILE,
    CLAN,
    COINS,
    CONTROL,
    DECLARED,
    DEFENDER,
    ENTRANTS,
    FAVORED,
    FIRST,
    GODS,
    HONOR,
    LAST_CALLED,
    LAWS,
    LEADER,
    PICKS,
    ROUNDS,
    SAMURAI,
    SEALED_CARD,
    SEALED_PICK,
    SEALED_SIDE,
    SHIPS,
    SHOWN_CARD,
    SIDES,
    SPARE_SAMURAI,
    SPARE_SHIPS,
    VICTORIES,
    WEAPON_PILE,
    WEAPONS,
    WEAPONS_ASIDE,
    WIELDED,
    Clan,
    Declaration,
    God,
    Mandate,
    Weapon,
    some,
)
from kifu_domain.kit import ROUND, Datum, Sight, View


class Garrison(Datum, frozen=True):
    """One clan's pieces in one region."""

    seat: int
    samurai: int
    ships: int
    leader: bool


class RegionView(Datum, frozen=True):
    name: str
    worth: int
    x: int
    y: int
    borders: tuple[str, ...]
    seas: tuple[str, ...]
    controller: int | None
    garrisons: tuple[Garrison, ...]


class ClanView(Datum, frozen=True):
    """The hands are empty, and a sealed pick is None, for a viewer who cannot see them."""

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
    """A sealed stance or card is None for a viewer who cannot see it."""

    seat: int
    stance: Stance | None
    ally: int | None
    committed: bool
    bushido: int | None
    weapons: tuple[Weapon, ...]  # that count for it
    total: int | None  # of a fighter, once cards are shown


class BattleView(Datum, frozen=True):
    region: str
    declarer: int
    defender: int | None
    stances_shown: bool
    participants: tuple[Participant, ...]  # in order of entry


class LawView(Datum, frozen=True):
    name: str
    text: str


class GodView(Datum, frozen=True):
    god: God
    price: int
    called: bool  # this round


class RisingSunView(View, frozen=True):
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
    declared: tuple[Declaration, ...]  # still to be fought
    battle: BattleView | None
    bushido_pile: int
    weapon_pile: int
    bushido_aside: tuple[int, ...]
    weapons_aside: tuple[Weapon, ...]


def view_of(t: Sight) -> RisingSunView:
    land, laws, now = realm(t), statutes(t), t.value(ROUND)
    return RisingSunView(
        round=now,
        rounds=t.option(ROUNDS),
        first=t.value(FIRST),
        clans=tuple(_clan(t, seat, score) for seat, score in enumerate(total_honor(t))),
        regions=tuple(_region(t, region) for region in land.regions.values()),
        laws=tuple(LawView(name, land.laws[name].text()) for name in t.value(LAWS)),
        gods=tuple(GodView(god, god_price(t, god), 0 < t[LAST_CALLED][god] == now) for god in GODS),
        samurai_price=laws.price("samurai"),
        ship_price=laws.price("ship"),
        joining_fee=laws.price("joining"),
        declared=t.value(DECLARED),
        battle=_battle(t),
        bushido_pile=t.size(BUSHIDO_PILE),
        weapon_pile=t.size(WEAPON_PILE),
        bushido_aside=tuple(sorted(t.value(BUSHIDO_ASIDE))),
        weapons_aside=tuple(sorted(t.value(WEAPONS_ASIDE))),
    )


def _clan(t: Sight, seat: int, score: int) -> ClanView:
    picks = t.value(PICKS)
    return ClanView(
        seat=seat,
        clan=t[CLAN][seat],
        coins=t[COINS][seat],
        honor=t[HONOR][seat],
        score=score,
        betrayal_cards=t[BETRAYAL_CARDS][seat],
        spare_samurai=t[SPARE_SAMURAI][seat],
        spare_ships=t[SPARE_SHIPS][seat],
        bushido_count=t.size(BUSHIDO, seat),
        weapon_count=t.size(WEAPONS, seat),
        bushido=tuple(sorted(t[BUSHIDO][seat])),
        weapons=tuple(sorted(t[WEAPONS][seat])),
        pick=picks[seat] if picks else t[SEALED_PICK][seat],
        victories=t[VICTORIES][seat],
        favored=t.value(FAVORED) == seat,
    )


def _region(t: Sight, region: Region) -> RegionView:
    at = region.name
    garrisons = tuple(
        Garrison(seat, t[SAMURAI][seat].count(at), t[SHIPS][seat].count(at), at in t[LEADER][seat])
        for seat in t.seats
        if has_piece(t, seat, at)
    )
    borders, controller = realm(t).neighbors[at], some(t[CONTROL][at])
    return RegionView(
        at, region.worth, region.x, region.y, borders, region.seas, controller, garrisons
    )


def _battle(t: Sight) -> BattleView | None:
    if (battle := t.value(BATTLE)) is None:
        return None
    participants = tuple(_participant(t, seat) for seat in t.value(ENTRANTS))
    defender, shown = some(t.value(DEFENDER)), bool(t.value(SIDES))
    return BattleView(battle.region, battle.declarer, defender, shown, participants)


def _participant(t: Sight, seat: int) -> Participant:
    sides = t.value(SIDES)
    side = sides[seat] if sides else t[SEALED_SIDE][seat]
    stance, ally = (None, None) if side is None else stance_of(seat, side)
    card = t[SHOWN_CARD][seat] or next(iter(t[SEALED_CARD][seat]), None)
    committed = bool(card or t.size(SEALED_CARD, seat))
    counted = side == seat and bool(t[SHOWN_CARD] or t[WIELDED])
    total = force_of(t, seat).total if counted else None
    return Participant(seat, stance, ally, committed, card, t[WIELDED][seat], total)
