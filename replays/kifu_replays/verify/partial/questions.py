"""What another seat was asked, worked out from the kind of question that everyone is told."""

import inspect
from collections.abc import Sequence
from functools import cache
from typing import Any

from kifu_domain import deals
from kifu_domain.kit import SPECTATOR, WAITING, Move, Question, Refusal, Rules, Sight
from kifu_domain.kit.common import QUESTIONS
from kifu_domain.kit.prompt import Prompt
from kifu_replays.codec.names import is_leaf, shared_datums
from kifu_replays.verify.partial.table import Hidden, PartialTable


class UnknownFields:
    """A question of a known class. Reading any of its fields is `Hidden`."""

    def __init__(self, kind: type[Question]) -> None:
        self._class = kind

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # so that `isinstance` and `super` take it for the question
        return self._class

    def __getattr__(self, name: str) -> Any:
        if name in self._class.__struct_fields__:
            raise Hidden
        found = inspect.getattr_static(self._class, name)
        return found.__get__(self, self._class) if hasattr(found, "__get__") else found

    def __eq__(self, other: object) -> bool:
        return isinstance(other, self._class)

    def __hash__(self) -> int:
        return hash(self._class)


@cache
def _classes(rules: Rules, kind: str) -> list[type[Question]]:
    known = [*rules.datums, *shared_datums().values()]
    questions = [each for each in known if issubclass(each, Question)]
    named = [each for each in questions if getattr(each, "kind", None) == kind]
    # A class that words its kind by its fields could be asking anything.
    varying = [each for each in questions if isinstance(getattr(each, "kind", None), property)]
    return named + [each for each in varying if is_leaf(each)]


def possible_questions(t: PartialTable, seat: int) -> list[Any]:
    """The question that a waiting seat is asked, or if that is secret, each that it could be."""
    if t.knows(QUESTIONS, seat):
        return [question] if (question := t[QUESTIONS][seat]) else []
    classes = _classes(t.rules, t[WAITING][seat][1])
    return [question for each in classes for question in _instances(t, each)]


def _instances(t: PartialTable, kind: type[Question]) -> Sequence[Any]:
    if not kind.__struct_fields__:
        return [kind()]
    return kind.all_possible(t.seen_by(SPECTATOR)) or [UnknownFields(kind)]


def may_be_forced(t: PartialTable, seat: int, questions: list[Any]) -> bool:
    """Whether any of the questions that a seat may be asked plays itself."""
    try:
        return any(question.is_forced(t.seen_by(SPECTATOR), seat) for question in questions)
    except Hidden:
        return True


class UnlistedPrompt(Prompt):
    """A prompt whose legal answers depend on secrets. Any move of a fitting kind is taken."""

    __slots__ = ()

    def __init__(self, table: Sight, seat: int, question: Question, move: Move) -> None:
        self.table, self.seat, self.question = table, seat, question
        self.id = table[WAITING][seat][0]
        self.moves = [move] if isinstance(move, question.answers) else []
        self.selection = self.barred = None

    def check(self, move: Move) -> None:
        if move not in self.moves:
            raise Refusal(f"{type(move).__name__} is no way to {self.question.kind}.")


def prompt_for(
    t: PartialTable, seat: int, question: Question, move: Move, *, knows_deals: bool
) -> Prompt:
    """The prompt that a move answered, as far as it is known.

    Unless all of the seat's secured deals are known, neither is what they bar, nor its default.
    """
    sight = t.seen_by(seat)
    try:
        prompt = Prompt(sight, seat, question)
        if knows_deals:
            deals.narrow(prompt)
        elif move in prompt.moves:
            prompt.moves = [move, *(other for other in prompt.moves if other != move)]
    except Hidden:
        return UnlistedPrompt(sight, seat, question, move)
    try:
        prompt.check(move)
    except Hidden:  # only the reason why not is secret
        raise Refusal(f"That is not a legal way to {question.kind}.", question.clause) from None
    return prompt
