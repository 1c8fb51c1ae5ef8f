"""The one promise of Bluff, the tutorial's game."""

from tests.domain.deals.second_judge.meanings import DID, WENT_AGAINST, Meaning


def bid_low(promise, choice):
    return DID if choice.next("RoundWon").bids[choice.seat] <= 7 else WENT_AGAINST


PROMISES = {"BidLow": Meaning(bid_low, True, ("Bid",))}


def turned_down(choice):
    return set()
