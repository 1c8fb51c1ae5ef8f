"""Legend of the Five Rings: each family's provinces and army, and the attack or duel in hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kifu_domain.games.l5r.content.index import Card, Index
from kifu_domain.games.l5r.view import (
    AttackView,
    CardView,
    FamilyView,
    FrontView,
    ProvinceView,
    TableView,
    UnitView,
)
from kifu_domain.kit import Sight
from kifu_replays.render.boards.l5r_hints import HELP, piece_id, targets
from kifu_replays.render.drawing import (
    Battle,
    Drawing,
    Face,
    Figure,
    Front,
    Panel,
    Row,
    Side,
    Tile,
    cards,
    pile,
    tile_id,
)

__all__ = ["HELP", "draw", "faces", "targets"]

_PROVINCES = range(1, 5)
PREAMBLE = r"^[^.]*\. (?:(?:Force|Gold|Cost|Focus|Province strength) [^.]*\. )?"
_LEGEND = (
    "3/2 a unit's force and its leader's chi · ♞ cavalry · ! dishonored · →2 sent to province 2 · "
    "walls: province strength · ♛ the favor · ○ rings"
)
_REMARK = "A bowed card lies aslant. The number after # tells copies of a card apart."


def draw(view: TableView, t: Sight) -> Drawing:
    doing = f"{t.name(view.active)}'s {view.phase} phase"
    if attack := view.attack:
        doing = f"{t.name(attack.attacker)} attacks {t.name(attack.defender)}"
    families = (
        _family(
            family,
            t.name(family.seat),
            is_own=t.viewer == family.seat,
            has_favor=view.favor == family.seat,
            battlefield=attack.battlefield if attack and attack.defender == family.seat else 0,
        )
        for family in view.families
    )
    field = Panel(
        "Field", tuple(row._replace(only="text") for row in (*_attack(view, t), *_duel(view)))
    )
    status = f"Round {view.round} · turn {view.turn} · {doing}"
    return Drawing(status, (*families, field), tuple(_battles(view, t)))


def faces(content: Index) -> dict[str, Face]:
    return {title: _face(card) for title, card in content.cards.items()}


def _face(card: Card) -> Face:
    force, chi = Figure("force", card.force), Figure("chi", card.chi)
    by_kind = {
        "stronghold": (Figure("walls", card.strength), Figure("gold", card.gold)),
        "personality": (force, chi, Figure("personal honor", card.personal_honor, "honor")),
        "holding": (Figure("gold", card.gold),),
        "follower": (force,),
        "item": (Figure("force", f"{card.force:+}"), Figure("chi", f"{card.chi:+}")),
    }
    focus = (Figure("focus", card.focus),) if card.deck == "fate" else ()
    cost = (Figure("gold to pay", card.cost, "gold"),) if card.cost else ()
    return Face(card.kind, card.faction or card.kind, cost, (*by_kind.get(card.kind, ()), *focus))


@lru_cache(maxsize=64)  # most steps leave most families as they were
def _family(
    family: FamilyView, name: str, *, is_own: bool, has_favor: bool, battlefield: int
) -> Panel:
    seat = family.seat
    if family.out:
        return Panel(name, (), (("honor", family.honor),), seat, "out")
    standing = {province.number: province for province in family.provinces}
    provinces = tuple(_province(n, standing.get(n), battlefield) for n in _PROVINCES)
    tokens = [Tile(f"ring of {ring}") for ring in family.rings]
    signs = f" ○{len(family.rings)}" if family.rings else ""
    badges = [Figure(family.faction.title(), icon="clan")]
    badges += [Figure("rings", len(family.rings), "ring")] if family.rings else []
    if has_favor:
        badges.append(Figure("Imperial Favor", icon="crown"))
        tokens.append(Tile("Imperial Favor"))
        signs += " ♛"
    dead = _counted(family.honored_dead) + _counted(family.dishonored_dead, "!")
    piles = (
        Tile("dynasty", f"{family.dynasty_deck_size}, {len(family.dynasty_discards)} discarded"),
        Tile("fate", f"{family.fate_deck_size}, {len(family.fate_discards)} discarded"),
    )
    text_rows = (
        Row("army", tuple(map(_unit, family.units)), legend=_LEGEND),
        Row("holds", (*tokens, *_estate(family.estate)), "words", rank=1),
        Row("hand", _counted(family.hand), "words", rank=0 if is_own else 2),
        Row("plays", cards(family.played), "words", rank=1),
        Row("dead", dead, "words", rank=2),
        Row("decks", piles, "words", rank=2),
    )
    rows = (
        Row("provinces", provinces, inline=True, look="provinces"),
        *(row._replace(only="text") for row in text_rows),
        *_picture_rows(family, is_own),
    )
    stats = (
        ("honor", family.honor),
        ("gold", family.gold),
        ("walls", family.province_strength),
        ("hand", family.hand_size),
    )
    return Panel(name, rows, stats, seat, family.faction.title() + signs, badges=tuple(badges))


def _picture_rows(family: FamilyView, is_own: bool) -> Iterator[Row]:
    """A card for each piece. A unit that is assigned stands in the battle instead."""
    at_home = tuple(_unit(unit) for unit in family.units if not unit.province)
    yield Row("holdings", tuple(map(_piece, family.estate)), only="picture")
    yield Row("army", at_home, only="picture", remark=_REMARK)
    yield Row("played", cards(family.played), only="picture")
    hand = pile("hand", family.hand, family.hand_size - len(family.hand))
    yield hand._replace(look="cards") if is_own else hand
    yield pile("dynasty", unseen=family.dynasty_deck_size)
    yield pile("fate", unseen=family.fate_deck_size)
    yield _open_pile("discards", family.dynasty_discards + family.fate_discards)
    yield _open_pile("honored dead", family.honored_dead)
    yield _open_pile("dishonored dead", family.dishonored_dead)


_open_pile = lru_cache(maxsize=64)(pile)


def _province(number: int, province: ProvinceView | None, battlefield: int) -> Tile:
    place = Tile("", key=str(number), tag=str(number))
    if province is None:
        return place._replace(state="lost")
    place = place._replace(name=province.card, card=province.card)
    if battlefield == number:
        return place._replace(name=province.card or place.key, state="contested")
    if province.face_down:
        return place._replace(state="hidden")
    return place._replace(name=province.card or "empty")


@lru_cache(maxsize=1024)
def _piece(card: CardView) -> Tile:
    return Tile(
        card.card,
        state="spent" if card.bowed else "",
        card=card.card,
        figures=(Figure("gold", card.gold),) if card.gold else (),
        tag=f"#{card.piece}",
        id=piece_id(card.piece),
    )


@lru_cache(maxsize=1024)
def _unit(unit: UnitView) -> Tile:
    signs = ("♞" if unit.cavalry else "") + ("!" if unit.dishonored else "")
    signs += f"→{unit.province}" if unit.province else ""
    figures = [
        Figure("force", unit.force),
        Figure("chi", unit.chi),
        Figure("personal honor", unit.personal_honor, "honor"),
    ]
    figures += [Figure("cavalry")] if unit.cavalry else []
    figures += [Figure("dishonored")] if unit.dishonored else []
    return _piece(unit.personality)._replace(
        note=f"{unit.force}/{unit.chi}{signs}",
        under=tuple(attached.card for attached in unit.attachments),
        key=str(unit.personality.piece),
        figures=tuple(figures),
        attached=tuple(map(_piece, unit.attachments)),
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


def _battles(view: TableView, t: Sight) -> Iterator[Battle]:
    if attack := view.attack:
        fronts = tuple(_front(view, attack, front, t) for front in attack.fronts)
        yield Battle(f"{t.name(attack.attacker)} attacks {t.name(attack.defender)}", fronts)
    if duel := view.duel:
        units = {unit.personality.piece: unit for family in view.families for unit in family.units}
        sides = []
        for seat, piece in zip(duel.seats, duel.duelists, strict=True):
            if unit := units.get(piece):
                family = view.families[seat]
                unseen = family.focused_size - len(family.focused)
                focused = pile("focused", family.focused, unseen).tiles
                duelist = _unit(unit)._replace(id="", under=(), attached=())
                sides.append(
                    Side("duels", (seat,), (Figure("chi", unit.chi),), (duelist, *focused))
                )
        yield Battle(f"Duel: {duel.card}", (Front("The duel", tuple(sides)),))


def _front(view: TableView, attack: AttackView, front: FrontView, t: Sight) -> Front:
    def side(name: str, leader: int, *figures: Figure) -> Side:
        units = [
            _unit(unit)._replace(seat=family.seat)
            for family in view.families
            for unit in family.units
            if family.side == name and unit.province == front.province
        ]
        allies = {unit.seat for unit in units if unit.seat is not None} - {leader}
        terrain = attack.terrain
        if terrain and is_active and view.families[terrain.seat].side == name:
            units.append(Tile(terrain.card, seat=terrain.seat, card=terrain.card))
        return Side(name, (leader, *sorted(allies)), figures, tuple(units))

    is_active = front.province == attack.battlefield
    walls = Figure("walls", view.families[attack.defender].province_strength)
    sides = (
        side("attack", attack.attacker, Figure("force", front.attack)),
        side("defense", attack.defender, Figure("force", front.defense), walls),
    )
    place = tile_id(t.name(attack.defender), "provinces", front.province)
    return Front(f"Province {front.province}", sides, place, is_active)
