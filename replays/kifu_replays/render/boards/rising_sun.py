"""Rising Sun: the map with its forces, the battle, and each clan's purse and hand."""

from functools import lru_cache

from kifu_domain.games.rising_sun.content.index import Index
from kifu_domain.games.rising_sun.moves import GIFTS, WEAPON_TEXTS
from kifu_domain.games.rising_sun.view import (
    BattleView,
    ClanView,
    Participant,
    RegionView,
    RisingSunView,
)
from kifu_domain.kit import Sight, counted
from kifu_domain.kit.datum import replace
from kifu_replays.render.boards.rising_sun_hints import HELP, targets
from kifu_replays.render.drawing import (
    Battle,
    Drawing,
    Face,
    Figure,
    Front,
    MapLayout,
    Panel,
    Piece,
    Row,
    Side,
    Tile,
    cards,
    facedown,
    pile,
    stack,
    tile_id,
)

__all__ = ["HELP", "draw", "faces", "targets"]

_STANCES = {None: "takes part", "fight": "fights", "withdraw": "withdraws", "support": "supports"}
_MANDATES = {"emperor": "law", "buy": "coins", "gods": "god", "war": "battle"}  # with icons
_REMARK = "Regions that touch share a border, unless mountains part them. Dots join a sea's coasts."
_LEGEND = "★ leader · ▲ samurai · ◆ ship · the number is a region's honor"
# A step changes few parts, and the viewers of a step share most of them.
_remembered = lru_cache(512)
Names = tuple[str, ...]


def draw(view: RisingSunView, t: Sight) -> Drawing:
    names, fought_over = tuple(map(t.name, t.seats)), view.battle and view.battle.region
    land = _map(view.regions, fought_over, tuple([war.region for war in view.declared]))
    picks = tuple([clan.pick for clan in view.clans])
    realm = _realm(replace(view, clans=(), regions=()), picks, names)
    panels = (land, realm, *map(_clan, view.clans, names))
    battle = f" · battle for {fought_over}" if view.battle else ""
    battles = (_battle(view.battle, names),) if view.battle else ()
    return Drawing(f"Round {view.round} of {view.rounds}{battle}", panels, battles)


def faces(content: Index) -> dict[str, Face]:
    return {
        **{god.title(): Face("god", "god") for god in GIFTS},
        **{weapon.title(): Face("weapon", "weapon") for weapon in WEAPON_TEXTS},
        **{law: Face("law", "law") for law in content.laws},
        **{
            name: Face("region", figures=(Figure("honor", worth),))
            for name, worth in content.worth.items()
        },
    }


@_remembered
def _map(regions: tuple[RegionView, ...], fought_over: str | None, wars: tuple[str, ...]) -> Panel:
    tiles = tuple([_region(r, r.name == fought_over, r.name in wars) for r in regions])
    layout = _map_layout(tuple([(r.name, r.x, r.y, r.borders, r.seas) for r in regions]))
    return Panel(
        "Map", (Row("regions", tiles, "map", layout=layout, legend=_LEGEND, remark=_REMARK),)
    )


@_remembered
def _map_layout(places: tuple[tuple[str, int, int, Names, Names], ...]) -> MapLayout:
    at = {name: number for number, (name, *_) in enumerate(places)}
    pairs = {(at[name], at[other]) for name, _, _, borders, _ in places for other in borders}
    coasts: dict[str, tuple[int, ...]] = {}
    for name, *_, seas in places:
        for sea in dict.fromkeys(seas):
            coasts[sea] = (*coasts.get(sea, ()), at[name])
    return MapLayout(
        tuple((x, y) for _, x, y, _, _ in places),
        tuple(sorted({(min(pair), max(pair)) for pair in pairs})),
        tuple(coasts.items()),
    )


@_remembered
def _region(region: RegionView, fought_over: bool, has_war: bool) -> Tile:
    pieces = tuple(
        Piece(held.seat, sign, kind, int(number))
        for held in region.garrisons
        for sign, kind, number in (
            ("★", "leader", held.leader),
            ("▲", "samurai", held.samurai),
            ("◆", "ship", held.ships),
        )
        if number
    )
    figures = [Figure("honor", region.worth)]
    if has_war:
        figures.append(Figure("war is declared", icon="battle"))
    tile = Tile(
        region.name,
        str(region.worth),
        region.controller,
        card=region.name,
        pieces=pieces,
        figures=tuple(figures),
    )
    return tile._replace(state="contested") if fought_over else tile


