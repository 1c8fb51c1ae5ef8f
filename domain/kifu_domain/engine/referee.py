"""Deciding: an action goes in, and a step comes out or a refusal does."""

from collections.abc import Iterable, Mapping
from typing import Any

from kifu_domain import deals
from kifu_domain.engine import (
    arbiter,
    automatic,
    clocks,
    ending,
    hearing,
    sanctions,
    seating,
    takeover,
    voting,
)
from kifu_domain.engine.holders import UNHELD
from kifu_domain.engine.orders import ORDERS
from kifu_domain.engine.step_limits import UNWATCHED_TASKS, StepWatch, check_size
from kifu_domain.kit import (
    Action,
    By,
    Datum,
    Move,
    Reason,
    Refusal,
    Rules,
    Seats,
    Secrecy,
    Table,
    invalid,
)
from kifu_domain.kit import chance as generator
from kifu_domain.kit.common import (
    AGENDA,
    PAUSED,
    PHASE,
    PLAYERS,
    QUESTIONS,
    RESIGNED,
    RESULT,
    SHARES,
    VERSION,
    WAITING,
    Parent,
    Setup,
)
from kifu_domain.kit.flow import NO_SEAT
from kifu_domain.kit.options import DEADLINE, FORCED_MOVES, TIME_BANK, complete
from kifu_domain.kit.step import Change, Step
from kifu_domain.kit.versions import SHARED_VERSION
from kifu_domain.prompt import Prompt, prompt_of

__all__ = ["Referee", "arbiter", "clocks", "hearing", "new_setup", "sanctions"]

_WHEN = {
    "joining": "while seats are still joining",
    "sharing": "while seats are showing their shares of the seed",
    "playing": "once the game has started",
    "finished": "once the game is over",
    "aborted": "once the game has been aborted",
}
_MOVERS = (By.SEAT, By.BOT, By.CLOCK, By.RESIGNED, *automatic.AUTOMATIC)


def new_setup(
    rules: Rules,
    seats: int,
    content: Datum | None,
    secret: bytes,
    options: Mapping[str, str] | None = None,
    *,
    fixed_seed: bool = False,
    parent: Parent | None = None,
    version: int | None = None,
) -> Setup:
    """Check what a table is asked to be, and fill in the defaults.

    It is under the newest rules, the game's and the shared ones, or the newest up to `version`.
    """
    if seats not in rules.seat_counts:
        least, most = rules.seat_counts[0], rules.seat_counts[-1]
        span = f"{least} to {most}" if most > least else str(most)
        raise invalid(f"{rules.title} is for {span} seats, not {seats}.")
    committed = generator.commitment(secret)
    own, shared = (min(newest, version or newest) for newest in (rules.version, SHARED_VERSION))
    if not rules.plays(own):
        raise invalid(f"Version {own} of {rules.title} can no longer be played.")
    known = [option for option in rules.all_options if option.shared_version <= shared]
    texts = complete(known, options or {})
    if texts.get(TIME_BANK.name, "none") != "none" and texts[DEADLINE.name] == "none":
        raise invalid("A time bank is spent after a deadline, so set `deadline` too.", "D-31")
    chosen = tuple(sorted(texts.items()))
    return Setup(rules.name, own, seats, chosen, content, committed, fixed_seed, parent, shared)


