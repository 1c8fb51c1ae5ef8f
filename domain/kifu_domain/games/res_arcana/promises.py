"""The promises that mages make, and the outcomes that a condition can name (D-4, D-6)."""

from collections.abc import Iterable

from kifu_domain.games.res_arcana import facts, moves, revisions, sayings
from kifu_domain.games.res_arcana.content import effects as fx
from kifu_domain.games.res_arcana.play.effects import exposed_rivals
from kifu_domain.games.res_arcana.play.targets import WhichTarget
from kifu_domain.games.res_arcana.state import MAGE, ROW, Sight, in_force
from kifu_domain.kit import Bearing, Fact, Move, Outcome, Promise, Question, counted, quoted

_ATTACKS = (fx.Strike, fx.Steal, fx.Banish)
_EVENTS = {moves.Play: "play", moves.Buy: "buy", moves.Convert: "convert", moves.Channel: "channel"}


def _in_full(t: Sight) -> bool:
    return t.follows(revisions.FULL_PROMISES)


def _effects_of(t: Sight, seat: int, move: Move) -> Iterable[fx.Effect]:
    """The effects of a move, with those that it triggers and those of a played card's turns."""
    effects: list[fx.Effect] = []
    match move:
        case moves.Play(card) | moves.OpenWith(card):
            effects += t.content.cards[card].on_play + t.content.cards[card].each_turn
        case moves.Activate(card):
            effects += t.content.cards[card].activation
        case moves.UseMage():
            effects += t.content.mages[t[MAGE][seat]].ability
    kind = t.content.kinds.get(getattr(move, "card", ""))
    for trigger in in_force(t, seat, t.content.triggers):
        if trigger.event == _EVENTS.get(type(move)) and trigger.kind in (None, kind):
            effects += trigger.then
    return fx.flattened(effects)


def _is_attack(question: Question) -> bool:
    return isinstance(question, WhichTarget) and isinstance(question.effect, _ATTACKS)


def victims(t: Sight, seat: int, question: Question, move: Move) -> list[int]:
    """The rivals at whom a move aims an effect that takes or moves something of theirs."""
    if isinstance(move, moves.PickRival | moves.PickRivalCard):
        return [move.rival] if _is_attack(question) else []
    effects = list(_effects_of(t, seat, move))
    recalls = isinstance(question, WhichTarget) and isinstance(question.effect, fx.Recall)
    if recalls and isinstance(move, moves.PickOwn) and _in_full(t):
        effects += fx.flattened(t.content.cards[move.card].each_turn)
    if any(isinstance(effect, fx.Drain) for effect in effects):
        return exposed_rivals(t, seat)
    return []


def _removes(move: Move, card: str) -> bool:
    return isinstance(move, moves.Buy | moves.PickFromRow) and move.card == card


def _not_in_row(t: Sight, card: str) -> str:
    return "" if card in t.value(ROW) else f"There is no {quoted(card[:60])} in the central row."


def _not_a_rival(t: Sight, seat: int, rival: int) -> str:
    return "" if rival != seat and rival in t.seats else "That promise has to name a rival."


class LeaveCard(Promise, frozen=True):
    """A promise not to remove the last copy of a card from the central row."""

    sayings = sayings.LEAVE_CARD
    phrases = ("leave {card}", "leave {card} in the row", "leave {card} in the market")
    needs_a_move, scope = False, "round"
    card: str

    def words(self, t: Sight) -> str:
        return f"leave {self.card} in the central row"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_in_row(t, self.card)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        last = _removes(move, self.card) and t.value(ROW).count(self.card) == 1
        return Bearing.BREAKS if last else Bearing.NONE


class ClearCard(Promise, frozen=True):
    """A promise to buy, take or bury every copy of a card, so that nobody else gets it."""

    sayings = sayings.CLEAR_CARD
    phrases = ("clear {card}", "clear {card} from the row")
    needs_a_move, scope = True, "round"
    card: str

    def words(self, t: Sight) -> str:
        return f"clear {self.card} from the central row"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_in_row(t, self.card)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if _removes(move, self.card):
            copy_is_left = t.value(ROW).count(self.card) > 1 and _in_full(t)
            return Bearing.NONE if copy_is_left else Bearing.KEEPS
        passes = isinstance(move, moves.EndTurn) and self.card in t.value(ROW)
        return Bearing.MISSES if passes else Bearing.NONE


class KeepPeace(Promise, frozen=True):
    """A promise to aim no harmful effect at a rival."""

    sayings = sayings.KEEP_PEACE
    phrases, seat_fields = ("keep peace with {rival}", "spare {rival}"), ("rival",)
    needs_a_move, scope = False, "round"
    rival: int

    def words(self, t: Sight) -> str:
        return f"keep peace with {t.name(self.rival)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_a_rival(t, seat, self.rival)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.BREAKS if self.rival in victims(t, seat, question, move) else Bearing.NONE


class Attack(Promise, frozen=True):
    """A promise to aim a harmful effect at a rival. A ward excuses it."""

    sayings = sayings.ATTACK_RIVAL
    phrases, seat_fields, hostile = ("attack {rival}",), ("rival",), True
    needs_a_move, scope = True, "round"
    rival: int

    def words(self, t: Sight) -> str:
        return f"attack {t.name(self.rival)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_a_rival(t, seat, self.rival)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if self.rival in victims(t, seat, question, move):
            return Bearing.KEEPS
        passes = isinstance(move, moves.EndTurn) or _is_attack(question)
        return Bearing.MISSES if passes and self.rival in exposed_rivals(t, seat) else Bearing.NONE


class HarmNobody(Promise, frozen=True):
    """A promise to aim no harmful effect at any rival."""

    sayings = sayings.HARM_NOBODY
    phrases = ("harm nobody", "attack nobody", "not harm anyone", "not attack anyone")
    needs_a_move, scope, revision = False, "round", revisions.MORE_PROMISES

    def words(self, t: Sight) -> str:
        return "harm nobody"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.BREAKS if victims(t, seat, question, move) else Bearing.NONE


class GetCard(Outcome, frozen=True):
    """The outcome that a seat buys or takes a certain art card."""

    sayings = sayings.GET_CARD
    phrases = ("get {card}",)
    card: str

    def words(self, t: Sight) -> str:
        return f"get {self.card} from the central row"

    def fault(self, t: Sight, seat: int) -> str:
        return "" if self.card in t.content.art else f"{quoted(self.card[:60])} is not an art card."

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.Acquired) and (fact.seat, fact.card) == (seat, self.card)


class ReachPoints(Outcome, frozen=True):
    """The outcome that a seat's points change to this many or more."""

    sayings = sayings.REACH_POINTS
    phrases = ("reach {points} points",)
    points: int

    def words(self, t: Sight) -> str:
        return f"reach {counted(self.points, 'point')}"

    def fault(self, t: Sight, seat: int) -> str:
        return "" if self.points > 0 else "The points to reach are 1 or more."

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        if not isinstance(fact, facts.PointsChanged | facts.GoalReached):
            return False
        return fact.seat == seat and fact.points >= self.points


class SufferHarm(Outcome, frozen=True):
    """The outcome that a seat loses goods or a card to a rival's effect."""

    sayings = sayings.SUFFER_HARM
    phrases = ("suffer harm",)

    def words(self, t: Sight) -> str:
        return "suffer harm from a rival"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.Harmed | facts.Banished) and fact.rival == seat
