"""The value of every move in honor, from what one seat sees."""

from collections.abc import Callable
from typing import Any

from kifu_domain import deals
from kifu_domain.games.rising_sun import moves, state
from kifu_domain.games.rising_sun.content import effects
from kifu_domain.games.rising_sun.play import emperor, gods, rounds, sides, territory
from kifu_domain.games.rising_sun.state import NOBODY, Sight, active_laws
from kifu_domain.kit import ROUND, Handlers, Move, replace

WAR_BONUS = 0.35  # what it adds to War, since a battle is also a chance to deal
EXPECTED_CARD = 4.2  # what a rival is expected to commit


class MoveEvaluator:
    """What moves are worth to one clan, in honor gained on its rivals."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat = t, seat
        self.rivals = [other for other in t.seats if other != seat]
        self.scores = territory.total_honor(t)
        rounds_left = t.option(state.ROUNDS) - t.value(ROUND)
        self.coin = min(0.7, 0.15 + 1.1 * rounds_left / (2 + t[state.COINS][seat]))

    def value(self, move: Move) -> float:
        evaluate = _EVALUATORS.get(type(move))
        return evaluate(self, move) if evaluate else 0.0

    def threat(self, rival: int) -> float:
        """How much a point of a rival's matters, against one's own."""
        if rival in (NOBODY, self.seat):
            return 0.0
        leads = self.scores[rival] == max(self.scores[other] for other in self.rivals)
        return (1.5 if leads else 0.7) / (len(self.rivals) + 0.5)

    def _holding_value(self, region: str, otherwise: int) -> float:
        """What it is worth to hold a region in place of another clan."""
        denied = self.threat(otherwise) * territory.worth_to(self.t, otherwise, region)
        return territory.worth_to(self.t, self.seat, region) + denied

    def _odds(self, opponents: float) -> float:
        """Roughly, the chance to beat that many fighters."""
        hand, weapons = self.t[state.BUSHIDO][self.seat], self.t[state.WEAPONS][self.seat]
        strength = max(hand, default=0) + weapons.count("upgrade") + 2 * weapons.count("katana")
        edge = min(0.9, max(0.05, 0.35 + 0.14 * (strength - EXPECTED_CARD)))
        return edge / (edge + opponents * (1 - edge))

    # Mandates

    def pick(self, move: moves.Pick) -> float:
        options = rounds.MANDATE_QUESTIONS[move.mandate].moves(self.t, self.seat)
        uses = [each for each in options if not isinstance(each, moves.CallNoGod)]
        best = max(map(self.value, uses), default=0.0)
        return best + WAR_BONUS if move.mandate == "war" else 0.85 * best

    def enact(self, move: moves.Enact) -> float:
        return sum(_effect_value(each, self) for each in self.t.content.laws[move.law].effects)

    def _control_gain(self, region: str) -> int:
        """The honor that a piece would earn by occupying a region."""
        t, seat = self.t, self.seat
        return territory.worth_to(t, seat, region) if territory.can_occupy(t, seat, region) else 0

    def _ship_gain(self, region: str) -> int:
        """The bonus that one more ship in a region would earn."""
        t, seat = self.t, self.seat
        held = t[state.CONTROL][region] == seat or territory.can_occupy(t, seat, region)
        return territory.SHIP_BONUS if held and region not in t[state.SHIPS][seat] else 0

    def buy_samurai(self, move: moves.BuySamurai) -> float:
        gain = self._control_gain(move.region)
        return gain + 0.2 - self.coin * active_laws(self.t).price("samurai")

    def buy_ship(self, move: moves.BuyShip) -> float:
        gain = self._control_gain(move.region) + self._ship_gain(move.region)
        return gain + 0.2 - self.coin * active_laws(self.t).price("ship")

    def call_god(self, move: moves.CallGod) -> float:
        if move.god in gods.MOVED_BY:
            ways = gods.piece_moves(self.t, self.seat, move.god)
            gain = max(map(self.move_piece, ways), default=0.0)
        else:
            gain = {"daikoku": 1.0, "jizo": self.coin, "benzaiten": 0.2}[move.god]
        return gain - self.coin * moves.god_price(self.t, move.god)

    def move_piece(self, move: moves.MovePiece) -> float:
        t, gain = self.t, self._control_gain(move.destination)
        if move.piece != "ship":
            return gain
        alone = t[state.SHIPS][self.seat].count(move.origin) == 1
        earning = alone and t[state.CONTROL][move.origin] == self.seat
        return gain + self._ship_gain(move.destination) - (territory.SHIP_BONUS if earning else 0)

    def declare_war(self, move: moves.DeclareWar) -> float:
        t, controller = self.t, self.t[state.CONTROL][move.region]
        if controller == self.seat:
            return -float(territory.worth_to(t, controller, move.region))
        able = [rival for rival in self.rivals if rival == controller or t[state.COINS][rival] > 0]
        opponents = sum(1.0 if rival == controller else 0.5 for rival in able)
        return self._odds(opponents) * self._holding_value(move.region, controller)

    # A battle

    def _opponents(self) -> list[int]:
        return [seat for seat in self.t.value(state.ENTRANTS) if seat != self.seat]

    def _stake(self, opponents: list[int]) -> float:
        region = sides.current_battle(self.t).region
        return sum(self._holding_value(region, other) for other in opponents) / len(opponents)

    def join_battle(self, move: moves.JoinBattle) -> float:
        others, cost = self._opponents(), self.coin * moves.joining_fee(self.t, self.seat)
        return self._odds(len(others)) * self._stake(others) - cost - 0.2

    def fight(self, move: moves.Fight) -> float:
        others, region = self._opponents(), sides.current_battle(self.t).region
        if not others:
            return 1.0 + territory.worth_to(self.t, self.seat, region)
        odds, exposed = self._odds(len(others)), self.t[state.SAMURAI][self.seat].count(region)
        return 0.3 + odds * self._stake(others) - (1 - odds) * (0.3 + 0.1 * exposed)

    def support(self, move: moves.Support) -> float:
        others = [seat for seat in self._opponents() if seat != move.ally]
        if not others or not self.t[state.WEAPONS][self.seat]:
            return -1.0
        return 1.5 * (max(map(self.threat, others)) - self.threat(move.ally))

    def commit(self, move: moves.Commit) -> float:
        stake = self._stake([seat for seat in sides.fighters(self.t) if seat != self.seat])
        coming = [declaration.region for declaration in self.t.value(state.DECLARED)]
        later = max((self._holding_value(region, NOBODY) for region in coming), default=0)
        return active_laws(self.t).card_values[move.bushido] * (stake - 0.5 * later)

    def play_weapon(self, move: moves.PlayWeapon) -> float:
        t, side = self.t, self.t.value(state.SIDES)[self.seat]
        forces = {seat: sides.force_of(t, seat) for seat in sides.fighters(t)}
        own = forces.pop(side)
        best = max(sides.rank(t, force) for force in forces.values())

        def leads(extra: int) -> bool:
            return sides.rank(t, replace(own, weapons=own.weapons + extra)) > best

        if leads(0):
            return 1.0 if move.weapon == "yari" else -1.0
        held = [sides.weapon_strength(t, side, each) for each in t[state.WEAPONS][self.seat]]
        if not leads(sum(each for each in held if each > 0)):
            return 1.0 if move.weapon == "tanto" else -1.0
        strength = sides.weapon_strength(t, side, move.weapon)
        if strength <= 0:
            return -1.0
        return 10.0 - strength if leads(strength) else 1.0 + strength

    def kill(self, move: moves.Kill) -> float:
        alone = self.t[state.SAMURAI][move.owner].count(move.region) == 1
        return self.threat(move.owner) + (0.5 if alone else 0.0)

    def give_card(self, move: moves.GiveCard) -> float:
        return -move.bushido

    def pay_what_is_due(self, move: deals.PayWhatIsDue) -> float:
        return 1.0  # its word is good; a character that wraps it may decide otherwise


_effect_value: Handlers[[MoveEvaluator], float] = Handlers(effects.Effect, "value")


@_effect_value.on(effects.Honor)
def _honor_value(effect: effects.Honor, evaluator: MoveEvaluator) -> float:
    t, per = evaluator.t, effect.per
    theirs = sum(evaluator.threat(r) * emperor.honor_count(t, r, per) for r in evaluator.rivals)
    return effect.amount * (emperor.honor_count(t, evaluator.seat, per) - theirs)


@_effect_value.on(effects.Strength)
def _strength_value(effect: effects.Strength, evaluator: MoveEvaluator) -> float:
    defends = effect.source == "defender" and "war" in evaluator.t.value(state.PICKS)
    return 0.3 * effect.change if defends else 0.0


@_effect_value.on(effects.Price, effects.BuyBoth, effects.CardValue, effects.WeaponStrength)
def _no_value(effect: effects.Effect, evaluator: MoveEvaluator) -> float:
    return 0.0  # it is taken to help every clan alike


_EVALUATORS: dict[type[Move], Callable[[MoveEvaluator, Any], float]] = {
    moves.Pick: MoveEvaluator.pick,
    moves.Enact: MoveEvaluator.enact,
    moves.BuySamurai: MoveEvaluator.buy_samurai,
    moves.BuyShip: MoveEvaluator.buy_ship,
    moves.CallGod: MoveEvaluator.call_god,
    moves.MovePiece: MoveEvaluator.move_piece,
    moves.DeclareWar: MoveEvaluator.declare_war,
    moves.JoinBattle: MoveEvaluator.join_battle,
    moves.Fight: MoveEvaluator.fight,
    moves.Support: MoveEvaluator.support,
    moves.Commit: MoveEvaluator.commit,
    moves.PlayWeapon: MoveEvaluator.play_weapon,
    moves.Kill: MoveEvaluator.kill,
    moves.GiveCard: MoveEvaluator.give_card,
    deals.PayWhatIsDue: MoveEvaluator.pay_what_is_due,
}
