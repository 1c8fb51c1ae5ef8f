"""The terms that can be built now, as choices that a client can show without knowing the game."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kifu_domain.deals import vocabulary
from kifu_domain.deals.offers.actions import open_offer
from kifu_domain.deals.offers.timing import has_wider_terms
from kifu_domain.deals.sample_deals import sensible
from kifu_domain.deals.state import can_deal, under_way
from kifu_domain.deals.term_text import third_person
from kifu_domain.deals.terms import SCOPE_ORDER
from kifu_domain.kit import ROUND, SPECTATOR, Sight, counted, spaced
from kifu_domain.kit.promises import Phrase
from kifu_domain.kit.secrecy import mask

_MOST_VALUES = 30  # of a move's field; a longer list is left to typing
_NUMBERS = range(1, 10)
_ROUNDS_AHEAD = 4


class Option(NamedTuple):
    """One answer to a choice: what to show, and what it adds to the typed term."""

    label: str
    text: str


class Choice(NamedTuple):
    """One thing to pick. Its first option is the usual one."""

    name: str
    options: tuple[Option, ...]


class TermForm(NamedTuple):
    """A kind of term or condition for one seat. Its text is that of one option of each choice."""

    seat: int
    label: str
    choices: tuple[Choice, ...]
    is_move: bool = False


def term_forms(t: Sight, seat: int, counters: int = 0) -> list[TermForm]:
    """What each seat could owe: payments, the game's named promises, and then its moves."""
    parties = open_offer(t, seat, counters).parties if counters else t.seats
    seats = [each for each in t.around(seat) if each in parties and can_deal(t, each)]
    t, forms = mask(t, SPECTATOR), []
    scopes, moves = _scopes(t), list(_moves(t))
    for debtor in seats if len(seats) > 1 else ():
        others = [each for each in seats if each != debtor]
        if t.rules.stakes:
            coins = _choice("Coins", (counted(number, "coin") for number in _NUMBERS))
            choices = (_creditors(t, debtor, others, "pays"), coins, _paydays(t))
            forms.append(TermForm(debtor, "pay coins", choices))
        owed = _creditors(t, debtor, others, "promises")
        for kind in vocabulary.promises_in(t):
            if texts := _phrases(t, kind, debtor):
                what = _choice("What", texts, " to ")
                forms.append(TermForm(debtor, _label(kind), (owed, what, scopes)))
        for name, limits in moves:
            signs = [("will", "to"), ("will not", "not to")]
            ways = tuple(Option(f"{a} {name}", f" {b} make the move {name}") for a, b in signs)
            choices_ = (owed, Choice("What", ways), *limits, scopes)
            forms.append(TermForm(debtor, f"move: {name}", choices_, is_move=True))
    return forms


def condition_forms(t: Sight) -> list[TermForm]:
    """What a term could wait for, besides an earlier term: each seat's outcomes."""
    t, forms = mask(t, SPECTATOR), []
    for seat in (each for each in t.seats if can_deal(t, each)):
        for kind in vocabulary.outcome_kinds(t.rules):
            if texts := _phrases(t, kind, seat):
                ways = [*map(third_person, texts), *(f"does not {text}" for text in texts)]
                choice = _choice("If", (f"{t.name(seat)} {way}" for way in ways), "")
                forms.append(TermForm(seat, _label(kind), (choice,)))
    return forms


def _choice(name: str, labels: Iterable[str], lead: str = " ", usual: str = "") -> Choice:
    options = tuple(Option(label, lead + label) for label in labels)
    return Choice(name, (Option(usual, ""), *options) if usual else options)


def _creditors(t: Sight, debtor: int, others: list[int], verb: str) -> Choice:
    names = map(t.name, others)
    return Choice("To", tuple(Option(name, f"{t.name(debtor)} {verb} {name}") for name in names))


def _label(kind: type[Phrase]) -> str:
    return kind.phrases[0].format(**dict.fromkeys(kind.__struct_fields__, "…"))


def _phrases(t: Sight, kind: type[Phrase], seat: int) -> list[str]:
    """Each form of a promise or outcome that makes sense for a seat, once."""
    others = t.around(seat)[1:] if kind.seat_fields else [seat]
    found: dict[Phrase, str] = {}
    for other in [seat] if kind.hostile else others:
        for phrase, text in sensible(t, kind, seat, other, _NUMBERS):
            found.setdefault(phrase, text)
    return list(found.values())


def _moves(t: Sight) -> Iterator[tuple[str, list[Choice]]]:
    """Each public move, with a limit on the first of its fields whose values can be listed."""
    for name, kind in vocabulary.move_kinds(t.rules).items():
        limits = []
        for field, held in vocabulary.fields_of(kind).items():
            values = list(vocabulary.words_for(t, kind, field))
            if not values and held.kinds[0] is int and not held.repeated:
                values = [f"{n}{how}" for how in ("", " or less", " or more") for n in _NUMBERS]
            if 0 < len(values) <= _MOST_VALUES:
                title = spaced(field)
                limits.append(_choice(title.capitalize(), values, f" with {title} ", "any"))
        yield spaced(name), limits[:1]


def _later_rounds(t: Sight) -> range:
    now = t.value(ROUND)
    last = min(now + _ROUNDS_AHEAD, t.rules.last_round(t) or now + _ROUNDS_AHEAD)
    return range(now + 1, last + 1) if under_way(t, "round") else range(0)


def _scopes(t: Sight) -> Choice:
    texts = [f"this {scope}" for scope in SCOPE_ORDER if under_way(t, scope)]
    texts += [f"through round {number}" for number in _later_rounds(t)]
    if has_wider_terms(t):
        texts += [f"in round {number}" for number in _later_rounds(t)]
        texts += ["in the next battle"] if "battle" in t.rules.scopes else []
        texts += [f"in the battle for {region}" for region in vocabulary.battle_regions(t)]
    return _choice("When", texts, usual="as usual")


def _paydays(t: Sight) -> Choice:
    texts = ["after the battle"] if "battle" in t.rules.scopes else []
    texts += [f"in round {number}" for number in _later_rounds(t)]
    return _choice("When", texts if has_wider_terms(t) else [], usual="as soon as it is owed")
