"""The seats and the things that a typed deal names."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from kifu_domain.deals.parsing.grammar import english
from kifu_domain.deals.parsing.grammar.templates import Text, words_in
from kifu_domain.deals.parsing.grammar.words import spelling
from kifu_domain.kit import SeatNames, Sight

# Seats that are known only once the whole deal is read: the one spoken to, the other side of the
# bargain, whoever is owed the term, and every seat but its debtor.
YOU, PARTNER, CREDITOR, ANYONE = -1, -2, -3, -4
Seats = tuple[int, ...]

_MOST_LISTED = 8
_OWNERS = {"my": "me", "your": "you", "his": "him", "her": "her", "their": "them", "our": "us"}
_WHOSE = {"mine": "me", "yours": "you", "his": "him", "hers": "her", "theirs": "them"}
_THIRD = frozenset(("he", "she", "him", "her", "they", "them"))
# A player whose name starts with one of these goes by its colour, lest it change what others type.
_RESERVED = {*_OWNERS, *_WHOSE, *_THIRD} | words_in(
    "i me you we us it not never no if unless and or for to the a in this next each both neither"
    " will do now nobody everyone anyone"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

Index = dict[str, list[tuple[tuple[str, ...], Any]]]


@lru_cache(maxsize=64)
def _indexed(known: tuple[tuple[str, Any], ...]) -> Index:
    """Each way to spell the names, filed under its first word. A name's own spelling is first."""
    index: Index = {}
    spelt = [(spelling(name), value) for name, value in known]
    spelt += [(spelling(name.replace("'", "")), value) for name, value in known if "'" in name]
    spelt += [(words[1:], value) for words, value in spelt if words[:1] == ("the",)]
    for words, value in spelt:
        if words:
            index.setdefault(words[0], []).append((words, value))
    return index


def index_of(known: Mapping[str, Any]) -> Index:
    return _indexed(tuple(known.items()))


def named_at(text: Text, index: Index, at: int) -> list[tuple[int, Any]]:
    """The values whose names come at a place, bare or in quotes, longest first."""
    if (quoted := text.quotation(at)) is not None:
        words = spelling(quoted) or ("",)
        return [(at + 1, value) for name, value in index.get(words[0], ()) if name == words]
    entries = index.get(text.word(at), ())
    found = [(at + len(name), value) for name, value in entries if text.has(at, name)]
    return sorted(found, key=lambda each: -each[0])


def ordinal_at(text: Text, at: int) -> int | None:
    word = text.word(at)
    if word in _ORDINALS:
        return _ORDINALS.index(word) + 1
    is_short = word.endswith(("st", "nd", "rd", "th")) and word[:-2].isdecimal() and len(word) < 6
    return int(word[:-2]) if is_short else None


def list_ends(text: Text, at: int) -> list[int]:
    """Where the next item of a list could start."""
    return [end for end, _ in text.match("[,] (and|or|nor)|,|/", at)]


class SeatReader:
    """A reader of the words for seats: colours, players' names and pronouns."""

    def __init__(self, t: Sight, seat: int, text: Text) -> None:
        self.t, self.seat, self.text = t, seat, text
        self.addressed: Seats = ()
        self.first = 0  # where the terms start, after any address
        self.index = self._index_with(SeatNames.of(t).words())
        self.shared: dict[int, Seats] = {}  # the places of names that several players have
        self.unsure: dict[int, int] = {}  # the places of pronouns that could mean another seat

    def allow_first_names(self) -> None:
        names = SeatNames.of(self.t)
        self.index = self._index_with(names.words() | names.first_names())

    def _index_with(self, names: Mapping[str, Seats]) -> Index:
        colours = {self.t.name(each): (each,) for each in self.t.seats}
        players = {
            name: seats
            for name, seats in names.items()
            if (words := spelling(name))
            and words[0][0].isalpha()
            and words[0] not in _RESERVED
            and not any(words[0] == spelling(colour)[0] for colour in colours)
        }
        return index_of(colours | players)

    def name(self, at: int) -> tuple[int, int] | None:
        """The seat whose colour or player is named at a place."""
        for end, seats in named_at(self.text, self.index, at)[:1]:
            if len(seats) == 1:
                return end, seats[0]
            self.shared[at] = seats
        return None

    def seats(self, at: int, *, subject: bool = False) -> list[tuple[int, Seats]]:
        """Each list of seats that starts at a place, longest first."""
        found = layer = list(self._one(at, subject))
        for _ in self.t.seats[1:]:
            layer = [
                (end, (*seats, *more))
                for stop, seats in layer
                for start in list_ends(self.text, stop)
                if not (subject and self.text.word(start - 1) in ("or", "nor"))
                for end, more in self._one(start, subject)
                if set(seats).isdisjoint(more)
            ][:_MOST_LISTED]
            found = layer + found
        if not found:
            self.text.expect(at, "a seat")
        return found

    def owners(self, at: int) -> list[tuple[int, Seats]]:
        """The seats of "my", "Red's" or "each other's"."""
        if (word := self.text.word(at)) in _OWNERS:
            return [(at + 1, self._pronoun(_OWNERS[word], at))]
        owners = self._one(at, subject=False)
        return [(end + 1, seats) for end, seats in owners if self.text.word(end) == "'s"]

    def whose(self, at: int) -> list[tuple[int, Seats]]:
        """The seats of "mine" or "Red's"."""
        if (word := self.text.word(at)) in _WHOSE:
            return [(at + 1, self._pronoun(_WHOSE[word], at))]
        return self.owners(at)

    def _one(self, at: int, subject: bool) -> Iterator[tuple[int, Seats]]:
        text, word = self.text, self.text.word(at)
        if (end := text.skip(english.ALL_OF_YOU, at)) > at and len(self.addressed) > 1:
            yield end, self.addressed
        if (end := text.skip("(both|each|either) of them|them both", at)) > at:
            yield end, self._pronoun("them", at)
        if word in ("me", "you", "us", *_THIRD) or (subject and word == "i"):
            yield at + 1, self._pronoun(word, at)
        elif named := self.name(at):
            yield named[0], (named[1],)
        elif not subject and (end := text.skip(english.EACH_OTHER, at)) > at:
            yield end, (CREDITOR,)
        elif not subject and (end := text.skip(english.ANYONE, at)) > at:
            yield end, (ANYONE,)

    def _pronoun(self, word: str, at: int) -> Seats:
        if word not in _THIRD:
            return {"you": (YOU,), "us": (self.seat, YOU)}.get(word, (self.seat,))
        earlier = self._named(range(self.first, at))
        named = earlier or self._named(range(at, len(self.text)))[:1]
        if word in ("they", "them") and len(named) > 1:
            return tuple(named)
        named = [seat for seat in named if seat not in self.addressed] or named
        if len(named) > 1:
            self.unsure[at] = named[0]
        return (named[0],) if named else (YOU,)

    def _named(self, places: range) -> list[int]:
        found = (self.name(at) for at in places if self.text.word(at) in self.index)
        return list(dict.fromkeys(each[1] for each in found if each and each[1] != self.seat))
