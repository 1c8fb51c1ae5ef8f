"""Triggers, and the windows in which seats react to them (L5-30)."""

from collections.abc import Sequence

from kifu_domain.games.l5r import abilities, effects, facts, favor, picks
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.moves import PASS, Pass, Play, Use, UseFavor
from kifu_domain.games.l5r.vocabulary import After, Whose
from kifu_domain.games.l5r.wording import TRIGGERS
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, Task, counted


def announce(t: Table, happening: s.Happening, outcome: Task | None = None) -> None:
    """Let cards answer a trigger. Then its outcome follows, unless one has prevented it."""
    t.then(Announce(happening, outcome))


def concerns(t: Sight, happening: s.Happening, whose: Whose, seat: int, piece: int = 0) -> bool:
    if whose == "self":
        return happening.piece == (t[s.HOST][piece] or piece)
    return whose == "any" or (happening.seat == seat) == (whose == "own")


class Announce(Task, frozen=True):
    happening: s.Happening
    outcome: Task | None

    def run(self, t: Table) -> None:
        happening, trigger = self.happening, self.happening.trigger
        watchers = t[s.WATCHERS][trigger]
        for piece in watchers:
            _set_off(t, piece, happening)
        if watchers or trigger in t.content.hand_reactions or trigger == "honor_loss":
            order = s.living(t, t.value(s.ACTIVE))
            if any(_is_asked(t, seat, happening) for seat in order):
                t.then(OpenWindow(happening), Window(order), CloseWindow(self.outcome))
                return
        if self.outcome is not None:
            t.then(self.outcome)


def _set_off(t: Table, piece: int, happening: s.Happening) -> None:
    seat, card = t[s.CONTROLLER][piece], s.card_of(t, piece)
    for place, ability in card.watching[happening.trigger]:
        if (
            isinstance(ability, After)
            and place not in t[s.USED][piece]
            and concerns(t, happening, ability.whose, seat, piece)
            and picks.holds(t, seat, ability.when)
        ):
            t.set(s.USED, piece, (*t[s.USED][piece], place))
            t.tell(facts.AbilityTriggered(seat, card.title, place))
            source = s.Source(
                seat,
                card.title,
                piece,
                abilities.leader_of(t, piece),
                subject=happening.piece,
                subject_family=happening.seat,
            )
            t.then(effects.Resolve(source, ability.do))


def _is_asked(t: Sight, seat: int, happening: s.Happening) -> bool:
    """Whether, for all that the others know, a seat could react. Its hand is never looked at."""
    if seat in t[s.OUT] or happening.trigger in t[s.ORDERS][seat]:
        return False
    if t.size(s.HAND, seat) and any(
        concerns(t, happening, whose, seat) and picks.holds(t, seat, when)
        for whose, when in t.content.hand_reactions.get(happening.trigger, ())
    ):
        return True
    return bool(_from_table(t, seat, happening))


def _from_table(t: Sight, seat: int, happening: s.Happening) -> list[Move]:
    watchers = [p for p in t[s.WATCHERS][happening.trigger] if t[s.CONTROLLER][p] == seat]
    moves = abilities.uses(t, seat, happening.trigger, watchers, happening)
    if happening.trigger == "honor_loss" and happening.seat == seat == t.value(s.FAVOR):
        moves.append(UseFavor("prevent"))
    return moves


class OpenWindow(Task, frozen=True):
    happening: s.Happening

    def run(self, t: Table) -> None:
        t.place(s.PENDING, None, self.happening)


class Window(Task, frozen=True):
    """`left` are the seats that have not passed since the last reaction, in order."""

    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        happening = t.value(s.PENDING)[-1]
        for at, seat in enumerate(() if happening.prevented else self.left):
            if _is_asked(t, seat, happening):
                t.ask(seat, WhetherToReact(self.left[at + 1 :]))
                return


class CloseWindow(Task, frozen=True):
    outcome: Task | None

    def run(self, t: Table) -> None:
        (happening,) = t.draw(s.PENDING, None)
        if self.outcome is not None and not happening.prevented:
            t.then(self.outcome)


class WhetherToReact(Question, frozen=True):
    clause, kind, answers = "L5-30", "react or pass", (Pass, Play, Use, UseFavor)
    left: tuple[int, ...]

    def text(self, t: Sight, seat: int) -> str:
        happening = t.value(s.PENDING)[-1]
        family, card = t.name(happening.seat), s.named(t, happening.piece)
        clause = TRIGGERS[happening.trigger].clause.format(family=family, card=f"{family}'s {card}")
        amount = f" ({counted(happening.amount, 'point')})" if happening.amount else ""
        return f"{clause}{amount}. React or pass."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        happening = t.value(s.PENDING)[-1]
        played = abilities.plays(t, seat, happening.trigger, happening)
        return [PASS, *played, *_from_table(t, seat, happening)]

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal | None:
        happening = t.value(s.PENDING)[-1]
        if isinstance(move, UseFavor):
            return favor.why_not_use(t, seat)
        assert isinstance(move, Play | Use)
        return abilities.why_not(t, seat, move, happening.trigger, happening)

    def answer(self, t: Table, seat: int, move: Pass | Play | Use | UseFavor) -> None:
        if isinstance(move, Pass):
            t.then(Window(self.left))
            return
        if isinstance(move, UseFavor):
            favor.use(t, seat, move)
        else:
            abilities.perform(t, seat, move, t.value(s.PENDING)[-1])
        t.then(Window(s.living(t, seat + 1)))