class Referee:
    """Takes steps on a table. A refused action leaves it as it was."""

    __slots__ = ("_prompts", "secret", "table")

    def __init__(self, table: Table, secret: bytes) -> None:
        self.table, self.secret = table, secret
        self._prompts: dict[int, Prompt | None] = {}

    @classmethod
    def create(
        cls, rules: Rules, setup: Setup, secret: bytes, position: Iterable[Change] = ()
    ) -> tuple["Referee", Step]:
        """A new game and its step 0. A fork starts from a `position`."""
        t = Table(rules, setup)
        t.put(VERSION, setup.version)
        for name, key, value in position:
            t.set(rules.vars[name], key, value)
        return cls(t, secret), Step(0, By.HOST, NO_SEAT, setup, None, t.edits, t.told)

    def fold(self, number: int, changes: Iterable[Change]) -> None:
        """Catch up with a step that was taken elsewhere."""
        self.table.fold(changes)
        self.table.step = number
        self._prompts.clear()

    def forget_prompts(self) -> None:
        """Drop the cached prompts, after the table was changed from outside."""
        self._prompts.clear()

    def prompt(self, seat: int) -> Prompt | None:
        """What a seat is asked, if anything."""
        prompts = self._prompts
        if seat not in prompts:
            t = self.table
            prompts[seat] = prompt_of(t.seen_by(seat), seat, secured=bool(t[deals.DEALS]))
        return prompts[seat]

    def default(self, seat: int) -> Datum:
        """What a clock or a resignation plays for a seat that the game waits for."""
        prompt = self.prompt(seat)
        return prompt.moves[0] if prompt else seating.WithholdShare()

    def automatic_move(self, seat: int) -> tuple[Move, By] | None:
        """The move that a seat's orders or the table's forced moves play now, and as whom."""
        t = self.table
        forced = t.option(FORCED_MOVES)
        if t[PAUSED][None] or not (forced or t[ORDERS][seat]):
            return None
        prompt = self.prompt(seat)
        return automatic.automatic_move(t, prompt) if prompt else None

    def act(self, seat: int, action: Datum, by: By = By.SEAT, prompt_id: int | None = None) -> Step:
        """Take one step. A move that names its prompt is refused if that prompt has passed."""
        t = self.table
        prompt = None
        audience: Seats
        if t[UNHELD] and by is By.SEAT:
            self._admit_person(seat, action)
        if isinstance(action, Move):
            prompt = self._admit_move(seat, action, by, prompt_id)
            audience = None if action.secrecy is Secrecy.OPEN else (seat,)
        else:
            audience = self._admit_action(seat, action, by)
        was_over = prompt is None and t.over
        t.step += 1
        t.by, t.edits, t.told, t.queued = by, [], [], []
        t.agenda = list(t[AGENDA][None])
        if not t.key and t[PHASE][None] == "playing":
            self._seed()
        try:
            if prompt is None:
                action.perform(t, seat)  # type: ignore[attr-defined]
                if t[PHASE][None] == "sharing" and not t[WAITING]:
                    self._start()
            else:
                self._note_orders(prompt, by)
                deals.observe(t, prompt, action)  # type: ignore[arg-type]
                if t[voting.POLLS] and by is By.SEAT:
                    voting.note_move(t, seat)
                t.answered = seat
                prompt.question.answer(t, seat, action)
            if not was_over:
                self._run_on()
            elif t[voting.POLLS]:
                voting.carry_motions(t)
            check_size(t)
        except BaseException:
            t.undo()
            t.step -= 1
            t.answered, t.noted = NO_SEAT, []
            raise
        finally:
            self._prompts.clear()
        return Step(t.step, by, seat, action, audience, t.edits, t.told, prompt.id if prompt else 0)

    def decide(self, seat: int, action: Datum, by: By, prompt_id: int | None) -> Step:
        """The step that `act` would take. The table stays as it was, until that is folded."""
        step = self.act(seat, action, by, prompt_id)
        self.table.undo()
        self.table.step -= 1
        return step

    def _admit_person(self, seat: int, action: Datum) -> None:
        if self.table[UNHELD][seat] == "ejected" and not isinstance(action, takeover.TakeOver):
            raise Refusal("The arbiter has ejected this seat's player.", "D-29", Reason.FORBIDDEN)

    def _admit_move(self, seat: int, move: Move, by: By, prompt_id: int | None) -> Prompt:
        t = self.table
        if by not in _MOVERS:
            raise Refusal("Only a seat makes moves.", reason=Reason.FORBIDDEN)
        phase = t[PHASE][None]
        if phase != "playing":
            raise Refusal(f"No move can be made {_WHEN[phase]}.", reason=Reason.WRONG_PHASE)
        if t[PAUSED][None]:
            raise voting.pause_refusal(t)
        prompt = self.prompt(seat)
        if prompt is None:
            waited = ", ".join(t.name(other) for other in sorted(t[WAITING]))
            raise Refusal(
                f"You are not being asked: the game waits for {waited}.", reason=Reason.NOT_ASKED
            )
        if prompt_id is not None and prompt_id != prompt.id:
            raise Refusal(
                f"That answers prompt {prompt_id}, but you are now at prompt {prompt.id}.",
                reason=Reason.STALE_PROMPT,
            )
        if by is not By.RESIGNED and t.resigned(seat):
            raise Refusal("This seat has resigned.", reason=Reason.FORBIDDEN)
        if by is By.RESIGNED and not t.resigned(seat):
            raise Refusal("This seat has not resigned.", reason=Reason.FORBIDDEN)
        if (by is By.CLOCK or by is By.RESIGNED) and move != prompt.moves[0]:
            raise Refusal("An absent seat plays its default.", "D-12", Reason.FORBIDDEN)
        prompt.check(move)
        if by in automatic.AUTOMATIC:
            self._check_automatic(prompt, move, by)
        return prompt

    def _check_automatic(self, prompt: Prompt, move: Move, by: By) -> None:
        automatic.check(self.table, prompt, move, by)

    def _note_orders(self, prompt: Prompt, by: By) -> None:
        if self.table[ORDERS][prompt.seat]:
            automatic.note_move(self.table, prompt, by)

    def _admit_action(self, seat: int, action: Any, by: By) -> Seats:
        t = self.table
        name = type(action).__name__
        if not isinstance(action, Action):
            raise invalid(f"{name} is not a move or an action.")
        if action.revision and not t.follows(action.revision):
            message = f"This game began under older rules, which have no {name}."
            raise Refusal(message, reason=Reason.FORBIDDEN)
        if by not in action.actors:
            who = "a seat" if by is By.SEAT else f"the {by}"
            raise Refusal(f"{name} is not for {who} to do.", reason=Reason.FORBIDDEN)
        joins = isinstance(action, seating.Join)
        if by in _MOVERS and seat not in (t.seats if joins else t[PLAYERS]):
            raise invalid(f"Nobody can act from seat {seat}.")
        if t.value(PHASE) not in action.phases:
            when = _WHEN[t.value(PHASE)]
            raise Refusal(f"{name} cannot be done {when}.", reason=Reason.WRONG_PHASE)
        if t.value(PAUSED) and not action.while_paused:
            raise voting.pause_refusal(t)
        return action.audience(t.seen_by(seat), seat)

    def _seed(self) -> None:
        t = self.table
        shares = () if t.setup.fixed_seed else (t[SHARES][seat] for seat in t.seats)
        t.key = generator.seed_key(self.secret, shares)

    def _start(self) -> None:
        t = self.table
        t.put(PHASE, "playing")
        self._seed()
        if t.setup.parent is None:
            t.rules.start(t)
            return
        for seat, question in t[QUESTIONS].items():
            if question:
                t.set(WAITING, seat, (t.step, question.kind))

    def _run_on(self) -> None:
        """Run tasks until a seat is asked or the game ends, or raise a `Runaway`."""
        t = self.table
        agenda, queued, waiting, phase = t.agenda, t.queued, t[WAITING], t[PHASE]
        tasks, watch = 0, None
        while phase[None] == "playing":
            if queued:
                agenda.extend(reversed(queued))
                queued.clear()
            if len(waiting) > (t.answered != NO_SEAT):
                break
            if not agenda:
                raise RuntimeError(f"{t.rules.title} neither asks a seat nor ends.")
            if (tasks := tasks + 1) > UNWATCHED_TASKS:
                watch = watch or StepWatch()
                watch.check(t, tasks)
            agenda.pop().run(t)
        if t.answered != NO_SEAT:
            t.unask(t.answered)
        self.conclude_step()
        t.set(AGENDA, None, tuple(agenda))

    def conclude_step(self) -> None:
        """Do what follows the game's own rules in each step: motions, verdicts and the end."""
        t = self.table
        phase = t[PHASE]
        if t[RESIGNED] and phase[None] == "playing":
            ending.end_if_decided(t)
        if t[voting.POLLS]:
            voting.carry_motions(t)
        if t[deals.DEALS]:
            deals.after_step(t)
        if phase[None] != "playing" and t.over:
            self._end()

    def _end(self) -> None:
        t = self.table
        t.agenda.clear()
        for seat in t.seats:
            t.unask(seat)
        voting.close_polls(t)
        result = t.value(RESULT)
        if result and ending.is_early(result):
            deals.excuse_all(t, "ended_early")
        deals.close_all(t)
        if result:
            t.tell(seating.GameEnded(result))
