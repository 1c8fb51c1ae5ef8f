"""When a term runs or a payment falls due, as people say it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from kifu_domain.deals.parsing.grammar.names import index_of, named_at, ordinal_at
from kifu_domain.deals.parsing.grammar.templates import Text
from kifu_domain.deals.state import under_way
from kifu_domain.deals.vocabulary import battle_regions
from kifu_domain.kit import ROUND, Sight

_IN = "[in|for|from|of|during|at|on|throughout]"
_BATTLE = "(battle|fight|war|combat)"
_UNTIL = "(until|through|up (to|until|through)|to the end of|through to) [and including]"
_END = "[the] (end|close) of"
_ROUND = "(round {n}|[the] {nth} round)"
_REST = "[the] (rest|remainder|duration) of"
_WHOLE = "(whole|entire|current)"
_ENDS = "(end|be (over|done))"
_NEXT = "[the] (next|following|coming|upcoming)"
TEMPLATES = {
    "battle": f"{_IN} [{_REST}] (this|the current) {_BATTLE}",
    "the battle": f"{_IN} [{_REST}] the {_BATTLE}",
    "turn": (
        f"{_IN} [{_REST}] (this|the current) turn"
        f"|for [{_REST}] the turn|until {_END} [the|this] turn"
    ),
    "round": (
        f"{_IN} [{_REST}] (this|the) [{_WHOLE}] round|all [this] round"
        f"|{_UNTIL} ({_END} [the|this] round|(the|this) round [{_ENDS}])"
    ),
    "game": (
        f"{_IN} [{_REST}] (this|the) [{_WHOLE}] game|[for] all [this] game [long]|forever|for good"
        f"|ever [again]|for ever|permanently|from (now|here) on [out]|always|[for] rest of game"
        f"|{_UNTIL} ({_END} [the|this] game|the [very] end|the game {_ENDS})|any more|anymore|again"
    ),
    "next battle": f"{_IN} [my|your|our] {_NEXT} ({_BATTLE}|time|1)",
    "region": (
        f"{_IN} [the] [next] {_BATTLE} (for|in|at|of|over) {{region}}"
        f"|{_IN} [the] {{region}} {_BATTLE}|(in|at|for|over|from) {{region}}"
    ),
    "next round": (
        f"{_IN} [all [of]|the (start|beginning) of] {_NEXT} round|(by|at {_END}) {_NEXT} round"
    ),
    "next turn": f"{_IN} [my|your] {_NEXT} turn",
    "in round": f"({_IN}|by|come) [the (start|beginning) of|{_END}] {_ROUND}",
    "through": f"{_UNTIL} [{_END}|after] {_ROUND} [{_ENDS}|inclusive]|to {_ROUND}",
    "before": f"(before|until the (start|beginning) of) {_ROUND}",
    "through next": (
        f"{_UNTIL} [{_END}] {_NEXT} round|{_IN} [both] this [round] (and|or) {_NEXT} [round|1]"
        "|for a couple [of] rounds"
    ),
    "rounds": "[for] {n} [full|whole] round|for {a} [full|whole|single] round",
    "more rounds": "[for|during|over|in] (the next {n}|{n} more|another {n}) round",
    "turns": "for [the next] {n} turn",
    "between": (
        f"(from|{_IN}) round {{n}} [through|to|until|and] [round] {{m}}"
        "|between round {n} and [round] {m}"
    ),
    "from": f"(from|starting [in|from|with]) {_ROUND} [on|onward|for the game]",
    "from next": f"(from|starting [from]) {_NEXT} round [on|onward]",
    "after battle": (
        f"[right|straight] after [the|this] {_BATTLE} [{_ENDS}]|afterwards|after [this|that]"
        f"|(when|once) (it|the {_BATTLE}|this {_BATTLE}) {_ENDS}|at {_END} [the|this] {_BATTLE}"
        f"|post {_BATTLE}"
    ),
    "after next battle": f"after {_NEXT} {_BATTLE}",
    "after region": f"after the {_BATTLE} (for|in|at|of) {{region}}",
    "end of round": f"(at|by) {_END} [the|this] round|after (the|this) round",
    "now": "[right] now|up front|in advance|right away|straight away|immediately|at once|first",
    "usual": "for now|this time [around|round]|here|[for|on|in] this 1|today|in every battle",
}


class When(NamedTuple):
    """A time that was typed. `span` has the fields of a term that runs then."""

    span: dict[str, Any]
    due_round: int = 0  # if it is said of a payment
    is_now: bool = False
    is_weak: bool = False  # any other time that is typed replaces it
    note: str = ""


class TimeReader:
    """A reader of scopes and paydays."""

    def __init__(self, t: Sight, text: Text) -> None:
        self.t, self.text, self.now = t, text, t.value(ROUND)
        self.regions = index_of(battle_regions(t))
        self._found: dict[int, list[tuple[int, When]]] = {}

    def times(self, at: int) -> list[tuple[int, When]]:
        """Each time that starts at a place, longest first."""
        if at >= len(self.text) or not self.text.word(at)[0].isalnum():
            return []
        if at not in self._found:
            found = [
                (end, self._when(name, held))
                for name, template in TEMPLATES.items()
                for end, held in self.text.match(template, at, self._fill)
            ]
            self._found[at] = sorted(found, key=lambda each: -each[0])
        return self._found[at]

    def bracketed(self, at: int) -> list[tuple[int, When]]:
        """A time in brackets, as an offer's wording ends with."""
        if self.text.word(at) != "(":
            return []
        times = self.times(self.text.skip("in every battle", at + 1))
        return [(end + 1, when) for end, when in times if self.text.word(end) == ")"][:1]

    def lasting(self, rounds: int) -> When:
        return When({"last_round": self.now + rounds - 1 if rounds else -1})

    def _fill(self, slot: str, at: int) -> Iterator[tuple[int, Any]]:
        if slot == "region":
            yield from named_at(self.text, self.regions, at)
        elif slot == "a":
            yield from [(at + 1, 1)] if self.text.word(at) == "a" else []
        elif slot == "nth":
            yield from [(at + 1, nth)] if (nth := ordinal_at(self.text, at)) else []
        elif (number := self.text.number(at)) is not None:
            yield at + 1, number
        elif self.text.word(at - 1) == "round":
            self.text.expect(at, "a round's number")

    def _when(self, name: str, held: dict[str, Any]) -> When:
        number, following = held.get("n", held.get("nth", held.get("a", 0))), self.now + 1
        match name:
            case "battle" | "turn" | "round" | "game":
                return When({"scope": name})
            case "the battle":
                return When(
                    {"scope": "battle"} if under_way(self.t, "battle") else {}, is_weak=True
                )
            case "next battle":
                return When({"next_battle": True})
            case "region":
                return When({"region": held["region"]})
            case "next round" | "next turn" | "in round":
                first = (number or -1) if name == "in round" else following
                note = '"Next turn" is read as the next round.' if name == "next turn" else ""
                return When({"first_round": first, "last_round": first}, first, note=note)
            case "through" | "before":
                return When({"last_round": (number if name == "through" else number - 1) or -1})
            case "through next":
                return self.lasting(2)
            case "rounds":
                return self.lasting(number)
            case "more rounds" | "turns":
                note = f"That is counted in rounds, with round {self.now} as the first."
                return self.lasting(number)._replace(note=note)
            case "between":
                return When({"first_round": number or -1, "last_round": held["m"] or -1})
            case "from" | "from next":
                first = (number or -1) if name == "from" else following
                return When({"scope": "game", "first_round": first})
            case "after battle":
                return When({"after_battle": True})
            case "after next battle":
                return When({"after_battle": True, "next_battle": True})
            case "after region":
                return When({"after_battle": True, "region": held["region"]})
            case "end of round":
                return When({"scope": "round"}, self.now)
        return When({}, is_now=name == "now", is_weak=True)
