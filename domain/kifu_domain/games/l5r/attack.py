"""Declaring an attack, finding allies and assigning units (L5-32 to L5-35)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.l5r import battle, family, figures, pieces, promises, reactions, reckoning
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import Ally, Assign, Attack, Invite, Posting, StayHome, StayOut
from kifu_domain.kit import (
    Fact,
    Move,
    Question,
    Refusal,
    Selection,
    Sight,
    Table,
    Task,
    Weight,
    listed,
)


class AttackDeclared(Fact, frozen=True):
    weight, mark = Weight.HEADLINE, "battle"
    attacker: int
    defender: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.attacker)} attacks {t.name(self.defender)}."


class AlliesInvited(Fact, frozen=True):
    seat: int
    invited: tuple[int, ...]

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} calls on {listed(map(t.name, self.invited))} for help."


class InvitationAnswered(Fact, frozen=True):
    seat: int
    leader: int | None

    def story(self, t: Sight) -> str:
        side = "neither side" if self.leader is None else t.name(self.leader)
        return f"{t.name(self.seat)} joins {side}."


class UnitsAssigned(Fact, frozen=True):
    seat: int
    side: s.Side
    province: int
    cards: tuple[str, ...]
    force: int

    def story(self, t: Sight) -> str:
        verb = "attack" if self.side == "attack" else "defend"
        return (
            f"{t.name(self.seat)} sends {listed(self.cards)} to {verb} "
            f"province {self.province}, with force {self.force}."
        )


def campaign(t: Sight) -> s.Campaign:
    current = t.value(s.CAMPAIGN)
    assert current is not None
    return current


class WhetherToAttack(Question, frozen=True):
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
        t.tell(AttackDeclared(seat, move.defender))
        t.then(reckoning.RECKON)
        reactions.announce(t, s.Happening("attack", seat))
        t.then(CallAllies("attack"), CallAllies("defense"), HearAllies(s.living(t, seat)))
        t.then(Muster("attack", cavalry=False), Muster("defense", cavalry=False))
        t.then(Muster("attack", cavalry=True), Muster("defense", cavalry=True))
        t.then(battle.NextBattle(), EndAttack())


def _bystanders(t: Sight) -> list[int]:
    return [seat for seat in s.living(t) if seat not in t[s.SIDE]]


class CallAllies(Task, frozen=True):
    side: s.Side

    def run(self, t: Table) -> None:
        if _bystanders(t) and not battle.is_called_off(t):
            t.ask(campaign(t).leader(self.side), WhomToInvite(self.side))


class WhomToInvite(Question, frozen=True):
    clause, kind, answers = "L5-33", "invite allies", (Invite,)
    open_moves = True
    side: s.Side

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        others = tuple(_bystanders(t))
        return [Invite(seats) for seats in dict.fromkeys([(), *zip(others, strict=True), others])]

    def selection(self, t: Sight, seat: int) -> Selection | None:
        others = _bystanders(t)
        return Selection(Invite(()), "seats", others, 0, len(others), t.name)

    def answer(self, t: Table, seat: int, move: Invite) -> None:
        if move.seats:
            t.set(s.INVITED, self.side, tuple(sorted(move.seats)))
            t.tell(AlliesInvited(seat, t[s.INVITED][self.side]))


def _hosts(t: Sight, seat: int) -> list[int]:
    return [campaign(t).leader(side) for side in battle.SIDES if seat in t[s.INVITED][side]]


class HearAllies(Task, frozen=True):
    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        for at, seat in enumerate(self.left):
            if _hosts(t, seat):
                t.ask(seat, WhetherToAlly())
                t.then(HearAllies(self.left[at + 1 :]))
                return


class WhetherToAlly(Question, frozen=True):
    clause, kind, answers = "L5-33", "answer an invitation", (StayOut, Ally)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        attacker, defender = t.name(campaign(t).attacker), t.name(campaign(t).defender)
        return f"{attacker} attacks {defender}. To join a side is to promise it a unit."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [StayOut(), *map(Ally, _hosts(t, seat))]

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal:
        return Refusal("You can join only a side whose leader invited you.", "L5-33")

    def answer(self, t: Table, seat: int, move: StayOut | Ally) -> None:
        t.tell(InvitationAnswered(seat, move.leader if isinstance(move, Ally) else None))
        if isinstance(move, Ally):
            t.set(s.SIDE, seat, t[s.SIDE][move.leader])
            deals.record_promise(t, seat, move.leader, promises.SendUnit(), "battle")
            t.then(reckoning.RECKON)


def ready(t: Sight, seat: int, *, cavalry: bool) -> list[int]:
    """The personalities that a seat can still assign in a step."""
    bowed, assigned = t[s.BOWED], t[s.ASSIGNED]
    free = [piece for piece in t[s.PEOPLE][seat] if piece not in bowed and piece not in assigned]
    return [piece for piece in free if figures.is_cavalry(t, piece)] if cavalry else free


class Muster(Task, frozen=True):
    """One of the four steps. `done` are the seats that have had their turn in it."""

    side: s.Side
    cavalry: bool
    done: tuple[int, ...] = ()

    def run(self, t: Table) -> None:
        if battle.is_called_off(t):
            return
        leader = campaign(t).leader(self.side)
        for seat in s.living(t, leader):
            if t[s.SIDE][seat] != self.side or seat in self.done:
                continue
            # Whoever chose to fight is asked even with no unit, which excuses nothing (D-10).
            chose = seat != campaign(t).defender and not self.cavalry
            if chose or ready(t, seat, cavalry=self.cavalry):
                t.ask(seat, (WhereCavalry if self.cavalry else WhereInfantry)())
                t.then(Muster(self.side, self.cavalry, (*self.done, seat)))
                return


class WhereToSend(Question, frozen=True):
    clause, answers = "L5-34", (Assign,)
    open_moves = True

    def units(self, t: Sight, seat: int) -> list[int]:
        return ready(t, seat, cavalry=isinstance(self, WhereCavalry))

    def text(self, t: Sight, seat: int) -> str:
        provinces = t[s.PROVINCES][campaign(t).defender]
        fronts = [battle.standing(t, n) for n in provinces if n in t[s.ASSIGNED].values()]
        whose = t.name(campaign(t).defender)
        return " ".join([*fronts, f"{self.kind.capitalize()} to {whose}'s provinces."])

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        units = self.units(t, seat)
        provinces = t[s.PROVINCES][campaign(t).defender] if units else ()
        return [Assign(()), *[Assign(tuple([Posting(p, n) for p in units])) for n in provinces]]

    def selection(self, t: Sight, seat: int) -> Selection | None:
        units, provinces = self.units(t, seat), t[s.PROVINCES][campaign(t).defender]
        if not units:
            return None
        postings = [Posting(piece, province) for piece in units for province in provinces]
        return Selection(
            Assign(()),
            "postings",
            postings,
            0,
            len(units),
            lambda each: f"{each.label(t)} (force {figures.unit_force(t, each.personality)})",
            groups=[posting.personality for posting in postings],
        )

    def why_not(self, t: Sight, seat: int, move: Assign) -> Refusal | None:
        free, units = ready(t, seat, cavalry=False), self.units(t, seat)
        for posting in move.postings:
            if posting.personality not in free:
                return Refusal("Only your unbowed personalities at home can be sent.", "L5-34")
            if posting.personality not in units:
                return Refusal(f"{s.named(t, posting.personality)} is not all cavalry.", "L5-35")
        return None

    def answer(self, t: Table, seat: int, move: Assign) -> None:
        side = t[s.SIDE][seat]
        assert side is not None
        for province in sorted({posting.province for posting in move.postings}):
            units = sorted(each.personality for each in move.postings if each.province == province)
            force = figures.army_force(t, units)
            t.tell(UnitsAssigned(seat, side, province, pieces.titles(t, units), force))
            for piece in units:
                send(t, piece, province)
        if move.postings:
            t.then(reckoning.RECKON)


class WhereInfantry(WhereToSend, frozen=True):
    kind = "assign units"


class WhereCavalry(WhereToSend, frozen=True):
    kind = "assign cavalry"


def send(t: Table, personality: int, province: int) -> None:
    """Put a unit at a province. An ally's first one earns its honor (L5-33)."""
    t.set(s.ASSIGNED, personality, province)
    seat, current = t[s.CONTROLLER][personality], campaign(t)
    if seat not in (current.attacker, current.defender) and seat not in t[s.HELPED]:
        t.set(s.HELPED, seat, True)
        family.change_honor(t, seat, max(0, figures.rule(t, seat, "ally_honor")), "helping an ally")


class EndAttack(Task, frozen=True):
    def run(self, t: Table) -> None:
        battle.withdraw(t, sorted(t[s.ASSIGNED]))
        for seat in t.seats:
            t.drop(s.SIDE, seat)
            t.drop(s.HELPED, seat)
        for side in battle.SIDES:
            t.drop(s.INVITED, side)
        t.put(s.CAMPAIGN, None)
        deals.close_scope(t, "battle")
        t.then(reckoning.RECKON)
