"""What the server writes for a deal, it reads back: wordings, counter-offers and listed terms."""

from contextlib import suppress
from random import Random

import pytest

from kifu_domain import deals
from kifu_domain.deals import FieldLimit, MovePattern, Term
from kifu_domain.deals.offers.validate import validate_term
from kifu_domain.deals.parsing.typed_text import typed_term
from kifu_domain.deals.term_forms import condition_forms, term_forms
from kifu_domain.deals.vocabulary import fields_of, move_kinds, promises_in, words_for
from kifu_domain.kit import ROUND, Refusal, replace
from tests.domain.deals.phrasings.corpus import scenario_of
from tests.domain.deals.phrasings.test_corpus import table_of
from tests.domain.deals.test_random_terms import TermMaker
from tests.support.recording import playout

GAMES = ["rising-sun", "l5r", "res-arcana", "lacrimosa"]
WORDS = ["tea; then (war)", 'a "b" \\ c', "שלום\nx", "it's if you"]


class WiderMaker(TermMaker):
    """A maker that also limits moves' fields, gives words, and uses every scope."""

    def act(self):
        made, random = super().act(), self.random
        if "pattern" in made:
            kind = move_kinds(self.t.rules)[made["pattern"].move]
            fields = random.sample([*fields_of(kind)], min(len(fields_of(kind)), 2))
            limits = [self.limit(kind, field) for field in fields[: random.randint(0, 2)]]
            made["pattern"] = MovePattern(kind.__name__, tuple(limits))
        return made

    def limit(self, kind, field):
        value = self.random.choice([*words_for(self.t, kind, field).values()] or [1, 2])
        relation = self.random.choice(["is", "is", "is_not", "at_most", "at_least"])
        return FieldLimit(field, relation, value)

    def term(self, earlier):
        term, now = super().term(earlier), self.t.value(ROUND)
        if self.random.random() < 0.05:
            return Term(term.debtor, term.creditor, "words", words=self.random.choice(WORDS))
        scopes = [{}] * 4 + [{"last_round": now + 2}, {"scope": "turn"}, {"scope": "game"}]
        return replace(term, **self.random.choice(scopes))

    def terms(self):
        terms, count = [], self.random.randint(1, 3)
        while len(terms) < count:
            with suppress(Refusal):
                terms.append(validate_term(self.t, self.term(len(terms)), terms))
        return tuple(terms)


@pytest.mark.parametrize("game", GAMES)
def test_any_offers_wording_parses_back_to_it(game):
    t, kinds = table_of(game), set()
    maker = WiderMaker(scenario_of(game).t, Random(game))
    for _ in range(80):
        terms = maker.terms()
        kinds |= {type(term.promise) for term in terms}
        for text in (deals.describe_all(t, terms), "; ".join(typed_term(t, 0, x) for x in terms)):
            assert deals.parse_deal(t, 0, text).terms == terms, text
    assert len(set(promises_in(t)) - kinds) <= 1  # Lacrimosa's MakeWay needs a pawn on the space


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("game", [*GAMES, "bluff"])
def test_every_listed_term_parses(game, version):
    t, random = playout(game, 3, version=version).table.seen_by(0), Random(1)
    conditions = condition_forms(t)

    def picked(form):
        return "".join(random.choice(choice.options).text for choice in form.choices)

    for form in term_forms(t, 0):
        text = picked(form)
        if conditions and random.random() < 0.5:
            text += f" if {picked(random.choice(conditions))}"
        (term,) = deals.parse_deal(t, 0, text).terms
        assert term.debtor == form.seat, text
