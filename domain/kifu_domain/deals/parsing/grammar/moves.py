"""Moves with limits on their fields, as in "play a 3 or lower" or "declare war in Sora"."""

from collections.abc import Iterator
from typing import Any

from kifu_domain.deals.limits import MAX_FIELD_LIMITS, MAX_TERMS
from kifu_domain.deals.parsing.game_phrases import move_names
from kifu_domain.deals.parsing.grammar import english
from kifu_domain.deals.parsing.grammar.names import SeatReader, index_of, named_at
from kifu_domain.deals.parsing.grammar.templates import Text
from kifu_domain.deals.parsing.grammar.words import spelling
from kifu_domain.deals.terms import FieldLimit, MovePattern
from kifu_domain.deals.vocabulary import fields_of, move_kinds, words_for
from kifu_domain.kit import Move, Sight, spaced

Limits = tuple[FieldLimit, ...]
_MOST_LINKS = 6  # words between a move and a value


class MoveReader:
    """A reader of a game's public moves."""

    def __init__(self, t: Sight, text: Text, seats: SeatReader) -> None:
        self.t, self.text, self.seats = t, text, seats
        names = sorted(move_names(t.rules).items(), key=lambda each: -len(spelling(each[0])))
        self.names = {spelling(name): kind for name, kind in names}

    def patterns(self, at: int, *, negated: bool) -> Iterator[tuple[int, tuple[MovePattern, ...]]]:
        """Each move that starts at a place. A refusal can list values: "not play a 4 or 5"."""
        for start, kind, needs_a_limit in self._kinds(at):
            for end, limits in self._limits(kind, start, ()):
                if limits or not needs_a_limit:
                    patterns = [MovePattern(kind.__name__, limits)]
                    yield end, tuple(patterns)
                    is_listed = negated and len(limits) == 1 and limits[0].relation == "is"
                    while is_listed and len(patterns) <= MAX_TERMS:
                        after = self.text.skip("([,] (or|nor)|,) [a|an|the|in]", end)
                        values = self._values(kind, limits[0].field, after) if after > end else []
                        if not values:
                            break
                        end, value = values[0]
                        limit = FieldLimit(limits[0].field, "is", value)
                        patterns.append(MovePattern(kind.__name__, (limit,)))
                        yield end, tuple(patterns)

    def _kinds(self, at: int) -> Iterator[tuple[int, type[Move], bool]]:
        text = self.text
        for start in dict.fromkeys([at, *(end for end, _ in text.match(english.BEFORE_MOVE, at))]):
            quoted = text.quotation(start)
            if quoted and start > at and (kind := self.names.get(spelling(quoted))):
                yield start + 1, kind, False
            for name, kind in self.names.items():
                if name[0] in text.forms(start) and text.has(start + 1, name[1:]):
                    # One word of a longer name, such as "buy", says too little by itself.
                    is_part = len(name) == 1 and name[0] != kind.__name__.lower()
                    yield start + len(name), kind, is_part and bool(fields_of(kind))
        for kind in move_kinds(self.t.rules).values():
            if kind.verbs:
                yield from ((end, kind, True) for end, _ in text.match(kind.verbs, at))

    def _limits(self, kind: type[Move], at: int, limits: Limits) -> Iterator[tuple[int, Limits]]:
        self.text.furthest = max(self.text.furthest, at)
        yield at, limits
        if len(limits) <= MAX_FIELD_LIMITS and (found := self._limit(kind, at, limits)):
            yield from self._limits(kind, found[0], (*limits, found[1]))

    def _limit(self, kind: type[Move], at: int, limits: Limits) -> tuple[int, FieldLimit] | None:
        """The longest limit that comes next. A value can imply its field."""
        text, fields = self.text, fields_of(kind)
        start = text.skip("and|,", at) if limits else at
        is_joined, relation = start > at, None
        open_fields = [
            f for f in fields if not any(x.field == f and x.relation == "is" for x in limits)
        ]
        for _ in range(_MOST_LINKS):
            for field in fields:
                for named, _ in text.match(f"{spaced(field)} [card] [of|at|to]", start):
                    own = self._comparison(english.COMPARED_BEFORE, named)
                    found = self._valued(kind, field, named, relation)
                    if found := found or (own and self._valued(kind, field, own[0], own)):
                        return found
            for field in open_fields if relation or not is_joined else ():
                if found := self._valued(kind, field, start, relation):
                    return text.skip(f"{spaced(field)} [card]|card", found[0]), found[1]
            if not relation and (relation := self._comparison(english.COMPARED_BEFORE, start)):
                start = relation[0]
            elif (after := text.skip(english.BEFORE_VALUE, start)) > start:
                start = after
            else:
                break
        return None

    def _valued(
        self, kind: type[Move], field: str, at: int, before: tuple[int, Any, int] | None
    ) -> tuple[int, FieldLimit] | None:
        for end, value in self._values(kind, field, at):
            exactly: tuple[int, Any, int] = (end, "is", 0)
            after = None if before else self._comparison(english.COMPARED_AFTER, end)
            _, relation, more = before or after or exactly
            limit = FieldLimit(field, relation, value + more if type(value) is int else value)
            return after[0] if after else end, limit
        return None

    def _comparison(
        self, table: dict[tuple[str, int], str], at: int
    ) -> tuple[int, Any, int] | None:
        found = [(self.text.skip(template, at), *meaning) for meaning, template in table.items()]
        return max((each for each in found if each[0] > at), default=None)

    def _values(self, kind: type[Move], field: str, at: int) -> list[tuple[int, Any]]:
        text = self.text
        if field in getattr(kind, "seat_fields", ()):
            return [(end, seats[0]) for end, seats in self.seats.seats(at) if len(seats) == 1]
        text.expect(at, f"the {spaced(field)}")
        if known := words_for(self.t, kind, field):
            return named_at(text, index_of(known), at)
        value = text.quotation(at) if fields_of(kind)[field].kinds[0] is str else text.number(at)
        return [] if value is None else [(at + 1, value)]
