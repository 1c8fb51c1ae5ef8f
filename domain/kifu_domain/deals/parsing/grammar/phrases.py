"""A game's named promises and outcomes, in its `Sayings` and in the wording of its offers."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import islice, product
from typing import Any, NamedTuple

from kifu_domain.deals.limits import MAX_TERMS
from kifu_domain.deals.parsing.grammar import english, names
from kifu_domain.deals.parsing.grammar.names import CREDITOR, SeatReader, Seats
from kifu_domain.deals.parsing.grammar.templates import Filler, Text, words_in
from kifu_domain.deals.parsing.grammar.words import spelling
from kifu_domain.deals.vocabulary import fields_of, outcome_kinds, promises_in, words_for
from kifu_domain.kit import Sight, spaced
from kifu_domain.kit.promises import Phrase
from kifu_domain.kit.sayings import Sayings

_MOST_WORDINGS = 100  # of one kind, that are tried against a text


class Found(NamedTuple):
    """Promises or outcomes of one kind that were read, one for each thing in a list."""

    end: int
    phrases: tuple[Phrase, ...]
    to: Seats = ()
    is_partial: bool = False  # it leaves out the seat that it is about
    note: str = ""


@cache
def sayings_of(kind: type[Phrase]) -> Sayings:
    """A kind's sayings with its plain `phrases`, and those for leaving its things alone."""
    own = kind.sayings
    do = [each for each in kind.phrases if not each.startswith("not ")]
    dont = [each.removeprefix("not ") for each in kind.phrases if each.startswith("not ")]
    do += [own.do] if own.do else []
    dont += [own.dont] if own.dont else []
    if own.things:
        do.append(_about(english.LEAVE, own))
        dont.append(_about(english.TAKE, own))
    return own._replace(do="|".join(do), dont="|".join(dont))


def _about(template: str, sayings: Sayings) -> str:
    return template.replace("{thing}", f"({sayings.things})")


