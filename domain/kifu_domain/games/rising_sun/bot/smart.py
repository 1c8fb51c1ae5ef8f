"""The smart bot. It prices every move in honor, from what its own seat sees."""

from collections.abc import Callable
from typing import Any

from kifu_domain import deals
from kifu_domain.bots import Bot
from kifu_domain.games.rising_sun import moves
from kifu_domain.games.rising_sun.content.index import realm, statutes
from kifu_domain.games.rising_sun.content.schema import Honor, Strength
from kifu_domain.games.rising_sun.play.buying import WhatToBuy
from kifu_domain.games.rising_sun.play.emperor import merits
from kifu_domain.games.rising_sun.play.gods import MOVED_BY, callable_gods, journeys
from kifu_domain.games.rising_sun.play.sides import (
    battle_of,
    fighters,
    force_of,
    rank,
    weapon_strength,
)
from kifu_domain.games.rising_sun.play.territory import (
    SHIP_BONUS,
    can_settle,
    total_honor,
    worth_to,
)
from kifu_domain.games.rising_sun.play.war import targets
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    COINS,
    CONTROL,
    DECLARED,
    ENTRANTS,
    NOBODY,
    PICKS,
    ROUNDS,
    SAMURAI,
    SHIPS,
    SIDES,
    WEAPONS,
)
from kifu_domain.kit import ROUND, Move, Sight, replace
from kifu_domain.prompt import Prompt

WHIM = 0.7  # the most honor that chance adds to a move's value, so that play cannot be read
BOLDNESS = 0.35  # what it adds to War, since a battle is also a chance to deal
ORDINARY_CARD = 4.2  # what a rival is expected to commit


class Daimyo(Bot):
    def choose(self, prompt: Prompt) -> Move:
        if len(prompt.moves) == 1:
            return prompt.moves[0]
        counsel, random = Counsel(prompt.table, prompt.seat), self.random.random
        return max(prompt.moves, key=lambda move: counsel.value(move) + WHIM * random())