@_remembered
def _realm(view: RisingSunView, picks: tuple[str | None, ...], names: Names) -> Panel:
    battle = view.battle
    sides = tuple(_side(each, names) for each in battle.participants) if battle else ()
    wars = tuple(Tile(war.region, seat=war.declarer, card=war.region) for war in view.declared)
    gods = tuple(
        Tile(
            g.god.title(),
            f"{g.price}¢",
            state="spent" if g.called else "",
            card=g.god.title(),
            figures=(Figure("coins", g.price),),
        )
        for g in view.gods
    )
    prices = tuple(
        Tile(name, f"{price}¢", icon=icon, figures=(Figure("coins", price),))
        for name, icon, price in (
            ("samurai", "samurai", view.samurai_price),
            ("ship", "ship", view.ship_price),
            ("joining a battle", "battle", view.joining_fee),
        )
    )
    piles = (
        Tile("bushido", f"{view.bushido_pile}, and {len(view.bushido_aside)} aside"),
        Tile("weapons", f"{view.weapon_pile}, and {len(view.weapons_aside)} aside"),
    )
    mandates = tuple(
        Tile(
            name.title(),
            icon=icon,
            pieces=tuple(Piece(at, "●", "marker") for at, pick in enumerate(picks) if pick == name),
        )
        for name, icon in _MANDATES.items()
    )
    aside = (*map(_bushido, view.bushido_aside), *cards(w.title() for w in view.weapons_aside))
    rows = (
        Row("battle", sides, "words", only="text"),
        Row("wars", wars, "words", rank=1 if battle else 0, only="text"),
        Row("mandates", mandates, "words", only="picture"),
        Row("laws", cards(law.name for law in view.laws)),
        Row("gods", gods, "words", rank=1),
        Row("prices", prices, "words", rank=2),
        Row("piles", piles, "words", rank=2, only="text"),
        pile("bushido", unseen=view.bushido_pile),
        pile("weapons", unseen=view.weapon_pile),
        pile("set aside")._replace(tiles=aside),
    )
    return Panel("Realm", rows)


def _bushido(value: int) -> Tile:
    return Tile(str(value), icon="bushido")


def _stance(side: Participant, names: Names) -> str:
    if side.stance == "support" and side.ally is not None:
        return f"supports {names[side.ally]}"
    return _STANCES[side.stance]


@_remembered
def _battle(battle: BattleView, names: Names) -> Battle:
    sides = []
    for side in battle.participants:
        played = [facedown(key="bushido")] if side.committed else []
        if side.bushido is not None:
            played = [_bushido(side.bushido)]
        played += cards(weapon.title() for weapon in side.weapons)
        total = () if side.total is None else (Figure("force", side.total),)
        sides.append(Side(_stance(side, names), (side.seat,), total, tuple(played)))
    front = Front(battle.region, tuple(sides), tile_id("Map", "regions", battle.region))
    return Battle(f"Battle for {battle.region}", (front,))


def _side(side: Participant, names: Names) -> Tile:
    card = "▒" if side.bushido is None and side.committed else side.bushido
    weapons = tuple(weapon.title() for weapon in side.weapons)
    note = "" if card is None else str(card)
    if side.total is not None and side.total != side.bushido:
        note = f"{side.total} from {card or 0}"
    return Tile(_stance(side, names), note, side.seat, under=weapons, key=str(side.seat))


@_remembered
def _clan(clan: ClanView, name: str) -> Panel:
    hand = list(map(_bushido, clan.bushido))
    if len(hand) < clan.bushido_count:
        unseen = stack(clan.bushido_count, f"{clan.bushido_count} bushido", "bushido")
        hand.append(unseen._replace(icon="bushido"))
    hand += cards(weapon.title() for weapon in clan.weapons)
    if len(clan.weapons) < clan.weapon_count:
        unseen = stack(clan.weapon_count, counted(clan.weapon_count, "weapon"), "weapons")
        hand.append(unseen._replace(icon="weapon"))
    supply = (Tile("samurai", str(clan.spare_samurai)), Tile("ships", str(clan.spare_ships)))
    rows = (
        Row("hand", tuple(hand), "words", inline=True, look="cards"),
        Row("supply", supply, "words", rank=2, only="text"),
    )
    spare = (
        Figure("samurai in supply", clan.spare_samurai, "samurai"),
        Figure("ships in supply", clan.spare_ships, "ship"),
    )
    stats = (("honor", clan.score), ("coins", clan.coins), ("betrayal", clan.betrayal_cards))
    return Panel(name, rows, stats, clan.seat, (clan.pick or "").title(), badges=spare)