class PhraseReader:
    """A reader of the promises and outcomes that a table's game has."""

    def __init__(self, t: Sight, text: Text, seats: SeatReader) -> None:
        self.t, self.text, self.seats = t, text, seats
        self.promises: Sequence[type[Phrase]] = promises_in(t)
        self.outcomes: Sequence[type[Phrase]] = outcome_kinds(t.rules)
        self._indexes: dict[tuple[type[Phrase], str], names.Index] = {}
        self._guessed: dict[int, str] = {}  # the places of names that were typed in part

    def said(self, kinds: Sequence[type[Phrase]], way: str, at: int) -> Iterator[Found]:
        """What starts at a place, by one field of each kind's `Sayings`."""
        for kind in kinds:
            if template := getattr(sayings_of(kind), way):
                yield from self._read(kind, template, at)

    def things(self, template: str, at: int) -> Iterator[Found]:
        """The promises to leave alone what a template's `{thing}` names."""
        for kind in self.promises:
            if kind.sayings.things:
                yield from self._read(kind, _about(template, kind.sayings), at)

    def worded(self, kinds: Sequence[type[Phrase]], at: int) -> Iterator[Found]:
        """What starts at a place in the very words that an offer has for it."""
        for words, phrase in self._wordings:
            is_here = words[0] in self.text.forms(at) and self.text.has(at + 1, words[1:])
            if is_here and type(phrase) in kinds:
                yield Found(at + len(words), (phrase,))

    def index(self, kind: type[Phrase], field: str) -> names.Index:
        if (kind, field) not in self._indexes:
            self._indexes[kind, field] = names.index_of(words_for(self.t, kind, field))
        return self._indexes[kind, field]

    @cached_property
    def _wordings(self) -> list[tuple[tuple[str, ...], Phrase]]:
        """The wording of each promise and outcome that the text's own names could fill."""
        found = []
        for kind in (*self.promises, *self.outcomes):
            fields = list(fields_of(kind))
            values = [self._mentioned(kind, field) for field in fields]
            for picked in islice(product(*values), _MOST_WORDINGS):
                phrase = kind(**dict(zip(fields, picked, strict=True)))
                found.append((spelling(phrase.words(self.t)), phrase))
        return [each for each in found if each[0]]

    def _mentioned(self, kind: type[Phrase], field: str) -> list[Any]:
        places = range(len(self.text))
        found = (value for at in places for _, value in self._exact(kind, field, at))
        return list(dict.fromkeys(found))

    def _read(self, kind: type[Phrase], template: str, at: int) -> Iterator[Found]:
        fill: Filler = partial(self._fill, kind)
        for end, held in self.text.match(template, at, fill):
            values = {name.removesuffix("'s"): value for name, value in held.items()}
            if kind.seat_fields and "seat" in values:
                values[kind.seat_fields[0]] = values["seat"]
            missing = [field for field in kind.seat_fields if field not in values]
            values |= dict.fromkeys(missing, (CREDITOR,))
            fields = [field for field in fields_of(kind) if field in values]
            picks = islice(product(*(values[field] for field in fields)), MAX_TERMS + 1)
            phrases = tuple(kind(**dict(zip(fields, pick, strict=True))) for pick in picks)
            note = " ".join(text for place, text in self._guessed.items() if at <= place < end)
            yield Found(
                end, phrases, values.get("to", values.get("whose", ())), bool(missing), note
            )

    def _fill(self, kind: type[Phrase], slot: str, at: int) -> list[tuple[int, Any]]:
        if slot.endswith("'s"):
            return self.seats.owners(at)
        if slot == "whose":
            return self.seats.whose(at)
        if slot in ("seat", "to", "anyone", *kind.seat_fields):
            return self.seats.seats(at)
        layer: list[tuple[int, tuple[Any, ...]]]
        found = layer = [(end, (value,)) for end, value in self._values(kind, slot, at)]
        while layer and len(layer[0][1]) <= MAX_TERMS:
            layer = [
                (end, (*values, value))
                for stop, values in layer
                for start in names.list_ends(self.text, stop)
                for end, value in self._values(kind, slot, start)
            ][:2]
            found = layer + found
        if not found:
            self.text.expect(at, f"the {spaced(slot)}")
        return found

    def _values(self, kind: type[Phrase], field: str, at: int) -> list[tuple[int, Any]]:
        text = self.text
        text.step()
        start = text.skip("both|either", at)
        for place in dict.fromkeys((start, text.skip("the|that|a|an", start))):
            if found := self._exact(kind, field, place) or self._in_part(kind, field, place):
                return found
        if text.word(at) in ("it", "there") and (index := self.index(kind, field)):
            earlier = (names.named_at(text, index, place) for place in reversed(range(at)))
            named = (each[0] for each in earlier if each and text.number(each[0][0] - 1) is None)
            return [(at + 1, value) for _, value in islice(named, 1)]
        nth = names.ordinal_at(text, at) if fields_of(kind)[field].kinds[0] is int else None
        return [(at + 1, nth)] if nth else []

    def _exact(self, kind: type[Phrase], field: str, at: int) -> list[tuple[int, Any]]:
        if index := self.index(kind, field):
            return names.named_at(self.text, index, at)
        is_text = fields_of(kind)[field].kinds[0] is str
        value = self.text.quotation(at) if is_text else self.text.number(at)
        return [] if value is None else [(at + 1, value)]

    def _in_part(self, kind: type[Phrase], field: str, at: int) -> list[tuple[int, Any]]:
        """The one value that makes sense now and has a word of its name here, as "the Wyrm"."""
        word, sayings = self.text.word(at), sayings_of(kind)
        if len(word) < 4 or len(fields_of(kind)) > 1 or self.seats.name(at):
            return []
        if any(word in words_in(template) for template in sayings):
            return []
        fitting = {
            value: name
            for name, value in words_for(self.t, kind, field).items()
            if word in spelling(name) and not kind(**{field: value}).fault(self.t, self.seats.seat)
        }
        if len(fitting) != 1:
            return []
        ((value, name),) = fitting.items()
        self._guessed[at] = f'"{self.text.source(at, at + 1)}" is read as {name}.'
        return [(at + 1, value)]