class Counsel:
    """What moves are worth to one clan, in honor gained on its rivals."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat = t, seat
        self.rivals = [other for other in t.seats if other != seat]
        self.scores = total_honor(t)
        rounds_left = t.option(ROUNDS) - t.value(ROUND)
        self.coin = min(0.7, 0.15 + 1.1 * rounds_left / (2 + t[COINS][seat]))

    def value(self, move: Move) -> float:
        appraise = _APPRAISALS.get(type(move))
        return appraise(self, move) if appraise else 0.0

    def _threat(self, rival: int) -> float:
        """How much a point of a rival's matters, against one's own."""
        if rival in (NOBODY, self.seat):
            return 0.0
        leads = self.scores[rival] == max(self.scores[other] for other in self.rivals)
        return (1.5 if leads else 0.7) / (len(self.rivals) + 0.5)

    def _swing(self, region: str, otherwise: int) -> float:
        """What it is worth to hold a region in place of another clan."""
        denied = self._threat(otherwise) * worth_to(self.t, otherwise, region)
        return worth_to(self.t, self.seat, region) + denied

    def _odds(self, opponents: float) -> float:
        """Roughly, the chance to beat that many fighters."""
        hand, arms = self.t[BUSHIDO][self.seat], self.t[WEAPONS][self.seat]
        might = max(hand, default=0) + arms.count("upgrade") + 2 * arms.count("katana")
        edge = min(0.9, max(0.05, 0.35 + 0.14 * (might - ORDINARY_CARD)))
        return edge / (edge + opponents * (1 - edge))

    # Mandates

    def pick(self, move: moves.Pick) -> float:
        t, seat = self.t, self.seat
        options: list[Move]
        if move.mandate == "emperor":
            options = [*map(moves.Enact, realm(t).laws)]
        elif move.mandate == "buy":
            options = [*WhatToBuy().moves(t, seat)]
        elif move.mandate == "gods":
            options = [*map(moves.CallGod, callable_gods(t, seat))]
        else:
            options = [*map(moves.DeclareWar, targets(t, seat))]
        best = max(map(self.value, options), default=0.0)
        return best + BOLDNESS if move.mandate == "war" else 0.85 * best

    def enact(self, move: moves.Enact) -> float:
        t, value = self.t, 0.0
        at_war = "war" in t.value(PICKS)
        for effect in realm(t).laws[move.law].effects:
            if isinstance(effect, Honor):
                theirs = sum(self._threat(r) * merits(t, r, effect.per) for r in self.rivals)
                value += effect.amount * (merits(t, self.seat, effect.per) - theirs)
            elif at_war and isinstance(effect, Strength) and effect.source == "defender":
                value += 0.3 * effect.change
        return value

    def _settling(self, region: str) -> int:
        return worth_to(self.t, self.seat, region) if can_settle(self.t, self.seat, region) else 0

    def _mooring(self, region: str) -> int:
        """The bonus that one more ship in a region would earn."""
        t, seat = self.t, self.seat
        held = t[CONTROL][region] == seat or can_settle(t, seat, region)
        return SHIP_BONUS * (held and region not in t[SHIPS][seat])

    def buy_samurai(self, move: moves.BuySamurai) -> float:
        return self._settling(move.region) + 0.2 - self.coin * statutes(self.t).price("samurai")

    def buy_ship(self, move: moves.BuyShip) -> float:
        gain = self._settling(move.region) + self._mooring(move.region)
        return gain + 0.2 - self.coin * statutes(self.t).price("ship")

    def call_god(self, move: moves.CallGod) -> float:
        if move.god in MOVED_BY:
            gain = max(map(self.move_piece, journeys(self.t, self.seat, move.god)), default=0.0)
        else:
            gain = {"daikoku": 1.0, "jizo": self.coin, "benzaiten": 0.2}[move.god]
        return gain - self.coin * moves.god_price(self.t, move.god)

    def move_piece(self, move: moves.MovePiece) -> float:
        t, gain = self.t, self._settling(move.destination)
        if move.piece != "ship":
            return gain
        alone = t[SHIPS][self.seat].count(move.origin) == 1
        earning = alone and t[CONTROL][move.origin] == self.seat
        return gain + self._mooring(move.destination) - SHIP_BONUS * earning

    def declare_war(self, move: moves.DeclareWar) -> float:
        t, controller = self.t, self.t[CONTROL][move.region]
        if controller == self.seat:
            return -float(worth_to(t, controller, move.region))
        opponents = sum(1.0 if r == controller else 0.5 * (t[COINS][r] > 0) for r in self.rivals)
        return self._odds(opponents) * self._swing(move.region, controller)

    # A battle

    def _stake(self, opponents: list[int]) -> float:
        region = battle_of(self.t).region
        return sum(self._swing(region, other) for other in opponents) / len(opponents)

    def join_battle(self, move: moves.JoinBattle) -> float:
        entrants = list(self.t.value(ENTRANTS))
        cost = self.coin * moves.joining_fee(self.t, self.seat)
        return self._odds(len(entrants)) * self._stake(entrants) - cost - 0.2

    def fight(self, move: moves.Fight) -> float:
        others = [seat for seat in self.t.value(ENTRANTS) if seat != self.seat]
        if not others:
            return 1.0 + worth_to(self.t, self.seat, battle_of(self.t).region)
        odds = self._odds(len(others))
        exposed = self.t[SAMURAI][self.seat].count(battle_of(self.t).region)
        return 0.3 + odds * self._stake(others) - (1 - odds) * (0.3 + 0.1 * exposed)

    def support(self, move: moves.Support) -> float:
        others = [seat for seat in self.t.value(ENTRANTS) if seat not in (self.seat, move.ally)]
        if not others or not self.t[WEAPONS][self.seat]:
            return -1.0
        return 1.5 * (max(map(self._threat, others)) - self._threat(move.ally))

    def commit(self, move: moves.Commit) -> float:
        stake = self._stake([seat for seat in fighters(self.t) if seat != self.seat])
        coming = [declaration.region for declaration in self.t.value(DECLARED)]
        later = max((self._swing(region, NOBODY) for region in coming), default=0)
        return statutes(self.t).card_values[move.bushido] * (stake - 0.5 * later)

    def play_weapon(self, move: moves.PlayWeapon) -> float:
        t = self.t
        side = t.value(SIDES)[self.seat]
        own = force_of(t, side)
        best = max(rank(t, force_of(t, other)) for other in fighters(t) if other != side)

        def leads(extra: int) -> bool:
            return rank(t, replace(own, weapons=own.weapons + extra)) > best

        if leads(0):
            return 1.0 if move.weapon == "yari" else -1.0
        if not leads(sum(max(0, weapon_strength(t, side, each)) for each in t[WEAPONS][self.seat])):
            return 1.0 if move.weapon == "tanto" else -1.0
        strength = weapon_strength(t, side, move.weapon)
        if strength <= 0:
            return -1.0
        return 10.0 - strength if leads(strength) else 1.0 + strength

    def kill(self, move: moves.Kill) -> float:
        alone = self.t[SAMURAI][move.owner].count(move.region) == 1
        return self._threat(move.owner) + 0.5 * alone

    def give_card(self, move: moves.GiveCard) -> float:
        return -move.bushido

    def pay_what_is_due(self, move: deals.PayWhatIsDue) -> float:
        return 1.0  # its word is good; a character that wraps it may decide otherwise


_APPRAISALS: dict[type[Move], Callable[[Counsel, Any], float]] = {
    moves.Pick: Counsel.pick,
    moves.Enact: Counsel.enact,
    moves.BuySamurai: Counsel.buy_samurai,
    moves.BuyShip: Counsel.buy_ship,
    moves.CallGod: Counsel.call_god,
    moves.MovePiece: Counsel.move_piece,
    moves.DeclareWar: Counsel.declare_war,
    moves.JoinBattle: Counsel.join_battle,
    moves.Fight: Counsel.fight,
    moves.Support: Counsel.support,
    moves.Commit: Counsel.commit,
    moves.PlayWeapon: Counsel.play_weapon,
    moves.Kill: Counsel.kill,
    moves.GiveCard: Counsel.give_card,
    deals.PayWhatIsDue: Counsel.pay_what_is_due,
}
