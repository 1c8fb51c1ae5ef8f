"""Deals as people type them, each with the terms that it means. They are model-written and
model-labelled, before the parser saw them: it was built on building.txt, and not on held_out.txt.

Red types each to Blue, unless it names someone. A line is `typed => terms`, with `;` between terms,
which may come in any order, and `|` between readings that are equally right. A term is

    DEBTOR>CREDITOR [not] pay N or Promise(fields) or Move[field relation value] [@scope] [if ...]

`if 1` waits for term 1 to be kept, `?1` may or may not, and `if R Victory` waits for an outcome.
`&` and `/` join conditions with "and" and "or".
"""

import itertools
import re
from collections import Counter
from pathlib import Path

from kifu_domain.deals import Condition, FieldLimit, MovePattern, Term
from kifu_domain.games.lacrimosa import state as lacrimosa
from kifu_domain.games.res_arcana import state as res_arcana
from kifu_domain.kit import ROUND, replace
from kifu_domain.kit.common import PLAYERS, Player
from kifu_sim.testing import Scenario
from tests.domain.games.rising_sun.scenarios import ClanScenario

SEATS = "RBGY"
NAMES = ("Ann", "Ben", "Cleo", "Zed")
_ROW = ("Devil's Bargain", "Ancient Wyrm", "Crossroads Inn", "Floating Citadel", "Clockwork Twin")
_TERM = re.compile(r"(\w)>(\w) (not )?(.+?)(?: @(\S+))?(?: if (.+))?")


def lines_of(path):
    """Each line's game, typed text and terms."""
    for line in Path(path).read_text().splitlines():
        if line.startswith("["):
            game = line.strip("[]")
        else:
            yield game, *line.split(" => ")


def scenario_of(name):
    """The position at which a game's lines are typed."""
    if name == "rising-sun":
        game = ClanScenario(4)
        game.declare("Tani")
        game.join(1, 2, 3)
    else:
        game = Scenario(name, 4)
    if name == "res-arcana":
        game.play_defaults(lambda: game.t.value(ROUND) >= 2).arrange(res_arcana.ROW, {None: _ROW})
    if name == "lacrimosa":
        game.arrange(lacrimosa.PAWNS, {1: (0, 0, 0, 0, 1)})
    return game.arrange(PLAYERS, dict(enumerate(map(Player, NAMES))))


def readings(t, notation):
    """Each list of terms that is right, before an offer fills in its scopes."""
    for reading in notation.split(" | "):
        ways = [
            [re.sub(r" \?(\d)", r" if \1", text), re.sub(r" \?\d", "", text)]
            for text in reading.split("; ")
        ]
        for texts in dict.fromkeys(itertools.product(*ways)):
            terms = [_term(t, text) for text in texts]
            for order in itertools.permutations(range(len(terms))):
                moved = [_renumbered(terms[at], order) for at in order]
                if all(kept <= at for at, term in enumerate(moved) for kept in term.awaited):
                    yield moved
                    break


def meaning(terms):
    """Validated terms, whatever their order and that of their conditions."""

    def of(term):
        parts = {of(terms[c.kept - 1]) if c.kept else c for c in term.conditions}
        is_any = bool(term.condition and term.condition.any_of)
        return replace(term, condition=None), frozenset(parts), is_any

    return Counter(map(of, terms))


def _renumbered(term, order):
    def moved(part):
        if part.kept:
            return replace(part, kept=order.index(part.kept - 1) + 1)
        joined = {name: tuple(map(moved, getattr(part, name))) for name in ("all_of", "any_of")}
        return replace(part, **joined)

    return replace(term, condition=term.condition and moved(term.condition))


def _term(t, text):
    debtor, creditor, negated, what, scope, condition = _TERM.fullmatch(text).groups()
    fields = {"kind": "will_not" if negated else "will"}
    if what.startswith("pay "):
        fields = {"kind": "pay", "coins": int(what[4:])}
    elif "[" in what:
        move, limit = what.rstrip("]").split("[")
        field, relation, value = limit.split(" ", 2) if limit else ("", "", "")
        limits = (FieldLimit(field, relation, _value(value)),) if limit else ()
        fields["pattern"] = MovePattern(move, limits)
    else:
        fields["promise"] = _datum(t, what)
    fields |= _scope(t.value(ROUND), scope, fields["kind"] == "pay") if scope else {}
    fields["condition"] = condition and _condition(t, condition)
    return Term(SEATS.index(debtor), SEATS.index(creditor), **fields)


def _scope(now, text, is_payment):
    name, _, value = text.partition(":")
    if is_payment:
        if name == "after-battle":
            return {"after_battle": True}
        return {"due_round": int(value or now + 1)}
    if name in ("until", "rounds"):
        return {"scope": "round", "last_round": int(value) + (now - 1 if name == "rounds" else 0)}
    return {
        "next-round": {"scope": "round", "first_round": now + 1, "last_round": now + 1},
        "next-battle": {"scope": "battle", "next_battle": True},
        "region": {"scope": "battle", "region": value},
    }.get(name, {"scope": name})


def _condition(t, text):
    for mark, field in ((" & ", "all_of"), (" / ", "any_of")):
        if mark in text:
            return Condition(**{field: tuple(_condition(t, part) for part in text.split(mark))})
    if text.isdigit():
        return Condition(kept=int(text))
    return Condition(seat=SEATS.index(text[0]), outcome=_datum(t, text[2:]))


def _datum(t, text):
    name, _, fields = text.rstrip(")").partition("(")
    (kind,) = (kind for kind in t.rules.datums if kind.__name__ == name)
    return kind(*map(_value, fields.split(",") if fields else ()))


def _value(text):
    return int(text) if text.isdigit() else SEATS.index(text) if text in list(SEATS) else text
