"""The refusal of a typed deal: where it went wrong, what was missing and what was understood."""

import re
from collections.abc import Sequence

from kifu_domain.deals import vocabulary
from kifu_domain.deals.parsing.grammar import english, times
from kifu_domain.deals.parsing.grammar.names import Index, index_of, named_at
from kifu_domain.deals.parsing.grammar.phrases import sayings_of
from kifu_domain.deals.parsing.grammar.sentences import SentenceReader
from kifu_domain.deals.parsing.grammar.templates import Text, words_in
from kifu_domain.deals.parsing.tokens import Misread
from kifu_domain.deals.term_text import describe
from kifu_domain.deals.terms import Term
from kifu_domain.kit import Refusal, Sight, invalid, listed, quoted

_MOST_EXAMPLES = 6
_PRONOUNS = "me him her them they he she mine yours hers theirs never always public secured binds"


def misread(
    t: Sight, text: Text, first: int, last: int, refusal: Refusal, understood: Sequence[Term]
) -> Misread:
    """A refusal, pointed at the words from `first` up to `last`."""
    if first < len(text):
        start, end = text.words[first].start, text.words[max(first, last - 1)].end
    else:
        start = end = len(text.typed.rstrip()) + 1
    terms = tuple(describe(t, term) for term in understood)
    message = refusal.message + (f" Understood so far: {'; '.join(terms)}." if terms else "")
    error = Misread(message, text.typed, start, end, refusal.clause, refusal.reason)
    error.understood = terms
    return error


def unreadable(reader: SentenceReader, first: int) -> tuple[int, Refusal]:
    """The place of the word that stopped a reader, and why."""
    t, text = reader.t, reader.text
    for at, seats in sorted(reader.seats.shared.items()):
        name, choices = quoted(text.source(at, at + 1)), listed(map(t.name, seats), "or")
        return at, invalid(f"More than one player is called {name}: say {choices}.", "D-2")
    known, at = _known_words(reader), min(text.furthest, len(text))
    strange = (p for p in range(first, len(text)) if _is_strange(text, p, known))
    at = min(at, next(strange, at))
    expected = [_explained(t, each) for each in text.expected.get(at, ())]
    wanted = listed(expected[:3], "or", 'a time, a condition, or ";" and the next term')
    if at == len(text):
        return at, invalid(f"The deal stops too soon: expected {wanted}.", "D-2")
    word, hint = text.word(at), ""
    if _is_strange(text, at, known):
        near = sorted(known[each] for each in known if _is_a_slip(word, each))
        hint = f" Did you mean {listed(near[:3], 'or')}?" if near else ""
    begun = reader.best[-1].end if reader.best else first
    before = text.source(begun, at).lstrip(";:,. ")[-60:] if begun < at else ""
    after = f" after {quoted(before)}" if before else ""
    shown = quoted(text.source(at, at + 1)[:40])
    return at, invalid(f"Cannot read {shown}{after}: expected {wanted}.{hint}", "D-2")


def handed_over(t: Sight, text: Text, first: int, last: int) -> tuple[int, int] | None:
    """The places of words such as "give you my Katana", if they are among these."""
    for at in range(first, min(last + 1, len(text))):
        if (start := text.skip(english.GIVE, at)) == at:
            continue
        for place in range(start, min(start + 5, len(text))):
            if text.word(place) in (";", "if", "and", "for"):
                break
            if not text.forms(place).isdisjoint(("card", "weapon")):
                return at, place + 1
            for index in _cards(t):
                for end, _ in named_at(text, index, place):
                    return at, end
    return None


def _cards(t: Sight) -> list[Index]:
    """The names of all that a move can name in words, but for places."""
    places = set(vocabulary.battle_regions(t))
    fields = {
        field: kind
        for kind in vocabulary.move_kinds(t.rules).values()
        for field, held in vocabulary.fields_of(kind).items()
        if held.kinds[0] is str
    }
    known = (vocabulary.words_for(t, kind, field) for field, kind in fields.items())
    return [index_of(names) for names in known if places.isdisjoint(names)]


def _explained(t: Sight, expected: str) -> str:
    if expected == "a seat":
        return f"a seat ({listed((t.name(seat).lower() for seat in t.seats), 'or')})"
    if expected != "what is promised":
        return expected
    kinds = vocabulary.promises_in(t)[:_MOST_EXAMPLES]
    examples = [quoted(re.sub("{.*?}", "…", kind.phrases[0])) for kind in kinds]
    return f"what is promised (such as {listed(examples, 'or', 'a move')})"


def _known_words(reader: SentenceReader) -> dict[str, str]:
    """Every word that can be part of a deal here, with how to show it."""
    t, phrases = reader.t, reader.predicates.phrases
    kinds = (*phrases.promises, *phrases.outcomes)
    moves = vocabulary.move_kinds(t.rules).values()
    templates = [_PRONOUNS, *times.TEMPLATES.values(), *(kind.verbs for kind in moves)]
    for name, value in vars(english).items():
        if name.isupper():
            templates += value.values() if isinstance(value, dict) else [value]
    templates += [template for kind in kinds for template in sayings_of(kind)]
    known = {word: word for template in templates for word in words_in(template)}
    known |= {word: word for name in reader.predicates.moves.names for word in name}
    fields = {field: kind for kind in (*moves, *kinds) for field in vocabulary.fields_of(kind)}
    known |= {word: word for field in fields for word in field.split("_")}
    for field, kind in fields.items():
        for entries in index_of(vocabulary.words_for(t, kind, field)).values():
            for words, value in entries:
                for word in words:
                    known.setdefault(word, value if isinstance(value, str) else word)
    names = (words for entries in reader.seats.index.values() for words, _ in entries)
    return known | {word: word for words in names for word in words}


def _is_strange(text: Text, at: int, known: dict[str, str]) -> bool:
    return text.word(at)[0].isalpha() and text.forms(at).isdisjoint(known)


def _is_a_slip(typed: str, word: str) -> bool:
    """Whether one letter added, dropped, changed or swapped turns a word into what was typed."""
    if typed[0] != word[0] or len(typed) < 3 or len(word) < 3:
        return False
    for each in (typed, typed.removesuffix("s")):
        same = next((n for n, (a, b) in enumerate(zip(each, word, strict=False)) if a != b), None)
        if same is None:
            if abs(len(each) - len(word)) == 1:
                return True
            continue
        one, other = each[same:], word[same:]
        is_swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
        is_changed = one[1:] == other[1:] and len(word) > 3
        if is_swapped or is_changed or one[1:] == other or one == other[1:]:
            return True
    return False
