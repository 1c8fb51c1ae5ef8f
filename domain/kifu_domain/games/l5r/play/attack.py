"""Declaring an attack, finding allies and assigning units (L5-32 to L5-35)."""

from collections.abc import Sequence
from functools import cache
from itertools import filterfalse

from kifu_domain import deals
from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import Ally, Assign, Attack, Invite, Posting, StayHome, StayOut
from kifu_domain.games.l5r.play import armies, battle, pieces, state_checks, stats, triggers
from kifu_domain.games.l5r.play.ally_promise import SendUnit
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Selection, Task


class WhetherToAttack(Question, frozen=True):
    """The active seat's choice of a defender, if any."""

    clause, kind, answers = "L5-32", "attack or not", (StayHome, Attack)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return "Name a defender, or do not attack."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [StayHome(), *map(Attack, s.living(t, seat)[1:])]

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal:
        return Refusal("The defender is another family that is still in the game.", "L5-32")

    def answer(self, t: Table, seat: int, move: StayHome | Attack) -> None:
        if isinstance(move, StayHome):
            return
        t.put(s.CAMPAIGN, s.Campaign(seat, move.defender))
        t.set(s.SIDE, seat, "attack")
        t.set(s.SIDE, move.defender, "defense")
        deals.open_scope(t, "battle")
        t.tell(facts.AttackDeclared(seat, move.defender))
        t.then(state_checks.CHECK)
        triggers.announce(t, s.Happening("attack", seat))
        t.then(CallAllies("attack"), CallAllies("defense"), HearAllies(s.living(t, seat)))
        t.then(*_MUSTERS, battle.NextBattle(), EndAttack())


def _uncommitted(t: Sight) -> list[int]:
    return [*filterfalse(t[s.SIDE].__contains__, s.living(t))]


@cache
def _invitations(*others: int) -> list[Move]:
    """Nobody, each family alone, and all."""
    return [Invite(seats) for seats in dict.fromkeys([(), *zip(others, strict=True), others])]


class CallAllies(Task, frozen=True):
    """Asks a side's leader whom to invite, if any family is left to invite."""

    side: s.Side

    def run(self, t: Table) -> None:
        if _uncommitted(t) and not armies.is_called_off(t):
            t.ask(armies.campaign(t).leader(self.side), WhomToInvite(self.side))


class WhomToInvite(Question, frozen=True):
    """A leader's choice among the families that have no side."""

    clause, kind, answers = "L5-33", "invite allies", (Invite,)
    open_moves = True
    side: s.Side

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return _invitations(*_uncommitted(t)).copy()

    def selection(self, t: Sight, seat: int) -> Selection | None:
        others = _uncommitted(t)
        return Selection(Invite(()), "seats", others, 0, len(others), t.name)

    def answer(self, t: Table, seat: int, move: Invite) -> None:
        if move.seats:
            t.set(s.INVITED, self.side, tuple(sorted(move.seats)))
            t.tell(facts.AlliesInvited(seat, t[s.INVITED][self.side]))


def _inviters(t: Sight, seat: int) -> list[int]:
    invited = t[s.INVITED].get
    return [armies.campaign(t).leader(side) for side in armies.SIDES if seat in invited(side, ())]


class HearAllies(Task, frozen=True):
    """Asks each invited family among `left` for its answer, in turn."""

    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        invited = sum(t[s.INVITED].values(), ())
        for at, seat in enumerate(self.left):
            if seat in invited:
                t.ask(seat, WhetherToAlly())
                t.then(HearAllies(self.left[at + 1 :]))
                return


class WhetherToAlly(Question, frozen=True):
    """An invited family's choice of a side, if any."""

    clause, kind, answers = "L5-33", "answer an invitation", (StayOut, Ally)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        attacker, defender = (t.name(armies.campaign(t).leader(side)) for side in armies.SIDES)
        return f"{attacker} attacks {defender}. To join a side is to promise it a unit."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [StayOut(), *map(Ally, _inviters(t, seat))]

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal:
        return Refusal("You can join only a side whose leader invited you.", "L5-33")

    def answer(self, t: Table, seat: int, move: StayOut | Ally) -> None:
        t.tell(facts.InvitationAnswered(seat, move.leader if isinstance(move, Ally) else None))
        if isinstance(move, Ally):
            t.set(s.SIDE, seat, t[s.SIDE][move.leader])
            deals.record_promise(t, seat, move.leader, SendUnit(), "battle")
            t.then(state_checks.CHECK)


