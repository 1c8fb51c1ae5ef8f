"""Reading a typed line of talk, for every front: whom it is for, and who will see it (D-1, D-18).

A line that may be meant for some seats alone is a whisper or is refused. It is never public.
"""

import re
from collections.abc import Iterator

from kifu_domain.deals.limits import MAX_TYPED, check_text
from kifu_domain.deals.talk import Say
from kifu_domain.kit import (
    PHASE,
    Refusal,
    SeatNames,
    Sight,
    invalid,
    listed,
    name_key,
    quoted,
    suggestion,
)
from kifu_domain.kit.common import ARBITER
from kifu_domain.kit.options import DISCLOSURE

_EVERYONE = ("all", "everyone", "everybody", "table", "the table")
# Words that people address, whether or not the table has such a seat.
_ABSENT = ("red", "blue", "green", "yellow", "purple", "white", "black", "orange", "arbiter")
_LONGEST_ADDRESS = 200  # characters
_SHORT_HEAD = 4  # more words than this before a colon are a sentence, unless they are all names
_HELP = 'Write "to NAME: words" to whisper, or "to all: words" for the table.'

_WIDE = str.maketrans("\uff1a\uff20\uff0f\uff0c\u060c\u3001", ":@/,,,")
_LEADING = re.compile("[\\s\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]*")
_VERBS = "w|whisper|msg|message|pm|dm|tell|psst|private|privately"
_COMMAND = re.compile(rf"[/\\](?:{_VERBS}|m|t|to)\b\s*(?:to\s+)?|(?=@)", re.IGNORECASE)
_TO_THE_TABLE = re.compile(r"/(?:all|say)\s+", re.IGNORECASE)
_LEAD_IN = re.compile(rf"(?:(?:{_VERBS}),?\s+(?:to\s+)?|to\s+)?", re.IGNORECASE)
_COLON = re.compile(r":(?!-?[()DPp](?:\s|$)|//)")  # and not a smiley or a link
# "(to blue)", "[blue] ", "-> blue" and "blue;", but not markup such as "[blue]hi[/]".
_BRACKETED = re.compile(
    r"[(\[<](to [^)\]>]{1,80})|[(\[<]([^)\]>]{1,80})[)\]>]\s|-?>+\s*(\w+)|(\w[^;>]{0,39})[;>]",
    re.IGNORECASE,
)
_SEPARATORS = (r"[\s,&+]+(?:and\s+)?", r"\s*[,&+]\s*(?:and\s+)?|\s+and\s+")


def read_talk(t: Sight, seat: int, line: str) -> Say:
    """The message that a seat's typed line stands for, or a `Refusal` that says how to write it."""
    check_text(line, "A message", "D-1", MAX_TYPED)
    said = _LineReader(t, seat, line).read()
    check_text(said.text, "A message", "D-1")
    return said


def who_will_see(t: Sight, said: Say) -> str:
    """Who can read a message, and when, by the table's `disclosure` and its arbiter."""
    if not said.to:
        return "Everyone will see this, spectators too."
    now = listed(map(SeatNames.of(t).label, said.to))
    has_arbiter = t.value(ARBITER) is not None
    may_get_one = not has_arbiter and t.value(PHASE) in ("joining", "sharing")
    readers = {"public": "anyone", "seats": "every seat", "arbiter": ""}[t.option(DISCLOSURE)]
    if t.over:
        also = [readers] if readers else []
        also += ["the arbiter"] if has_arbiter and readers != "anyone" else []
        first = f"This goes to {now}, but the game is over, so {listed(also)} can read it now."
        sentences = [first if also else f"Only {now} will see this."]
    else:
        sentences = [f"{now} will see this now."]
        if readers:
            sentences.append(f"When the game ends, {readers} can read it.")
        if has_arbiter or may_get_one:
            who = "The arbiter" if has_arbiter else "An arbiter, if one joins,"
            sentences.append(f"{who} can read it at the end, or sooner by unsealing in public.")
        elif not readers:
            sentences.append("No other seat will, even after the game.")
    return " ".join([*sentences, "Whoever runs the server can read all talk."])


