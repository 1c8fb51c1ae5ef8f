"""Whether a step's facts tell of another move than was made, by what one viewer sees."""

from kifu_domain.games.lacrimosa import facts, moves, state
from kifu_domain.games.lacrimosa.state import Sight
from kifu_domain.kit import SeenMove


def contradicts(t: Sight, seen: SeenMove) -> bool:
    return not (_shows_own_plan(t, seen) and _tells_move(t, seen))


def _shows_own_plan(t: Sight, seen: SeenMove) -> bool:
    plan = seen.move.cards if isinstance(seen.move, moves.Plan) else t[state.PLAN][t.viewer]
    shown = [f.card for f in seen.facts if isinstance(f, facts.CardShown) and f.seat == t.viewer]
    return tuple(shown) == plan[: len(shown)]


def _tells_move(t: Sight, seen: SeenMove) -> bool:
    gains = [fact for fact in seen.facts if isinstance(fact, facts.ScoreCardGained)]
    bought = [(fact.seat, fact.card) for fact in gains if fact.price is not None]
    if bought != ([(seen.seat, seen.move.card)] if isinstance(seen.move, moves.BuyCard) else []):
        return False
    first = seen.first_fact
    match seen.move:
        case moves.DeclineCost(card) | moves.PayCost(card):
            return (first == facts.CardUnpaid(seen.seat, card)) == isinstance(
                seen.move, moves.DeclineCost
            )
        case moves.RefreshRow(pile):
            return first == facts.MarketCleared(seen.seat, pile, t[state.MARKET][pile])
        case moves.KeepCard(card):
            return isinstance(first, facts.ScoreCardGained) and first.card == card
        case moves.TakeFromPile(pile) if isinstance(first, facts.AuditionHeld):
            return {t.content.score_cards[card].pile for card in first.cards} == {pile}
        case moves.TakeFromPile(pile):
            return isinstance(first, facts.ScoreCardGained) and first.pile == pile
    return True
