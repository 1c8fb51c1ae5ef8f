"""One province's battle (L5-36 to L5-42)."""

from collections.abc import Iterable, Sequence

from kifu_domain.games.l5r import (
    attack,
    effects,
    facts,
    family,
    figures,
    pieces,
    priority,
    reactions,
    reckoning,
)
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import Fight
from kifu_domain.games.l5r.vocabulary import Terrain
from kifu_domain.kit import Fact, Move, Question, Sight, Table, Task, Weight

SIDES: tuple[s.Side, ...] = ("attack", "defense")


class BattleBegan(Fact, frozen=True):
    mark = "battle"
    defender: int
    province: int
    attack: int
    defense: int

    def story(self, t: Sight) -> str:
        return (
            f"Battle is joined at {t.name(self.defender)}'s province {self.province}: "
            f"force {self.attack} against {self.defense}."
        )


class BattleFought(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "outcome"
    attacker: int
    defender: int
    province: int
    attack: int
    defense: int
    strength: int
    winner: int | None
    tied: bool

    def story(self, t: Sight) -> str:
        result = "both armies are destroyed" if self.tied else "nobody wins"
        result = result if self.winner is None else f"{t.name(self.winner)} wins"
        return (
            f"At province {self.province}, {t.name(self.attacker)}'s force of {self.attack} meets "
            f"{t.name(self.defender)}'s {self.defense}: {result}."
        )


class ProvinceDestroyed(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "outcome"
    seat: int
    province: int
    attacker: int
    left: int
    card: str

    def story(self, t: Sight) -> str:
        held = f", with {self.card} in it" if self.card else ""
        return (
            f"{t.name(self.attacker)} destroys {t.name(self.seat)}'s province "
            f"{self.province}{held}, leaving {self.left}."
        )


def is_called_off(t: Sight) -> bool:
    """An attack stops when either of its leaders is out."""
    campaign = attack.campaign(t)
    return campaign.attacker in t[s.OUT] or campaign.defender in t[s.OUT]


def forces(t: Sight, province: int) -> tuple[int, int]:
    return (
        figures.army_force(t, s.army(t, "attack", province)),
        figures.army_force(t, s.army(t, "defense", province)),
    )


def standing(t: Sight, province: int) -> str:
    attacking, defending = forces(t, province)
    strength = figures.province_strength(t, attack.campaign(t).defender)
    return f"Province {province}: attack {attacking}, defense {defending}, strength {strength}."


def _fronts(t: Sight) -> list[int]:
    sides, controller = t[s.SIDE], t[s.CONTROLLER]
    return sorted({n for p, n in t[s.ASSIGNED].items() if sides[controller[p]] == "attack"})


class NextBattle(Task, frozen=True):
    def run(self, t: Table) -> None:
        fronts = [] if is_called_off(t) else _fronts(t)
        if len(fronts) > 1:
            t.ask(attack.campaign(t).attacker, WhichBattle())
        elif fronts:
            _begin(t, fronts[0])


class WhichBattle(Question, frozen=True):
    clause, kind, answers = "L5-36", "choose the next battle", (Fight,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return " ".join([*(standing(t, n) for n in _fronts(t)), "Choose the next battle."])

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Fight(province) for province in _fronts(t)]

    def answer(self, t: Table, seat: int, move: Fight) -> None:
        _begin(t, move.province)


def _begin(t: Table, province: int) -> None:
    defender = attack.campaign(t).defender
    t.put(s.BATTLEFIELD, province)
    t.tell(BattleBegan(defender, province, *forces(t, province)))
    t.then(reckoning.RECKON, priority.Priority(s.living(t, defender)))
    t.then(FeelTerrain(), Clash(), EndBattle(), NextBattle())


class FeelTerrain(Task, frozen=True):
    def run(self, t: Table) -> None:
        if (laid := t.value(s.TERRAIN)) and not is_called_off(t):
            terrain = s.printed(t, laid.card).abilities[laid.ability]
            assert isinstance(terrain, Terrain)
            t.tell(facts.AbilityTriggered(laid.seat, laid.card, laid.ability))
            t.then(effects.Resolve(s.Source(laid.seat, laid.card), terrain.do))


def clear_terrain(t: Table) -> None:
    if laid := t.value(s.TERRAIN):
        t.put(s.TERRAIN, None)
        t.move(laid.card, s.PLAYED, laid.seat, s.FATE_DISCARDS, laid.seat)
        t.tell(facts.CardsDiscarded(laid.seat, (laid.card,), "terrain"))


class Clash(Task, frozen=True):
    def run(self, t: Table) -> None:
        if is_called_off(t):
            return
        campaign, province = attack.campaign(t), t.value(s.BATTLEFIELD)
        attacker, defender = campaign.attacker, campaign.defender
        armies = {side: s.army(t, side, province) for side in SIDES}
        attacking, defending = forces(t, province)
        strength = figures.province_strength(t, defender)
        tied = attacking == defending and all(armies.values())
        won: s.Side = "attack" if attacking > defending else "defense"
        winner = campaign.leader(won) if attacking != defending else None
        figured = (attacking, defending, strength)
        t.tell(BattleFought(attacker, defender, province, *figured, winner, tied))
        if tied:
            _slay(t, armies["defense"], attacker, 1)
            _slay(t, armies["attack"], defender, 1)
        elif winner is not None:
            _slay(t, armies[s.other_side(won)], winner, figures.rule(t, winner, "battle_honor"))
            family.note_deed(t, winner, "battles_won")
        razed = attacking > defending + strength
        if razed:
            card = family.raze(t, defender, province)
            left = len(t[s.PROVINCES][defender])
            t.tell(ProvinceDestroyed(defender, province, attacker, left, card))
            family.note_deed(t, attacker, "provinces_destroyed")
        t.then(reckoning.RECKON)
        if winner is not None:
            reactions.announce(t, s.Happening("battle_won", winner))
        if razed:
            reactions.announce(t, s.Happening("province_lost", defender))


def _slay(t: Table, army: list[int], leader: int, honor_each: int) -> None:
    cards = sum(len(s.unit(t, personality)) for personality in army)
    for personality in army:
        pieces.destroy(t, personality)
    family.change_honor(t, leader, cards * max(0, honor_each), "the enemies destroyed")


def withdraw(t: Table, personalities: Iterable[int]) -> None:
    """L5-42."""
    defender = attack.campaign(t).defender
    for piece in personalities:
        seat = t[s.CONTROLLER][piece]
        bowed = seat != defender and figures.rule(t, seat, "returns_bowed") > 0
        pieces.go_home(t, piece, bowed=bowed)


class EndBattle(Task, frozen=True):
    def run(self, t: Table) -> None:
        province = t.value(s.BATTLEFIELD)
        withdraw(t, [piece for side in SIDES for piece in s.army(t, side, province)])
        clear_terrain(t)
        t.put(s.BATTLEFIELD, 0)
        pieces.expire(t, "battle")
        t.then(reckoning.RECKON)