class _LineReader:
    """Finds the address at the start of one line."""

    def __init__(self, t: Sight, seat: int, line: str) -> None:
        self.seat, self.line, self.names = seat, line, SeatNames.of(t)
        self.start = _end_of(_LEADING, line, 0)
        self.narrow = line.translate(_WIDE)  # it has the same length, so places carry over
        self.known = self.names.words()
        arbiter = t.value(ARBITER)
        self.addressed = {*self.known, *_ABSENT, *([name_key(arbiter.name)] if arbiter else [])}
        others = {*self.addressed, *_EVERYONE}
        self.known |= {key: to for key, to in self.names.first_names().items() if key not in others}

    def read(self) -> Say:
        narrow, start = self.narrow, self.start
        if found := _TO_THE_TABLE.match(narrow, start):
            return self._say(found.end(), ())
        if found := _COMMAND.match(narrow, start):
            return self._after_command(found.end())
        if re.match(r"/\s*[^\W\d]", narrow[start:]):
            raise _refusal(f"There is no command {quoted(self.line[start:].split()[0][:20])}.")
        names_start = _end_of(_LEAD_IN, narrow, start)
        has_lead_in = names_start > start
        if colon := _COLON.search(narrow, names_start, names_start + _LONGEST_ADDRESS):
            head = narrow[names_start : colon.start()]
            is_number = head.strip().isdigit() and not has_lead_in  # a time, a score or a list
            if not is_number and (to := self._recipients(head)) is not None:
                return self._say(colon.end(), to)
            if len(head.split()) <= _SHORT_HEAD and (has_lead_in or self._has_a_name(head)):
                raise self._unknown(head)
        if doubtful := next(filter(self._is_like_a_name, self._addresses(names_start)), ""):
            raise _refusal(f"That may be meant for {quoted(doubtful[:40])} alone.")
        return Say(self.line)

    def _after_command(self, start: int) -> Say:
        """A line that is sure to be addressed: its names end at a colon, or else at a space."""
        colon = _COLON.search(self.narrow, start, start + _LONGEST_ADDRESS)
        if colon and (to := self._recipients(self.narrow[start : colon.start()])) is not None:
            return self._say(colon.end(), to)
        to, end = self._one_name(start)
        while to and (more := re.match(r"\s*(?:,|and\s)?\s*@|,(?=\w)", self.narrow[end:])):
            also, end = self._one_name(end + more.end())
            if not also:
                raise _refusal("A message is for some seats or for the table, not both.")
            to += also
        return self._say(end + len(re.split("[^,:]", self.narrow[end:], maxsplit=1)[0]), to)

    def _one_name(self, start: int) -> tuple[tuple[int, ...], int]:
        """The recipient whose name, of one word or several, starts here, and where it ends."""
        rest = self.narrow[start : start + _LONGEST_ADDRESS]
        ends = [word.end() for word in re.finditer(r"[^\s,:]+", rest)]
        found = {to: start + end for end in ends if (to := self._one(rest[:end])) is not None}
        if not found:
            raise self._unknown(rest[: ends[0]] if ends else "")
        if len(found) > 1:
            raise _refusal("It is not clear where the name ends.")
        return found.popitem()

    def _recipients(self, head: str) -> tuple[int, ...] | None:
        """The seats that a list of names means: none for the table, and None if it is no list."""
        readings = set()
        for words in [*(re.split(each, head.strip(" ,")) for each in _SEPARATORS), [head]]:
            seats = [self._one(word) for word in words]
            if all(seats) or seats == [()]:
                reading = tuple(sorted({seat for each in seats for seat in each or ()}))
                own_names = map(name_key, self.names.seats)
                if {name_key(word).lstrip("@") for word in words} <= set(own_names):
                    return reading
                readings.add(reading)
        if len(readings) > 1:
            raise _refusal(f"{quoted(head[:40])} can mean different seats: use the seats' names.")
        return next(iter(readings), None)

    def _one(self, typed: str) -> tuple[int, ...] | None:
        """The seat that one name means: none for the table, and None if it is no name."""
        key = name_key(typed).removeprefix("@")
        if key in _EVERYONE:
            if key in self.known:
                raise invalid(
                    f'A player is called {quoted(key)}: name its seat, or write "/all words" for '
                    "the table.",
                    "D-1",
                )
            return ()
        numbers = {str(seat): (seat,) for seat in range(len(self.names.seats))}
        seats = numbers.get(key.removeprefix("seat ")) or self.known.get(key, ())
        others = [seat for seat in seats if seat != self.seat] or seats
        if len(others) > 1:
            choices = listed((self.names.seats[seat] for seat in others), "or")
            raise invalid(f"More than one player is called {quoted(key)}: say {choices}.", "D-1")
        return tuple(others) or None

    def _say(self, start: int, to: tuple[int, ...]) -> Say:
        if self.seat in to:
            raise _refusal(f"{self.names.label(self.seat)} is your own seat.")
        return Say(self.line[start:].strip(), tuple(sorted(set(to))))

    def _addresses(self, names_start: int) -> Iterator[str]:
        """The words that stand where a name would, in the forms that are not read as whispers."""
        narrow = self.narrow
        if names_start > self.start:
            yield from re.findall(r"\w+", narrow[names_start:])[:1]
        if found := _BRACKETED.match(narrow, self.start):
            inside = found[found.lastindex or 0]
            yield inside[_end_of(_LEAD_IN, inside, 0) :]
        yield from re.findall(rf"(?<!\w)(?:@|/(?:{_VERBS})\s+)(\w+)", narrow, re.IGNORECASE)

    def _has_a_name(self, head: str) -> bool:
        """Whether the words before a colon have a name, a slip for one, or the start of one."""
        key = name_key(head)
        if key.isdigit():
            return False
        parts = {part for name in self.addressed for part in name.split()}
        if key and any(name.startswith(key) for name in self.addressed | parts):
            return True
        if len(key.split()) == 1 and any(_is_slip(key, name) for name in self.addressed | parts):
            return True
        return any(map(self._is_like_a_name, [key, *re.findall(r"\w+", key)]))

    def _is_like_a_name(self, typed: str) -> bool:
        key = name_key(typed)
        firsts = {name.split()[0] for name in self.addressed if name}
        is_long = len(key) > 2  # or "be", "so" and "do" would all be slips for "Bo"
        return any(key == n or (is_long and _is_slip(key, n)) for n in self.addressed | firsts)

    def _unknown(self, typed: str) -> Refusal:
        others = [seat for seat in range(len(self.names.seats)) if seat != self.seat]
        choices = listed(map(self.names.label, others), "or")
        hint = suggestion(typed.strip(), self.known) or f" Choose {choices}."
        return _refusal(f"{quoted(typed.strip()[:40])} names no other seat.{hint}")


def _refusal(cause: str) -> Refusal:
    return invalid(f"{cause} {_HELP}", "D-1")


def _end_of(optional: re.Pattern[str], text: str, start: int) -> int:
    found = optional.match(text, start)
    return found.end() if found else start


def _is_slip(typed: str, name: str) -> bool:
    """Whether a word is a name with a letter wrong, missing, extra or swapped; two in a long one.

    >>> _is_slip("bleu", "blue"), _is_slip("yelo", "yellow"), _is_slip("note", "blue")
    (True, True, False)
    """
    return _is_within(typed, name, 2 if len(name) > 5 else 1)


def _is_within(one: str, other: str, edits: int) -> bool:
    if one == other:
        return True
    if not edits or abs(len(one) - len(other)) > edits:
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[:2][::-1]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(*rest, edits - 1) for rest in rests)
