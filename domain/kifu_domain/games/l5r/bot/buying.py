"""What to buy and attach with the gold at hand, and what to discard from the provinces."""

from itertools import product

from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.evaluate import Evaluator
from kifu_domain.games.l5r.content.index import Card
from kifu_domain.games.l5r.play import dynasty, family, gold, stats
from kifu_domain.kit import Move

_AMPLE_INCOME = 15  # gold a turn, past which more holdings are of little use


def equip_worth(ev: Evaluator, card: Card, personality: int) -> float:
    t = ev.t
    if stats.chi(t, personality) + card.chi < 0:
        return -1
    worth = ev.printed(card) + card.cost / 4 + 2 * ev.must_empty_hand
    if card.kind == "follower" and not card.cavalry and stats.is_cavalry(t, personality):
        worth -= 1
    # A spell bows its bearer, so it goes to the weakest. All else goes where it is safest.
    sturdy = stats.chi(t, personality) + stats.force(t, personality)
    fit = -sturdy if card.kind == "spell" else sturdy
    cost = gold.price(t, ev.seat, card)
    funds = gold.funds(t, ev.seat)
    forgone = _best_purchases(ev, funds)[0] - _best_purchases(ev, funds - cost)[0]
    return worth + fit / 50 - len(t[s.ATTACHED][personality]) / 10 - forgone


def _best_purchases(ev: Evaluator, funds: int) -> tuple[float, list[m.Recruit]]:
    """The best purchases that some gold allows, dearest first, and their worth."""
    t, seat = ev.t, ev.seat
    income = sum(stats.gold(t, piece) for piece in t[s.ESTATE][seat])
    choices = []
    for province, title in family.face_up(t, seat)[:5]:
        card = s.printed(t, title)
        offers: list[tuple[float, int, m.Recruit | None]] = [(0, 0, None)]
        for for_honor in (False, True):
            if not dynasty.restriction(t, seat, card, funds, for_honor=for_honor):
                worth = ev.printed(card) + for_honor * ev.honor(seat, card.personal_honor)
                if card.kind == "holding":
                    worth *= max(0.25, 2.6 * (1 - income / _AMPLE_INCOME))
                    worth += ev.deed("holdings")
                cost = dynasty.price(t, seat, card, for_honor=for_honor)
                offers.append((worth, cost, m.Recruit(province, title, for_honor)))
        choices.append(offers)
    affordable = (each for each in product(*choices) if sum(o[1] for o in each) <= max(0, funds))
    best = max(affordable, key=lambda offers: sum(offer[0] for offer in offers))
    dearest_first = sorted(best, key=lambda offer: -offer[1])
    return sum(offer[0] for offer in best), [offer[2] for offer in dearest_first if offer[2]]


def buy_or_discard(ev: Evaluator) -> Move:
    t, seat = ev.t, ev.seat
    if purchases := _best_purchases(ev, gold.funds(t, seat))[1]:
        return purchases[0]
    income = sum(stats.gold(t, piece) for piece in t[s.ESTATE][seat])
    shown = family.face_up(t, seat)
    for province, title in shown if t.size(s.DYNASTY_DECK, seat) > 4 else ():
        card = s.printed(t, title)
        if card.kind == "holding":
            unwanted = income >= _AMPLE_INCOME or card.cost > income
        else:
            crowded = income < 9 and len(shown) > 1
            unwanted = crowded or dynasty.restriction(t, seat, card, income) is not None
        if unwanted and card.kind != "event":
            return m.Dismiss(province, title)
    return m.PASS
