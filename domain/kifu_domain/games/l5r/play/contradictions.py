"""Whether a step's facts tell of another move than was made, by what one viewer sees."""

from kifu_domain.games.l5r import facts, moves
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play.by_hand_facts import PlayedByHand
from kifu_domain.games.l5r.play.dynasty import WhatToBuy
from kifu_domain.games.l5r.play.gold import HowToPay
from kifu_domain.games.l5r.play.reactions import WhetherToReact
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import WAITING, SeenMove

# A step starts with one of these only if its move was no pass.
_OF_AN_ACTION = (
    facts.AbilityUsed,
    facts.SupportAdded,
    facts.FavorAsked,
    facts.CardFocused,
    PlayedByHand,
)


def contradicts(t: Sight, seen: SeenMove) -> bool:
    return not (_shows_own_focus(t, seen) and _tells_move(t, seen))


def _shows_own_focus(t: Sight, seen: SeenMove) -> bool:
    focused = t[s.FOCUSED][t.viewer]
    focused += (seen.move.card,) if isinstance(seen.move, moves.Focus) else ()
    own = [f for f in seen.facts if isinstance(f, facts.FocusShown) and f.seat == t.viewer]
    return all(fact.cards == focused for fact in own[:1])


def _tells_move(t: Sight, seen: SeenMove) -> bool:
    first = seen.first_fact
    if isinstance(first, facts.AttackDeclared) != isinstance(seen.move, moves.Attack):
        return False
    if isinstance(first, facts.CardTaken) and first.from_deck != isinstance(seen.move, moves.Take):
        return False
    match seen.move:
        case moves.Assign(postings):
            return isinstance(first, facts.UnitsAssigned) == bool(postings)
        case moves.Pass() | moves.Strike():
            return not isinstance(first, _OF_AN_ACTION) and _passes(t, seen)
        case moves.PlayByHand(card):
            return isinstance(first, PlayedByHand) and first.card == card
        case moves.Invite(seats):
            invited = first.invited if isinstance(first, facts.AlliesInvited) else ()
            return invited == tuple(sorted(seats))
        case moves.AcceptDuel() | moves.RefuseDuel():
            accepts = isinstance(seen.move, moves.AcceptDuel)
            return isinstance(first, facts.ChallengeAnswered) and first.accepted == accepts
        case moves.PayGold(pieces):
            titles = sorted(t[s.TITLE][piece] for piece in pieces)
            return isinstance(first, facts.GoldPaid) and sorted(first.cards) == titles
    return True


def _passes(t: Sight, seen: SeenMove) -> bool:
    """Whether the seat goes on to pay for nothing. After a reaction, an earlier action may."""
    asked = t[WAITING][seen.seat][1]
    if asked == WhetherToReact.kind or isinstance(seen.move, moves.Strike):
        return True
    first = seen.first_fact
    if isinstance(first, facts.GoldPaid) or (first is None and seen.asked_next == HowToPay.kind):
        return False
    if asked != WhatToBuy.kind:
        return True
    dismissed = isinstance(first, facts.CardsDiscarded) and first.place == "province"
    return not (dismissed or isinstance(first, facts.CardEntered))
