"""Legend of the Five Rings: each family's provinces and army, and the attack or duel in hand."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kifu_domain.games.l5r.view import (
    AttackView,
    CardView,
    FamilyView,
    ProvinceView,
    TableView,
    UnitView,
)
from kifu_domain.kit import Sight
from kifu_replays.render.drawing import Drawing, Panel, Row, Tile, cards, facedown

_PROVINCES = range(1, 5)
PREAMBLE = r"^[^.]*\. (?:(?:Force|Gold|Cost|Focus) [^.]*\. )?"
_LEGEND = (
    "3/2 a unit's force and its leader's chi · ♞ cavalry · ! dishonored · →2 sent to province 2 · "
    "walls: province strength · ♛ the favor · ○ rings"
)


def draw(view: TableView, t: Sight) -> Drawing:
    status = f"Turn {view.turn} · {t.name(view.active)}'s {view.phase} phase"
    if attack := view.attack:
        status = f"Turn {view.turn} · {t.name(attack.attacker)} attacks {t.name(attack.defender)}"
    field = Panel("Field", (*_attack(view, t), *_duel(view)))
    return Drawing(status, (*(_family(view, family, t) for family in view.families), field))


def _family(view: TableView, family: FamilyView, t: Sight) -> Panel:
    name, seat = t.name(family.seat), family.seat
    if family.out:
        return Panel(name, (), (("honor", family.honor),), seat, "out")
    standing = {province.number: province for province in family.provinces}
    attack = view.attack if view.attack and view.attack.defender == seat else None
    provinces = tuple(_province(n, standing.get(n), attack) for n in _PROVINCES)
    tokens = [Tile(f"ring of {ring}") for ring in family.rings]
    signs = f" ○{len(family.rings)}" if family.rings else ""
    if view.favor == seat:
        tokens.append(Tile("Imperial Favor"))
        signs += " ♛"
    dead = _counted(family.honored_dead) + _counted(family.dishonored_dead, "!")
    piles = (
        Tile("dynasty", f"{family.dynasty_deck_size}, {len(family.dynasty_discards)} discarded"),
        Tile("fate", f"{family.fate_deck_size}, {len(family.fate_discards)} discarded"),
    )
    rows = (
        Row("provinces", provinces, inline=True),
        Row("army", tuple(map(_unit, family.units)), legend=_LEGEND),
        Row("holds", (*tokens, *_estate(family.estate)), "words", rank=1),
        Row("hand", _counted(family.hand), "words", rank=0 if t.viewer == seat else 2),
        Row("plays", cards(family.played), "words", rank=1),
        Row("dead", dead, "words", rank=2),
        Row("decks", piles, "words", rank=2),
    )
    stats = (
        ("honor", family.honor),
        ("gold", family.gold),
        ("walls", family.province_strength),
        ("hand", family.hand_size),
    )
    return Panel(name, rows, stats, seat, family.faction.title() + signs)


def _province(number: int, province: ProvinceView | None, attack: AttackView | None) -> Tile:
    key = str(number)
    if province is None:
        return Tile("", state="lost", key=key)
    if attack and attack.battlefield == number:
        return Tile(province.card or key, state="contested", card=province.card, key=key)
    if province.face_down:
        return facedown(key=key)._replace(name=province.card, card=province.card)
    return Tile(province.card or "empty", card=province.card, key=key)


def _unit(unit: UnitView) -> Tile:
    leader = unit.personality
    signs = ("♞" if unit.cavalry else "") + ("!" if unit.dishonored else "")
    signs += f"→{unit.province}" if unit.province else ""
    return Tile(
        leader.card,
        f"{unit.force}/{unit.chi}{signs}",
        state="spent" if leader.bowed else "",
        card=leader.card,
        under=tuple(attached.card for attached in unit.attachments),
        key=str(leader.piece),
    )


def _estate(estate: Sequence[CardView]) -> Iterator[Tile]:
    """A tile for each group of cards with one name and one state."""
    held = Counter((card.card, card.bowed) for card in estate if card.kind != "ring")
    for (name, bowed), count in held.items():
        note = f"×{count}" if count > 1 else ""
        yield Tile(name, note, state="spent" if bowed else "", card=name)


def _counted(names: Sequence[str], sign: str = "") -> tuple[Tile, ...]:
    held = Counter(names).items()
    return tuple(Tile(name, f"×{n}{sign}" if n > 1 else sign, card=name) for name, n in held)


def _attack(view: TableView, t: Sight) -> Iterator[Row]:
    if (attack := view.attack) is None:
        return
    walls = view.families[attack.defender].province_strength
    fronts = [
        Tile(
            f"province {front.province}",
            f"{front.attack} against {front.defense}+{walls}",
            state="contested" if front.province == attack.battlefield else "",
        )
        for front in attack.fronts
    ]
    if terrain := attack.terrain:
        fronts.append(Tile(terrain.card, "terrain", terrain.seat, card=terrain.card))
    yield Row("fronts", tuple(fronts), "words")
    for side, title in (("attack", "attackers"), ("defense", "defenders")):
        units = (
            _unit(unit)._replace(seat=family.seat)
            for family in view.families
            for unit in family.units
            if family.side == side and unit.province and attack.battlefield in (0, unit.province)
        )
        yield Row(title, tuple(units), "words", rank=1)


def _duel(view: TableView) -> Iterator[Row]:
    if (duel := view.duel) is None:
        return
    units = {unit.personality.piece: unit for family in view.families for unit in family.units}
    tiles = []
    for seat, piece in zip(duel.seats, duel.duelists, strict=True):
        if unit := units.get(piece):
            family, name = view.families[seat], unit.personality.card
            note = f"chi {unit.chi}, {family.focused_size} focused"
            tiles.append(Tile(name, note, seat, card=name, under=family.focused))
    yield Row("duel", tuple(tiles), "words")
