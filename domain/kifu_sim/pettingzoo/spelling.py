"""Spelling a move as tokens, its kind and then its fields, so that a few ids name any move."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import astuple

from kifu_domain import deals
from kifu_domain.deals.sample_deals import timely_promises
from kifu_domain.kit import Datum, Move, Sight
from kifu_domain.prompt import Prompt
from kifu_sim.pettingzoo.vocabulary import Mark
from kifu_sim.selecting import PartialMove

MOST_COINS = 3  # that an offer can pay

Allows = Callable[[Datum], bool]


class Path(NamedTuple):
    """Tokens, and what they lead to: an action, more paths, or None for nothing."""

    tokens: tuple[Hashable, ...]
    end: Datum | Callable[[], Iterable["Path"]] | None


def spelled(value: Any) -> tuple[Hashable, ...]:
    """A value's tokens. The lists of a datum come after its other fields."""
    if isinstance(value, Datum):
        fields = sorted(astuple(value), key=lambda field: isinstance(field, tuple))
        return tuple(token for field in fields for token in spelled(field))
    if isinstance(value, tuple):
        return *(token for item in value for token in spelled(item)), Mark.DONE
    return (Mark.NONE if value is None else value,)


def move_paths(prompt: Prompt) -> Iterator[Path]:
    """A path for each legal move."""
    limits = prompt.selection
    for move in prompt.moves:
        if not (limits and limits.covers(move) and not limits.fault(move)):
            yield Path((type(move), *spelled(move)), move)
    if limits and ((start := PartialMove(limits)).options or start.move):
        template: Move = limits.move(())
        yield Path((type(template), *spelled(template)[:-1]), partial(_picks, start))


def _picks(picked: PartialMove) -> Iterator[Path]:
    if move := picked.move:
        yield Path((Mark.DONE,), move)
    for item in picked.options:
        longer = PartialMove(picked.selection, (*picked.picked, item))
        yield Path(spelled(item), partial(_picks, longer))


def answer_paths(offer: int, allows: Allows) -> Iterator[Path]:
    yield Path((deals.Decline,), deals.Decline(offer))
    if allows(accept := deals.Accept(offer)):
        yield Path((deals.Accept,), accept)


def offer_paths(t: Sight, seat: int, allows: Allows) -> Iterator[Path]:
    """`Offer`, a rival's seat, what this seat gives, and then what the rival gives."""

    def give(other: int) -> Iterator[Path]:
        yield Path((Mark.DONE,), None)
        for tokens, term in _terms(t, seat, other):
            yield Path(tokens, partial(take, other, term))

    def take(other: int, given: deals.Term) -> Iterator[Path]:
        yield Path((Mark.DONE,), None)
        for tokens, term in _terms(t, other, seat):
            if "will" in (given.kind, term.kind) and allows(offer := deals.Offer((given, term))):
                yield Path(tokens, offer)

    for other in t.around(seat)[1:]:
        yield Path((deals.Offer, other), partial(give, other))


def _terms(t: Sight, debtor: int, to: int) -> Iterator[tuple[tuple[Hashable, ...], deals.Term]]:
    for promise in timely_promises(t, debtor, to):
        yield (type(promise), *spelled(promise)), deals.Term(debtor, to, "will", promise=promise)
    if stakes := t.rules.stakes:
        for coins in range(1, 1 + min(MOST_COINS, t[stakes.coins][debtor])):
            yield (deals.Pay, coins), deals.Term(debtor, to, "pay", coins)


class Speller:
    """One action as it is being spelled. A token that is the only one possible is filled in."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = list(paths)
        self.tokens: list[Hashable] = []
        self.is_done = False
        self.action: Datum | None = None
        while len(options := self.options) == 1 and self._is_branching():
            self._follow(options[0])

    @property
    def options(self) -> list[Hashable]:
        return list(dict.fromkeys(path.tokens[0] for path in self._paths))

    def add(self, token: Hashable) -> None:
        self._follow(token)
        while len(options := self.options) == 1:
            self._follow(options[0])

    def _is_branching(self) -> bool:
        """Whether a token is still left to give after the next, so that a forced move takes one."""
        return all(len(path.tokens) > 1 or callable(path.end) for path in self._paths)

    def _follow(self, token: Hashable) -> None:
        self.tokens.append(token)
        paths, self._paths = self._paths, []
        for tokens, end in paths:
            if tokens[0] != token:
                continue
            if len(tokens) > 1:
                self._paths.append(Path(tokens[1:], end))
            elif callable(end):
                self._paths += end()
            else:
                self._paths, self.is_done, self.action = [], True, end
                return
