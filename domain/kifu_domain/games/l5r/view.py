"""The table as one viewer sees it, with every stat worked out."""

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.vocabulary import Faction, Occasion
from kifu_domain.games.l5r.play import armies, equipment, family, favor, gold, stats
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import ROUND, Datum, View


class CardView(Datum, frozen=True):
    """A card in play."""

    piece: int
    card: str
    kind: str
    owner: int
    bowed: bool
    force: int
    gold: int
    modifiers: tuple[s.Modifier, ...]


class UnitView(Datum, frozen=True):
    """A personality with its attachments. `province` is where it is assigned, or 0 at home."""

    personality: CardView
    chi: int
    personal_honor: int
    dishonored: bool
    cavalry: bool
    force: int
    province: int
    attachments: tuple[CardView, ...]


class ProvinceView(Datum, frozen=True):
    """A province. `card` is empty if it has none, or if the viewer cannot see it."""

    number: int
    card: str
    face_down: bool


class DeedCount(Datum, frozen=True):
    """How often a family has done something that a ring can ask for (L5-12)."""

    deed: str
    count: int


class FamilyView(Datum, frozen=True):
    """All that one seat has. A pile that the viewer cannot see is empty, but has its size."""

    seat: int
    faction: Faction
    stronghold: str
    out: bool
    honor: int
    province_strength: int
    gold: int
    provinces: tuple[ProvinceView, ...]
    estate: tuple[CardView, ...]
    units: tuple[UnitView, ...]
    rings: tuple[str, ...]
    modifiers: tuple[s.Modifier, ...]
    deeds: tuple[DeedCount, ...]
    hand_size: int
    hand: tuple[str, ...]
    focused_size: int
    focused: tuple[str, ...]
    played: tuple[str, ...]
    fate_deck_size: int
    dynasty_deck_size: int
    fate_discards: tuple[str, ...]
    dynasty_discards: tuple[str, ...]
    honored_dead: tuple[str, ...]
    dishonored_dead: tuple[str, ...]
    favor_total: int
    side: s.Side | None
    standing_orders: tuple[Occasion, ...]


class FrontView(Datum, frozen=True):
    """The two sides' forces at a province where units are assigned."""

    province: int
    attack: int
    defense: int


class AttackView(Datum, frozen=True):
    """The attack in progress. `battlefield` is the province being fought over, or 0."""

    attacker: int
    defender: int
    invited_to_attack: tuple[int, ...]
    invited_to_defend: tuple[int, ...]
    fronts: tuple[FrontView, ...]
    battlefield: int
    terrain: s.LaidTerrain | None


class TableView(View, frozen=True):
    """The whole game as one viewer sees it. `pending` holds the triggers open to reactions."""

    round: int
    turn: int
    active: int
    phase: s.TurnPhase
    favor: int | None
    families: tuple[FamilyView, ...]
    attack: AttackView | None
    duel: s.Duel | None
    pending: tuple[s.Happening, ...]


def view_of(t: Sight) -> TableView:
    holder = t.value(s.FAVOR)
    return TableView(
        round=t.value(ROUND),
        turn=t.value(s.TURN),
        active=t.value(s.ACTIVE),
        phase=t.value(s.TURN_PHASE),
        favor=None if holder == s.NOBODY else holder,
        families=t.derived(_families),
        attack=_attack(t),
        duel=t.value(s.DUEL),
        pending=t.value(s.PENDING),
    )


def _card(t: Sight, piece: int) -> CardView:
    card = s.card_of(t, piece)
    numbers = (stats.force(t, piece), stats.gold(t, piece), t[s.MODIFIERS][piece])
    return CardView(piece, card.title, card.kind, t[s.OWNED_BY][piece], t[s.BOWED][piece], *numbers)


def _unit(t: Sight, piece: int) -> UnitView:
    return UnitView(
        personality=_card(t, piece),
        chi=stats.chi(t, piece),
        personal_honor=stats.personal_honor(t, piece),
        dishonored=t[s.DISHONORED][piece],
        cavalry=stats.is_cavalry(t, piece),
        force=stats.unit_force(t, piece),
        province=t[s.ASSIGNED][piece],
        attachments=tuple(_card(t, each) for each in t[s.ATTACHED][piece]),
    )


def _families(t: Sight) -> tuple[FamilyView, ...]:
    return tuple(_family(t, seat) for seat in t.seats)


def _family(t: Sight, seat: int) -> FamilyView:
    stronghold, covered = s.card_of(t, t[s.STRONGHOLD][seat]), t[s.COVERED][seat]
    cards = dict(zip(covered, t[s.FACE_DOWN][seat], strict=False)) | dict(family.face_up(t, seat))
    deeds = sorted((deed, n) for (whose, deed), n in t[s.DEEDS].items() if whose == seat)
    return FamilyView(
        seat=seat,
        faction=stronghold.faction,  # type: ignore[arg-type]
        stronghold=stronghold.title,
        out=t[s.OUT][seat],
        honor=t[s.HONOR][seat],
        province_strength=stats.province_strength(t, seat),
        gold=gold.funds(t, seat),
        provinces=tuple(
            ProvinceView(n, cards.get(n, ""), n in covered) for n in t[s.PROVINCES][seat]
        ),
        estate=tuple(_card(t, piece) for piece in t[s.ESTATE][seat]),
        units=tuple(_unit(t, piece) for piece in t[s.PEOPLE][seat]),
        rings=tuple(sorted(equipment.elements(t, seat))),
        modifiers=t[s.ALTERED][seat],
        deeds=tuple(DeedCount(*deed) for deed in deeds),
        hand_size=t.size(s.HAND, seat),
        hand=t[s.HAND][seat],
        focused_size=t.size(s.FOCUSED, seat),
        focused=t[s.FOCUSED][seat],
        played=t[s.PLAYED][seat],
        fate_deck_size=t.size(s.FATE_DECK, seat) + t.size(s.SEARCHED, seat),
        dynasty_deck_size=t.size(s.DYNASTY_DECK, seat),
        fate_discards=t[s.FATE_DISCARDS][seat],
        dynasty_discards=t[s.DYNASTY_DISCARDS][seat],
        honored_dead=t[s.HONORED_DEAD][seat],
        dishonored_dead=t[s.DISHONORED_DEAD][seat],
        favor_total=favor.total(t, seat),
        side=t[s.SIDE][seat],
        standing_orders=t[s.ORDERS][seat],
    )


def _attack(t: Sight) -> AttackView | None:
    campaign = t.value(s.CAMPAIGN)
    if campaign is None:
        return None
    provinces = sorted(set(t[s.ASSIGNED].values()))
    return AttackView(
        attacker=campaign.attacker,
        defender=campaign.defender,
        invited_to_attack=t[s.INVITED]["attack"],
        invited_to_defend=t[s.INVITED]["defense"],
        fronts=tuple(FrontView(n, *armies.forces(t, n)) for n in provinces),
        battlefield=t.value(s.BATTLEFIELD),
        terrain=t.value(s.TERRAIN),
    )
