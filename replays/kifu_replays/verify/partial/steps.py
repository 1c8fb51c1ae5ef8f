"""A step as one viewer has it, and the kinds of fact and change that it can hold."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from kifu_domain import deals
from kifu_domain.kit import PHASE, PUBLIC, RESULT, ROUND, SPECTATOR, WAITING, Fact, Sight, Var
from kifu_domain.kit.state import PARTIES, SHARED
from kifu_domain.kit.step import Change, Part
from kifu_replays.record.chain import own_part

STAKE_FACTS = (deals.CoinsPaid, deals.CardStaked, deals.CardReturned, deals.BetrayalCardPlayed)
# The facts of these modules are about who plays and what the arbiter does.
_SEATING_MODULES = ("kifu_domain.engine.", "kifu_domain.deals.disputes")
_OF_PLAY = {PHASE, RESULT, ROUND, WAITING}
_OF_PLAY |= {var for var in vars(deals.state).values() if isinstance(var, Var)}


class Mismatch(Exception):
    """A recorded step is not what its command gives. The message says how."""


class Told(NamedTuple):
    """A fact, and whether everyone was told it."""

    fact: Fact
    public: bool


class SeenStep(NamedTuple):
    """The facts and changes of a viewer's two parts of a step."""

    told: list[Told]
    public: list[Change]
    own: list[Change]

    @classmethod
    def of(cls, parts: Sequence[Part], viewer: int) -> "SeenStep":
        public = parts[0]
        own = Part(None, [], []) if viewer == SPECTATOR else parts[own_part(viewer)]
        placed = [(at, Told(fact, False)) for at, fact in own.facts]
        placed += [(at, Told(fact, True)) for at, fact in public.facts]
        placed.sort(key=lambda each: each[0])
        return cls([told for _, told in placed], list(public.changes), list(own.changes))

    @property
    def facts(self) -> list[Fact]:
        return [told.fact for told in self.told]

    @property
    def changes(self) -> list[Change]:
        return self.public + self.own


def is_shared(fact: Fact) -> bool:
    """Whether a fact is of those that all games share."""
    return type(fact).__module__.startswith(("kifu_domain.engine.", "kifu_domain.deals."))


def needs_command(fact: Fact) -> bool:
    """Whether a fact reports what an actor did, so that no game's rule can tell it."""
    match fact:
        case deals.Said() | deals.Offered() | deals.OfferAccepted():
            return True
        case deals.OfferClosed():
            return fact.end in ("declined", "countered", "withdrawn")
        case deals.DealMade():
            return not fact.implied
        case deals.TermPaid():
            return not fact.collected
        case deals.TermJudged() | deals.TermBroken():
            return fact.judgement.cause in ("released", "betrayal_card", "aborted")
    return is_seating_fact(fact)


def deal_of(fact: Fact) -> int | None:
    """The offer or deal whose course a fact tells of, if any."""
    if not is_shared(fact) or is_seating_fact(fact):
        return None
    return getattr(getattr(fact, "judgement", fact), "deal", None)


def is_seating_fact(fact: Fact) -> bool:
    return type(fact).__module__.startswith(_SEATING_MODULES)


def is_seating_var(name: str) -> bool:
    """Whether a variable is about who plays or what was agreed or ruled, and not about play."""
    var = SHARED.vars.get(name)
    return var is not None and var.audience is PUBLIC and var not in _OF_PLAY


def holds_deals(name: str) -> bool:
    """Whether a variable holds open or past deals, by their ids."""
    return name in SHARED.vars and SHARED.vars[name].audience is PARTIES


def first_difference(due: Sequence[Any], found: Sequence[Any], *, whole: bool) -> int | None:
    """Where `found` first departs from `due`. Unless `whole`, it may go on after it."""
    pairs = zip_longest(due, found if whole else found[: len(due)])
    return next((at for at, (one, other) in enumerate(pairs) if one != other), None)


def quote(fact: Fact | None, t: Sight) -> str:
    if fact is None:
        return "nothing"
    try:
        return f"“{fact.story(t)[:200]}”"
    except Exception:  # a forged fact can name a seat or card that there is not
        return f"a {type(fact).__name__}"


def unequal_facts(due: Sequence[Told], found: Sequence[Told], at: int, t: Sight) -> Mismatch:
    expected, told = (each[at].fact if at < len(each) else None for each in (due, found))
    if expected == told:
        return Mismatch(f"it tells {quote(told, t)} to the wrong seats")
    if quote(told, t) == quote(expected, t):
        return Mismatch(f"it tells {quote(told, t)} with other details")
    return Mismatch(f"it tells {quote(told, t)} where the rules tell {quote(expected, t)}")
