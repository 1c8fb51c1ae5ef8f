"""Two games that differ only in what a viewer cannot know, played side by side."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import astuple

from kifu import proofs
from kifu.v1 import record_pb2
from kifu_domain import deals
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import PHASE, SPECTATOR, Datum, Refusal, Var, Zone
from kifu_domain.kit.secrecy import audience_of, facts_of, split
from kifu_domain.kit.step import GONE, Step
from kifu_replays.codec.steps import ShallowPart
from kifu_replays.conformance.harness import Failure, take_again
from kifu_replays.record import Chain

# Whether the rules have now shown the viewer where the games differ, from the step in each.
IsShown = Callable[[Step, Step], bool]


def sees(viewer: int, var: Var[Any, Any], key: Any, value: Any) -> bool:
    seats = audience_of(var.audience, key, value)
    return seats is None or viewer in seats


def cards_shown(step: Step, viewer: int) -> list[Any]:
    """The cards that a step puts in a zone that the viewer sees, or takes out of hiding."""
    shown: list[Any] = []
    seen: list[Any] = []
    hidden: Counter[Any] = Counter()  # by how many the hidden zones hold more than they did
    passed: Counter[Any] = Counter()  # the most that this has been
    for var, key, old, new in step.edits:
        if not isinstance(var, Zone):
            if new is not GONE and sees(viewer, var, key, new):
                seen.append(new)
            continue
        before, after = (() if held is GONE else held for held in (old, new))
        if sees(viewer, var, key, after):
            shown += (Counter(after) - Counter(before)).elements()
        else:
            hidden.update(after)
            hidden.subtract(before)
            passed |= hidden
    # A card can be shuffled in and turned up within one step, which leaves the count as it was.
    through = passed - hidden
    turned_up = [card for card in values_in(tuple(seen)) if card in through] if through else []
    return [*shown, *(-hidden).elements(), *turned_up]


def discloses(viewer: int, *steps: Step) -> bool:
    told = (each for step in steps for each in step.told)
    return any(fact.discloses and (to is None or viewer in to) for fact, to in told)


def shows_other_cards(viewer: int, one: Step, other: Step) -> bool:
    shown = cards_shown(one, viewer) != cards_shown(other, viewer)
    return shown or discloses(viewer, one, other)


def values_in(value: Any) -> Iterator[Any]:
    """A value, and all that it holds."""
    yield value
    if isinstance(value, tuple | Datum):
        for inner in value if isinstance(value, tuple) else astuple(value):
            yield from values_in(inner)


class GamePair:
    """A real game and a variant of it, which the viewer must be unable to tell apart."""

    def __init__(self, real: Referee, variant: Referee, viewer: int, difference: str) -> None:
        self.real, self.variant, self.viewer = real, variant, viewer
        self._difference = difference
        self.taken: list[tuple[Step, Step]] = []

    def play(self, script: Iterable[tuple[Step, Datum]], is_shown: IsShown) -> int:
        """Take each real step, and an action in its place in the variant. Count those compared.

        It stops where the variant cannot follow, or where the viewer is rightly shown a difference.
        """
        for step, action in script:
            try:
                other = self.variant.act(step.seat, action, step.by)
            except (Refusal, LookupError, ValueError):
                break  # a move is not legal here, or something refers to a card that was swapped
            real = take_again(self.real, step)
            if is_shown(real, other):
                return len(self.taken)
            self.compare(f"in step {step.number}", self._parts(real), self._parts(other))
            self.compare("in the record", self._stored(real), self._stored(other))
            self.taken.append((real, other))
        self.compare_tables(step.action for pair in self.taken[:3] for step in pair)
        return len(self.taken)

    def compare_tables(self, probes: Iterable[Datum]) -> None:
        """Compare the view, the prompt, and the refusals that the viewer gets for some actions."""
        self.compare("on the table", self._table(self.real), self._table(self.variant))
        for probe in dict.fromkeys(probes) if self.viewer != SPECTATOR else ():
            refusals = [[self._refusal(each, probe)] for each in (self.real, self.variant)]
            self.compare(f"in the answer to {probe}", *refusals)

    def compare(self, where: str, real: Sequence[Any], variant: Sequence[Any]) -> None:
        if real == variant:
            return
        pairs = zip([*real, "nothing"], [*variant, "nothing"], strict=False)
        one, other = next(pair for pair in pairs if pair[0] != pair[1])
        who = "a spectator" if self.viewer == SPECTATOR else f"seat {self.viewer}"
        gets = f"It gets {str(one)[:600]}, but {str(other)[:600]} if {self._difference}."
        raise Failure(f"a leak to {who} {where}. {gets}")

    def _parts(self, step: Step) -> list[Any]:
        parts = split(step, len(self.real.table.seats))
        public, own = parts[0], None if self.viewer == SPECTATOR else parts[1 + self.viewer]
        received = [public.action, *facts_of(public, own), *public.changes]
        return [*received, own.action, *own.changes] if own else received

    def _stored(self, step: Step) -> list[Any]:
        t = self.real.table
        link, _ = Chain(t.rules, len(t.seats), proofs.first_head("")).add(step, time_ms=1)
        return without_hashes(link.encode(self.viewer))

    def _table(self, referee: Referee) -> list[Any]:
        t = referee.table
        sight = t.seen_by(self.viewer)
        if t.value(PHASE) == "joining":
            return []
        seen: list[Any] = [t.rules.view(sight), t.rules.scores(sight)]
        seen.append(deals.dealings(sight, self.viewer))
        if prompt := self.viewer != SPECTATOR and referee.prompt(self.viewer):
            seen += [prompt.id, prompt.text, *((move, move.label(sight)) for move in prompt.moves)]
            seen += deals.warnings(prompt).items()
            if limits := prompt.selection:
                seen += [limits.least, limits.most, limits.need, *map(limits.label, limits.items)]
        return seen

    def _refusal(self, referee: Referee, action: Datum) -> str:
        try:
            Referee(referee.table.clone(), referee.secret).act(self.viewer, action)
        except Refusal as refusal:
            return f"the refusal {refusal.reason}: {refusal}"
        except (LookupError, ValueError):
            pass  # it was accepted, and then something referred to a card that was swapped
        return "no refusal"


def without_hashes(redacted: bytes) -> list[Any]:
    """All that a redacted step tells, its salts and hashes aside."""
    step = record_pb2.Step.FromString(redacted)
    told: list[Any] = [step.header]
    for slot in step.parts:
        part = ShallowPart.FromString(slot.part)
        told.append(f"a salt of {len(part.salt)} and a digest of {len(slot.digest)} bytes")
        told += [part.command, *part.changes, *part.facts]
    return [*told, f"{len(redacted)} bytes"]
