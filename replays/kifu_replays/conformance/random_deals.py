"""Random talk and deals, to reach positions that bots would not."""

from random import Random

from kifu_domain import deals
from kifu_domain.deals.sample_deals import timely_promises
from kifu_domain.deals.state import open_deals
from kifu_domain.kit import Action, Sight


def random_action(t: Sight, seat: int, random: Random) -> Action:
    """A message, an offer or an answer that a seat could try. The referee may refuse it."""
    own = [deal for deal in open_deals(t) if seat in deal.parties]
    other = random.choice(t.around(seat)[1:])
    if asked := [deal.id for deal in own if seat in deal.awaiting]:
        return deals.Accept(asked[0]) if random.random() < 0.8 else deals.Decline(asked[0])
    roll = random.random()
    if roll < 0.1:
        return deals.Say("psst " * random.randint(1, 40), (other,) if roll < 0.08 else ())
    if own and roll < 0.15:
        deal = random.choice(own)
        return deals.WithdrawOffer(deal.id) if deal.awaiting else deals.Release(deal.id)
    terms = [_term(t, seat, other, random), _term(t, other, seat, random)]
    if t.rules.stakes and roll < 0.2:
        terms.append(deals.Term(other, seat, "pay", coins=1, condition=deals.Condition(kept=1)))
    return deals.Offer(tuple(terms), public=random.random() < 0.3)


def _term(t: Sight, debtor: int, creditor: int, random: Random) -> deals.Term:
    if promises := timely_promises(t, debtor, creditor):
        kind = random.choice([*dict.fromkeys(map(type, promises))])
        promise = random.choice([each for each in promises if type(each) is kind])
        negated = random.random() < 0.25
        return deals.Term(debtor, creditor, "will_not" if negated else "will", promise=promise)
    return deals.Term(debtor, creditor, "words", words="to be grateful")
