"""One province's battle (L5-36 to L5-42)."""

from collections.abc import Sequence

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import Fight
from kifu_domain.games.l5r.play import (
    armies,
    by_hand,
    family,
    pieces,
    priority,
    resolution,
    state_checks,
    stats,
    triggers,
)
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Task


def _fronts(t: Sight) -> list[int]:
    sides, controller = t[s.SIDE], t[s.CONTROLLER]
    return sorted({n for p, n in t[s.ASSIGNED].items() if sides[controller[p]] == "attack"})


class NextBattle(Task, frozen=True):
    """Begins a battle where a unit still attacks. With several, the attacker chooses."""

    def run(self, t: Table) -> None:
        fronts = [] if armies.is_called_off(t) else _fronts(t)
        if len(fronts) > 1:
            t.ask(armies.campaign(t).attacker, WhichBattle())
        elif fronts:
            _begin(t, fronts[0])


class WhichBattle(Question, frozen=True):
    """The attacker's choice among the provinces still to be fought over."""

    clause, kind, answers = "L5-36", "choose the next battle", (Fight,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return " ".join([*(armies.summary(t, n) for n in _fronts(t)), "Choose the next battle."])

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Fight(province) for province in _fronts(t)]

    def answer(self, t: Table, seat: int, move: Fight) -> None:
        _begin(t, move.province)


def _begin(t: Table, province: int) -> None:
    defender = armies.campaign(t).defender
    t.put(s.BATTLEFIELD, province)
    t.tell(facts.BattleBegan(defender, province, *armies.forces(t, province)))
    t.then(state_checks.CHECK, priority.Priority(s.living(t, defender)))
    t.then(FeelTerrain(), Clash(), EndBattle(), NextBattle())


class FeelTerrain(Task, frozen=True):
    """Resolves the terrain, after every other action of the battle (L5-37)."""

    def run(self, t: Table) -> None:
        if (laid := t.value(s.TERRAIN)) and not armies.is_called_off(t):
            t.tell(facts.AbilityTriggered(laid.seat, laid.card, laid.ability))
            card = s.printed(t, laid.card)
            if card.is_by_hand:
                by_hand.begin(t, s.ByHandPlay(laid.seat, laid.card, "terrain"))
            else:
                effects = card.action(laid.ability).do
                t.then(resolution.Resolve(s.Source(laid.seat, laid.card), effects))


def clear_terrain(t: Table) -> None:
    if laid := t.value(s.TERRAIN):
        t.put(s.TERRAIN, None)
        t.move(laid.card, s.PLAYED, laid.seat, s.FATE_DISCARDS, laid.seat)
        t.tell(facts.CardsDiscarded(laid.seat, (laid.card,), "terrain"))


class Clash(Task, frozen=True):
    """Compares the armies, and destroys the loser and perhaps the province (L5-39 to L5-41)."""

    def run(self, t: Table) -> None:
        if armies.is_called_off(t):
            return
        campaign, province = armies.campaign(t), t.value(s.BATTLEFIELD)
        attacker, defender = campaign.attacker, campaign.defender
        units = {side: s.army(t, side, province) for side in armies.SIDES}
        attacking, defending = armies.forces(t, province)
        strength = stats.province_strength(t, defender)
        tied = attacking == defending and all(units.values())
        won: s.Side = "attack" if attacking > defending else "defense"
        winner = campaign.leader(won) if attacking != defending else None
        numbers = (attacking, defending, strength)
        t.tell(facts.BattleFought(attacker, defender, province, *numbers, winner, tied))
        if tied:
            _destroy_army(t, units["defense"], attacker, 1)
            _destroy_army(t, units["attack"], defender, 1)
        elif winner is not None:
            _destroy_army(
                t, units[s.other_side(won)], winner, stats.rule(t, winner, "battle_honor")
            )
            family.note_deed(t, winner, "battles_won")
        destroyed = attacking > defending + strength
        if destroyed:
            card = family.destroy_province(t, defender, province)
            left = len(t[s.PROVINCES][defender])
            t.tell(facts.ProvinceDestroyed(defender, province, attacker, left, card))
            family.note_deed(t, attacker, "provinces_destroyed")
        t.then(state_checks.CHECK)
        if winner is not None:
            triggers.announce(t, s.Happening("battle_won", winner))
        if destroyed:
            triggers.announce(t, s.Happening("province_lost", defender))


def _destroy_army(t: Table, army: list[int], leader: int, honor_each: int) -> None:
    cards = sum(len(s.unit(t, personality)) for personality in army)
    for personality in army:
        pieces.destroy(t, personality)
    family.change_honor(t, leader, cards * max(0, honor_each), "the enemies destroyed")


class EndBattle(Task, frozen=True):
    """Sends the survivors home, and ends the terrain and the battle's modifiers."""

    def run(self, t: Table) -> None:
        province = t.value(s.BATTLEFIELD)
        armies.withdraw(t, [piece for side in armies.SIDES for piece in s.army(t, side, province)])
        clear_terrain(t)
        t.put(s.BATTLEFIELD, 0)
        pieces.expire(t, "battle")
        t.then(state_checks.CHECK)
