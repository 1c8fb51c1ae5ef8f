"""Splitting a typed deal into clauses. Every word has to belong to one, or to what joins them."""

from collections.abc import Iterator
from dataclasses import replace

from kifu_domain.deals.limits import MAX_CONDITIONS, MAX_TERMS
from kifu_domain.deals.parsing.grammar import english
from kifu_domain.deals.parsing.grammar.clause import Clause
from kifu_domain.deals.parsing.grammar.names import PARTNER, YOU, Seats
from kifu_domain.deals.parsing.grammar.predicates import PredicateReader
from kifu_domain.deals.parsing.grammar.templates import Text
from kifu_domain.deals.parsing.grammar.times import When
from kifu_domain.kit import Reason, Refusal, Sight

_MOST_CLAUSES = MAX_TERMS * (1 + MAX_CONDITIONS)
_MOST_AUXILIARIES = 6
_MOST_QUALIFIERS = 5
_FORMAL = "promise {to} [not] to|pay {to} {number} coin"
_UNBOUND = "this bind {with} to nothing"
_ELLIPTIC = frozenset(("do", "does", "will", "not", "too", "either", "so", "it", "that", "well"))
_NEVER = When({"scope": "game"}, is_weak=True)


class SentenceReader:
    """A backtracking reader of clauses. It tries the longest reading of each clause first."""

    def __init__(self, t: Sight, seat: int, text: Text) -> None:
        self.t, self.seat, self.text = t, seat, text
        self.predicates = PredicateReader(t, seat, text)
        self.seats, self.times = self.predicates.seats, self.predicates.times
        self.best: list[Clause] = []  # the reading that came furthest, for a refusal to show
        self._dead_ends: set[object] = set()
        self._literal: set[int] = set()

    def read(self, at: int) -> list[Clause] | None:
        """The clauses from a place to the end of the text, if it can all be read."""
        self._literal = self._literal_places(at)
        return self._rest(at, [])

    def _literal_places(self, first: int) -> set[int]:
        """The places in terms that are written as an offer words them."""
        text, fill, places = self.text, self.predicates.fill, set[int]()
        furthest, expected, text.expected = text.furthest, text.expected, {}
        start = first
        for at in range(first, len(text)):
            if text.word(at) == ";":
                start = at
            elif text.word(at) == "binds" and text.match(_UNBOUND, at - 1, fill):
                places.update(range(len(text)))
            elif self.times.bracketed(at):
                if any(text.match(_FORMAL, place, fill) for place in range(start, at)):
                    places.update(range(start, at))
                start = at
        text.furthest, text.expected = furthest, expected
        return places

    def _rest(self, at: int, clauses: list[Clause]) -> list[Clause] | None:
        before = clauses[-1] if clauses else None
        state = at, before and (before.subjects, before.is_condition, before.is_payment)
        if state in self._dead_ends:
            return None
        if len(clauses) > _MOST_CLAUSES:
            raise Refusal(f"An offer has 1 to {MAX_TERMS} terms.", "D-2", Reason.LIMIT)
        for start, links in self._joints(at):
            is_at_a_break = bool(links) or start == len(self.text)
            if before and is_at_a_break and (not self.best or at > self.best[-1].end):
                self.best = clauses
            if start == len(self.text) and links.isdisjoint(("if", "unless", "for", "or")):
                return clauses
            for clause in self._clauses(start, links, clauses):
                if found := self._rest(clause.end, [*clauses, clause]):
                    return found
        self._dead_ends.add(state)
        return None

    def _joints(self, at: int) -> list[tuple[int, frozenset[str]]]:
        """Each place where the next clause could start, with the links up to there."""
        text, links = self.text, frozenset[str]()
        found = [(at, links)]
        while at < len(text) and not self._is_promising(at):
            ways = [(text.skip(template, at), name) for name, template in english.LINKS.items()]
            ways.append((text.skip(english.POLITE, at), ""))
            ways += [(end, "stop") for end, _ in text.match(_UNBOUND, at, self.predicates.fill)]
            if not text.word(at - 1).isalnum() and (end := self._term_number(at)):
                ways.append((end, "stop"))
            if text.word(at) == "should" and text.word(at + 1) != "we":
                ways.append((at + 1, "if"))
            end, name = max(ways, key=lambda way: way[0])
            if end == at:
                break
            at, links = end, links | {name} - {""}
            found.append((at, links))
        return found[::-1][:4]

    def _is_promising(self, at: int) -> bool:
        """Whether "I promise" is a clause's own subject and verb here, and not an aside."""
        template = "i (promise|swear) [{to}] ([not|never] to|{quotation})"
        return bool(self.text.match(template, at, self.predicates.fill))

    def _term_number(self, at: int) -> int:
        """The place after "(1)" or "1.", as terms are numbered in an offer's wording."""
        text = self.text
        start = at + 1 if text.word(at) == "(" else at
        is_number = text.number(start) is not None and text.word(start + 1) in (")", ".")
        return start + 2 if is_number and start + 2 < len(text) else 0

    def _clauses(self, at: int, links: frozenset[str], earlier: list[Clause]) -> Iterator[Clause]:
        before = earlier[-1] if earlier else None
        opens = not links.isdisjoint(("if", "unless"))
        goes_on = bool(before and before.is_condition and links & {"and", "or"})
        goes_on = goes_on and not opens and links.isdisjoint(("stop", "then"))
        blank = Clause(at, at, links, is_literal=at in self._literal, is_condition=opens or goes_on)
        starts = [blank]
        for end, when in self.times.times(at):
            if not when.is_weak and (links or not before):
                end = self.text.skip(",|:", end)
                starts.append(replace(blank, end=end, when=when, has_leading_time=True))
        found = [clause for start in starts for clause in self._cores(start, before)]
        found.sort(key=lambda clause: -clause.end)
        seen = set()
        for core in found:
            if core.end in seen or ("or" in links and not (goes_on or core.shares_subject)):
                continue
            seen.add(core.end)
            if any(self.text.word(p) in ("other", "another") for p in range(at, core.end)):
                core = replace(core, is_reciprocal=True)
            if goes_on and not self._is_a_condition(core, earlier):
                core = replace(core, is_condition=False)
            yield from self._qualified(core, _MOST_QUALIFIERS)

    def _is_a_condition(self, clause: Clause, earlier: list[Clause]) -> bool:
        """Whether a clause after "if … and" is one more condition, and not the next term."""
        if clause.is_literal or clause.is_event or "or" in clause.links or clause.shares_subject:
            return True
        opening = next(each for each in reversed(earlier) if each.links & {"if", "unless"})
        if opening is earlier[0] or "stop" in opening.links:
            return True
        main = next((each for each in reversed(earlier) if not each.is_condition), opening)
        is_new = clause.is_future or "comma" in clause.links or not clause.subjects
        return not is_new and clause.subjects != main.subjects

    def _cores(self, blank: Clause, before: Clause | None) -> Iterator[Clause]:
        """The readings of a clause, without what can follow its object."""
        text, at, predicates = self.text, blank.end, self.predicates
        if blank.is_condition:
            for end, held in text.match(english.KEPT, at, predicates.fill):
                yield replace(blank, end=end, kept=held["number"] or -1 if held else 0)
        for subject in self._subjects(blank):
            yield from predicates.permissions(subject)
            yield from self._predicates(subject, before)
        is_linked = bool(blank.links) or before is None
        if is_linked or (before and before.is_condition):
            yield from self._nouns(blank, before)
            yield from predicates.statements(blank)
        yield from self._subjectless(blank, before)
        if before and is_linked:
            for end, held in text.match(english.SAME_INVERTED, at, predicates.fill):
                yield replace(blank, end=end, subjects=held["subject"], repeats="whole")
            for end, _ in text.match(english.SAME_REVERSED, at):
                yield replace(blank, end=end, subjects=self._counterpart(before), repeats="whole")

    def _subjects(self, blank: Clause) -> Iterator[Clause]:
        text, everyone = self.text, tuple(self.t.around(self.seat))
        we = (self.seat, *self.seats.addressed) if self.seats.addressed[1:] else (self.seat, YOU)
        for at in dict.fromkeys(
            [blank.end, *(e for e, _ in text.match(english.REQUEST, blank.end))]
        ):
            for template, seats, negated in (
                (english.EVERYONE, everyone, False),
                (english.WE, we, False),
                (english.NEITHER, we, True),
            ):
                for end, _ in text.match(template, at):
                    yield replace(blank, end=end, subjects=seats, negated=negated)
            for end, _ in text.match(english.NOBODY, at):
                note = '"Nobody" is read as the parties to this deal.'
                yield replace(blank, end=end, subjects=we, negated=True, notes=(note,))
            for end, held in text.match("neither {subject} nor {with}", at, self.predicates.fill):
                yield replace(blank, end=end, subjects=held["subject"] + held["with"], negated=True)
            for end, seats in self.seats.seats(text.skip("both", at), subject=True):
                is_request = at > blank.end and self.seat not in seats
                yield replace(blank, end=end, subjects=seats, is_command=is_request)

    def _predicates(self, subject: Clause, before: Clause | None) -> Iterator[Clause]:
        text, predicates = self.text, self.predicates
        for clause in self._auxiliaries(subject):
            if "unless" in clause.links:
                clause = replace(clause, negated=not clause.negated)
            at, clause = clause.end, replace(clause, is_refusal=clause.negated)
            text.furthest = max(text.furthest, at)
            if at > clause.start or at == len(text) or before is None:
                text.expect(at, "what is promised")
            yield from predicates.verbs(clause, before)
            if not clause.negated and clause.subjects:
                yield from predicates.words(clause)
                for end, _ in text.match(f"[{english.BEFORE_PACT}]", at):
                    if end > at or len(clause.subjects) > 1:
                        yield from predicates.pacts(replace(clause, end=end))
            if before:
                for end, _ in text.match(english.SAME, at, predicates.fill):
                    yield replace(clause, end=end, repeats="whole")
                end = text.skip(english.BARE_VERB, at)
                if clause.subjects and end > subject.end and text.word(end - 1) in _ELLIPTIC:
                    yield replace(clause, end=end, repeats="verb")

    def _auxiliaries(self, clause: Clause) -> Iterator[Clause]:
        """A clause at each place where its verb could start: after "will", "not" and the like."""
        text = self.text
        for _ in range(_MOST_AUXILIARIES):
            yield clause
            at, word = clause.end, text.word(clause.end)
            for end, held in text.match(english.PROMISES, at, self.predicates.fill)[:1]:
                at, clause = end, replace(clause, to=held["to"])
            if at > clause.end:
                clause = replace(clause, end=at)
            elif word == "never" or (word == "ever" and clause.negated):
                negated = word == "ever" or not clause.negated
                clause = replace(clause, end=at + 1, negated=negated, when=clause.when or _NEVER)
            elif word == "always":
                clause = replace(clause, end=at + 1, when=clause.when or _NEVER)
            elif (end := text.skip(english.NEGATION, at)) > at:
                clause = replace(clause, end=end, negated=not clause.negated)
            elif (end := text.skip(f"{english.AUXILIARY}|{english.ASIDE}|then", at)) > at:
                clause = replace(clause, end=end, is_future=clause.is_future or word == "will")
            else:
                return

    def _nouns(self, blank: Clause, before: Clause | None) -> Iterator[Clause]:
        """The clauses that are a noun: "a truce", "your support", "2 coins"."""
        text, predicates = self.text, self.predicates
        leads = text.match(f"[{english.BEFORE_NOUN}|{english.BEFORE_PACT}]", blank.end)
        for at in dict.fromkeys(end for end, _ in leads):
            yield from predicates.pacts(replace(blank, end=at))
            for end, owners in self.seats.owners(at):
                end = text.skip("(promise|word|agreement) [of]", end)
                yield from self._predicates(replace(blank, end=end, subjects=owners), None)
        for end, coins in predicates.amounts(blank.end):
            has_unit = bool(text.match(english.UNIT, end - 1))
            paid = replace(blank, end=text.skip("each|apiece", end), coins=coins)
            paid = replace(paid, is_to_each=paid.end > end)
            if before and before.is_payment and "for" not in blank.links:
                if blank.links & {"and", "comma", "then"} or has_unit:
                    yield replace(paid, subjects=before.subjects, to=before.to)
            elif has_unit or not before or "for" in blank.links or before.is_condition:
                yield paid

    def _subjectless(self, blank: Clause, before: Clause | None) -> Iterator[Clause]:
        """Commands, and clauses whose subject follows from the one before."""
        text, links = self.text, blank.links
        is_bought = bool(before and before.is_payment) and (
            not links and text.skip("[not] to", blank.end) > blank.end
        )
        # "If I win pay me 2" needs no link, but "withdraws" or "will" has its subject before it.
        is_plain = len(text.forms(blank.end)) == 1 and text.word(blank.end) != "will"
        if before and not (links or is_bought or (before.is_condition and is_plain)):
            return
        opens = not links.isdisjoint(("if", "unless"))
        if before and (is_bought or "for" in links):
            is_paid = before.is_payment and before.to
            subjects = before.to if is_paid else self._counterpart(before)
            bought = replace(blank, subjects=subjects, links=links | {"for"})
            bought = replace(bought, end=text.skip("a|an|some", blank.end))
            yield from (each for each in self._predicates(bought, before) if not each.repeats)
            for found in self.predicates.phrases.things("{thing}", blank.end):
                note = "What it is for is read as left to the other side."
                if not self.times.times(blank.start - 1):  # "for Hara" can name a battle
                    yield replace(bought, end=found.end, acts=found.phrases, notes=(note,))
            return
        goes_on = bool(before and before.subjects and links & {"and", "or", "but", "comma", "then"})
        goes_on = goes_on and "stop" not in links and not opens
        if before and before.is_condition and not blank.is_condition:
            goes_on = False
        if opens:
            return
        if before and goes_on:
            shared = replace(blank, subjects=before.said_of or before.subjects, shares_subject=True)
            shared = replace(shared, is_command=before.is_command, is_future=before.is_future)
            if "or" in links and before.is_refusal:
                never = before.when if before.when is _NEVER else None
                shared = replace(shared, negated=True, when=never)
            for clause in self._predicates(shared, before):
                if self._keeps_subject(before, blank, clause.end):
                    yield clause
        if "or" not in links and text.skip("[not] to", blank.end) == blank.end:
            for subject in (YOU, self.seat):
                alone = replace(blank, subjects=(subject,), is_command=subject == YOU)
                for clause in self._predicates(alone, before):
                    if self._is_mine(blank.end, clause.end) == (subject == self.seat):
                        yield from () if clause.repeats or clause.words else (clause,)

    def _is_mine(self, start: int, end: int) -> bool:
        """Whether words with no subject are about the speaker, as "will pay you 2" is."""
        said = [self.text.word(at) for at in range(start, end)]
        return "you" in said or said[0] in ("will", "offering", "paying")

    def _keeps_subject(self, before: Clause, blank: Clause, end: int) -> bool:
        """Whether words with no subject go on about the last one, and are not a command."""
        is_mine = self._is_mine(blank.end, end)
        if (subjects := before.said_of or before.subjects) != (self.seat,):
            return not is_mine or subjects != (YOU,) or self.text.word(blank.end) == "will"
        said = [self.text.word(at) for at in range(blank.end, end)]
        is_command = "me" in said or said[0] == "do" or "and" not in blank.links
        return "or" in blank.links or is_mine or not is_command

    def _counterpart(self, clause: Clause) -> Seats:
        return self.predicates.facing(clause.subjects) if clause.subjects else (PARTNER,)

    def _qualified(self, clause: Clause, most: int) -> Iterator[Clause]:
        """A clause with the time, creditor and asides that follow it, longest first."""
        text, at = self.text, clause.end
        text.step()
        text.furthest = max(text.furthest, at)
        for end, when in self.times.bracketed(at):
            yield replace(clause, end=end, bracket=when)
        longer = []
        for start in (at, at + 1) if text.word(at) == "," else (at,):
            for end, when in self.times.times(start):
                if start > at and text.word(end) not in ("", ";", ".", "?", "!"):
                    continue
                if not clause.when or (clause.when.is_weak and (when.span or when.is_now)):
                    longer.append(replace(clause, end=end, when=when))
                elif when.is_weak or when.span == clause.when.span:
                    longer.append(replace(clause, end=end))
        if not clause.to and not clause.is_event:
            for end, held in text.match("(for|to) {to}", at, self.predicates.fill):
                longer.append(replace(clause, end=end, to=held["to"]))
        end = text.skip(f"{english.ASIDE}|back|in (return|exchange)", at)
        if end > at and (text.word(at), text.word(end)) != ("in", "for"):
            longer.append(replace(clause, end=end))
        for each in longer if most else ():
            yield from self._qualified(each, most - 1)
        yield clause
