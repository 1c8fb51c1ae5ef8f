"""The promises that clans make, and the outcomes that a condition can name (RS-24, D-6)."""

from kifu_domain.games.rising_sun.content.index import realm
from kifu_domain.games.rising_sun.facts import BattleWon, ControlTaken
from kifu_domain.games.rising_sun.moves import DeclareWar, Fight, StayOut, Support, Withdraw
from kifu_domain.games.rising_sun.play.battle import invited
from kifu_domain.games.rising_sun.state import CONTROL, ENTRANTS, NOBODY, SIDES
from kifu_domain.kit import Bearing, Fact, Move, Outcome, Promise, Question, Sight, plain


def _not_another(t: Sight, seat: int, other: int, what: str) -> str:
    if other not in t.seats:
        return f"There is no seat {other}."
    return f"{t.name(seat)} cannot {what} itself." if other == seat else ""


class Withdrawal(Promise, frozen=True):
    """To stay out of the battle, or else to choose the withdraw stance."""

    phrases = ("withdraw", "withdraw from the battle", "stay out", "stay out of the battle")
    needs_a_move, scope = True, "battle"

    def words(self, t: Sight) -> str:
        return "withdraw from the battle"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, StayOut | Withdraw):
            return Bearing.KEEPS
        return Bearing.BREAKS if isinstance(move, Fight | Support) else Bearing.NONE

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        in_vain = isinstance(move, Support) and t.value(SIDES)[seat] == NOBODY
        return Bearing.KEEPS if in_vain else bearing  # it counts as withdrawing (RS-25)


class Backing(Promise, frozen=True):
    """Kept only by joining and supporting the ally."""

    phrases, needs_a_move, scope = ("support {ally}",), True, "battle"
    seat_fields = ("ally",)
    ally: int

    def words(self, t: Sight) -> str:
        return f"support {t.name(self.ally)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.ally, "support")

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if not isinstance(move, StayOut | Withdraw | Fight | Support):
            return Bearing.NONE
        if self.ally in t.value(ENTRANTS):
            return Bearing.KEEPS if move == Support(self.ally) else Bearing.BREAKS
        if isinstance(move, StayOut):
            order = invited(t)
            if order.index(self.ally) > order.index(seat):  # the ally may yet join
                return Bearing.MISSES
        return Bearing.NONE


class Peace(Promise, frozen=True):
    """Broken by declaring war on the clan's region, or by opposing it in a battle it fights."""

    phrases = (
        "keep peace with {clan}",
        "keep the peace with {clan}",
        "peace with {clan}",
        "not fight {clan}",
        "not attack {clan}",
    )
    needs_a_move, scope, seat_fields = False, "round", ("clan",)
    clan: int

    def words(self, t: Sight) -> str:
        return f"keep the peace with {t.name(self.clan)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.clan, "make peace with")

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, DeclareWar):
            hostile = t[CONTROL][move.region] == self.clan
        else:  # the other's stance is secret yet, so it is taken to fight
            opposes = isinstance(move, Fight | Support) and move != Support(self.clan)
            hostile = opposes and self.clan in t.value(ENTRANTS)
        return Bearing.BREAKS if hostile else Bearing.NONE

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        if not isinstance(move, Fight | Support):
            return bearing
        sides = t.value(SIDES)
        return bearing if sides[self.clan] == self.clan and sides[seat] != NOBODY else Bearing.NONE


class Victory(Outcome, frozen=True):
    phrases = ("win the battle", "win")

    def words(self, t: Sight) -> str:
        return "win the battle"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, BattleWon) and fact.winner == seat


class Defeat(Outcome, frozen=True):
    phrases = ("lose the battle", "lose")

    def words(self, t: Sight) -> str:
        return "lose the battle"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        if not isinstance(fact, BattleWon) or fact.winner == seat:
            return False
        return any(force.seat == seat for force in fact.forces)


class Conquest(Outcome, frozen=True):
    phrases = ("take {region}",)
    region: str

    def words(self, t: Sight) -> str:
        return f"take {plain(self.region)}"

    def fault(self, t: Sight, seat: int) -> str:
        unknown = realm(t).unknown(self.region, "RS-3")
        return unknown.message if unknown else ""

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, ControlTaken) and (fact.seat, fact.region) == (seat, self.region)
