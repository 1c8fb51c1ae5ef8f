"""What a fork keeps of the deals of the game that it starts from."""

from kifu_domain.deals.state import CARDS_OUT, SCOPES, SECRET_CHOICES, open_deals
from kifu_domain.kit import Sight
from kifu_domain.kit.step import Change

# The shared variables that `inherit` can set. It also sets the game's own betrayal cards.
INHERITED = (SCOPES, SECRET_CHOICES, CARDS_OUT)


def inherit(t: Sight) -> list[Change]:
    """What a fork keeps of a whole table's deals: to go after the rest of its position.

    The scopes under way and the secret choices stay. No offer, deal or dispute does, since the
    fork's players made none of them, so staked cards go back to their owners.
    """
    changes: list[Change] = [(SCOPES, *each) for each in t[SCOPES].items()]
    changes += [(SECRET_CHOICES, *each) for each in t[SECRET_CHOICES].items()]
    if stakes := t.rules.stakes:
        owners = [deal.secured_by for deal in open_deals(t) if not deal.awaiting]
        for seat in t.seats:
            changes.append((stakes.cards, seat, t[stakes.cards][seat] + owners.count(seat)))
            changes.append((CARDS_OUT, seat, t[CARDS_OUT][seat] - owners.count(seat)))
    return changes