class Muster(Task, frozen=True):
    """One of the four steps of assigning units. `done` have had their turn in it (L5-34)."""

    side: s.Side
    cavalry: bool
    done: tuple[int, ...] = ()

    def run(self, t: Table) -> None:
        if armies.is_called_off(t):
            return
        campaign, side_of = armies.campaign(t), t[s.SIDE].get
        for seat in s.living(t, campaign.leader(self.side)):
            if side_of(seat) != self.side or seat in self.done:
                continue
            # Whoever chose to fight is asked even with no unit, which excuses nothing (D-10).
            chose = seat != campaign.defender and not self.cavalry
            if chose or armies.ready(t, seat, cavalry=self.cavalry):
                t.ask(seat, (WhereCavalry if self.cavalry else WhereInfantry)())
                t.then(Muster(self.side, self.cavalry, (*self.done, seat)))
                return


_MUSTERS = [Muster(side, cavalry) for cavalry in (False, True) for side in armies.SIDES]


class WhereToSend(Question, frozen=True):
    """One seat's turn to assign units to the defender's provinces."""

    clause, answers = "L5-34", (Assign,)
    open_moves = True

    def units(self, t: Sight, seat: int) -> list[int]:
        return armies.ready(t, seat, cavalry=isinstance(self, WhereCavalry))

    def text(self, t: Sight, seat: int) -> str:
        provinces = t[s.PROVINCES][armies.campaign(t).defender]
        fronts = [armies.summary(t, n) for n in provinces if n in t[s.ASSIGNED].values()]
        whose = t.name(armies.campaign(t).defender)
        return " ".join([*fronts, f"{self.kind.capitalize()} to {whose}'s provinces."])

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        if not (units := self.units(t, seat)):
            return [Assign(())]
        provinces = t[s.PROVINCES][armies.campaign(t).defender]
        return [Assign(()), *[Assign(tuple([Posting(p, n) for p in units])) for n in provinces]]

    def selection(self, t: Sight, seat: int) -> Selection | None:
        if not (units := self.units(t, seat)):
            return None
        provinces = t[s.PROVINCES][armies.campaign(t).defender]
        postings = [Posting(piece, province) for piece in units for province in provinces]
        return Selection(
            Assign(()),
            "postings",
            postings,
            0,
            len(units),
            lambda each: f"{each.label(t)} (force {stats.unit_force(t, each.personality)})",
            groups=[posting.personality for posting in postings],
        )

    def why_not(self, t: Sight, seat: int, move: Assign) -> Refusal | None:
        free, units = armies.ready(t, seat, cavalry=False), self.units(t, seat)
        for posting in move.postings:
            if posting.personality not in free:
                return Refusal("Only your unbowed personalities at home can be sent.", "L5-34")
            if posting.personality not in units:
                return Refusal(f"{s.named(t, posting.personality)} is not all cavalry.", "L5-35")
        return None

    def answer(self, t: Table, seat: int, move: Assign) -> None:
        if not move.postings:
            return
        side = t[s.SIDE][seat]
        assert side is not None
        for province in sorted({posting.province for posting in move.postings}):
            units = sorted(each.personality for each in move.postings if each.province == province)
            force = stats.army_force(t, units)
            t.tell(facts.UnitsAssigned(seat, side, province, pieces.titles(t, units), force))
            for piece in units:
                armies.send(t, piece, province)
        t.then(state_checks.CHECK)


class WhereInfantry(WhereToSend, frozen=True):
    """The first assignment, in which cavalry may go too."""

    kind = "assign units"


class WhereCavalry(WhereToSend, frozen=True):
    """The second assignment, for units that are all cavalry (L5-35)."""

    kind = "assign cavalry"


class EndAttack(Task, frozen=True):
    """Sends the remaining units home, and dissolves the sides."""

    def run(self, t: Table) -> None:
        if t[s.ASSIGNED]:
            armies.withdraw(t, sorted(t[s.ASSIGNED]))
        for seat in sorted({*t[s.SIDE], *t[s.HELPED]}):
            t.drop(s.SIDE, seat)
            t.drop(s.HELPED, seat)
        for side in armies.SIDES:
            t.drop(s.INVITED, side)
        t.put(s.CAMPAIGN, None)
        deals.close_scope(t, "battle")
        t.then(state_checks.CHECK)
