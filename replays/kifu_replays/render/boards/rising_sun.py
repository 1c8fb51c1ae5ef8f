"""Rising Sun: the map with its forces, the battle, and each clan's purse and hand."""

from kifu_domain.games.rising_sun.view import ClanView, Participant, RegionView, RisingSunView
from kifu_domain.kit import Sight, counted
from kifu_replays.render.drawing import Drawing, MapLayout, Panel, Piece, Row, Tile, cards, facedown

_STANCES = {None: "takes part", "fight": "fights", "withdraw": "withdraws", "support": "supports"}
_LEGEND = "★ leader · ▲ samurai · ◆ ship · the number is a region's honor"


def draw(view: RisingSunView, t: Sight) -> Drawing:
    regions = tuple(_region(view, region) for region in view.regions)
    land = Row("regions", regions, "map", layout=_map_layout(view), legend=_LEGEND)
    panels = (Panel("Map", (land,)), _realm(view, t), *(_clan(c, t) for c in view.clans))
    battle = f" · battle for {view.battle.region}" if view.battle else ""
    return Drawing(f"Round {view.round} of {view.rounds}{battle}", panels)


def _map_layout(view: RisingSunView) -> MapLayout:
    at = {region.name: number for number, region in enumerate(view.regions)}
    pairs = {(at[r.name], at[other]) for r in view.regions for other in r.borders}
    seas = dict.fromkeys(sea for region in view.regions for sea in region.seas)
    return MapLayout(
        tuple((region.x, region.y) for region in view.regions),
        tuple(sorted({(min(pair), max(pair)) for pair in pairs})),
        tuple((sea, tuple(at[r.name] for r in view.regions if sea in r.seas)) for sea in seas),
    )


def _region(view: RisingSunView, region: RegionView) -> Tile:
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
    fought_over = view.battle is not None and view.battle.region == region.name
    tile = Tile(region.name, str(region.worth), region.controller, card=region.name, pieces=pieces)
    return tile._replace(state="contested") if fought_over else tile


def _realm(view: RisingSunView, t: Sight) -> Panel:
    battle = view.battle
    sides = tuple(_side(each, t) for each in battle.participants) if battle else ()
    wars = tuple(Tile(war.region, seat=war.declarer, card=war.region) for war in view.declared)
    gods = tuple(
        Tile(g.god.title(), f"{g.price}¢", state="spent" if g.called else "", card=g.god.title())
        for g in view.gods
    )
    prices = (
        Tile("samurai", f"{view.samurai_price}¢"),
        Tile("ship", f"{view.ship_price}¢"),
        Tile("joining a battle", f"{view.joining_fee}¢"),
    )
    piles = (
        Tile("bushido", f"{view.bushido_pile}, and {len(view.bushido_aside)} aside"),
        Tile("weapons", f"{view.weapon_pile}, and {len(view.weapons_aside)} aside"),
    )
    rows = (
        Row("battle", sides, "words"),
        Row("wars", wars, "words", rank=1 if battle else 0),
        Row("laws", cards(law.name for law in view.laws)),
        Row("gods", gods, "words", rank=1),
        Row("prices", prices, "words", rank=2),
        Row("piles", piles, "words", rank=2),
    )
    return Panel("Realm", rows)


def _side(side: Participant, t: Sight) -> Tile:
    stance = _STANCES[side.stance]
    if side.stance == "support" and side.ally is not None:
        stance += f" {t.name(side.ally)}"
    card = "▒" if side.bushido is None and side.committed else side.bushido
    weapons = tuple(weapon.title() for weapon in side.weapons)
    note = "" if card is None else str(card)
    if side.total is not None and side.total != side.bushido:
        note = f"{side.total} from {card or 0}"
    return Tile(stance, note, side.seat, under=weapons, key=str(side.seat))


def _clan(clan: ClanView, t: Sight) -> Panel:
    hand = [Tile(str(value)) for value in clan.bushido]
    if len(hand) < clan.bushido_count:
        hand.append(facedown(f"{clan.bushido_count} bushido", "bushido"))
    hand += cards(weapon.title() for weapon in clan.weapons)
    if len(clan.weapons) < clan.weapon_count:
        hand.append(facedown(counted(clan.weapon_count, "weapon"), "weapons"))
    supply = (Tile("samurai", str(clan.spare_samurai)), Tile("ships", str(clan.spare_ships)))
    rows = (Row("hand", tuple(hand), "words", inline=True), Row("supply", supply, "words", rank=2))
    stats = (("honor", clan.score), ("coins", clan.coins), ("betrayal", clan.betrayal_cards))
    return Panel(t.name(clan.seat), rows, stats, clan.seat, (clan.pick or "").title())
