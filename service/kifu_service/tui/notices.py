"""The betrayals of a seat and the offers to it, which stay on its screen until it has looked."""

from kifu_domain import deals
from kifu_domain.kit import Fact, Move, Sight
from kifu_replays.replay import Replay, ReplayStep
from kifu_service.tui.menus import own_offers


class Notices:
    """What a replay's seat has not seen yet, from the step `first` on. A move clears none of it."""

    def __init__(self, replay: Replay, first: int) -> None:
        self._replay, self._next = replay, first
        self._betrayals: list[Fact] = []
        self._offers: dict[int, deals.Offered] = {}

    def unseen(self, t: Sight) -> list[str]:
        """A sentence for each betrayal, latest first, and for each offer that ended unseen."""
        self._catch_up(t)
        still_open = {offer.deal for offer in own_offers(t)} if self._offers else set()
        missed = [offer for deal, offer in self._offers.items() if deal not in still_open]
        betrayals = [fact.story(t) for fact in reversed(self._betrayals)]
        return betrayals + [f"No longer open: {offer.story(t)}" for offer in reversed(missed)]

    def see_open_offers(self, t: Sight) -> None:
        self._catch_up(t)
        for offer in own_offers(t):
            self._offers.pop(offer.deal, None)

    def see_all(self, t: Sight) -> list[str]:
        """Give the unseen sentences for the last time."""
        sentences = self.unseen(t)
        self._betrayals, self._offers = [], {}
        return sentences

    def _catch_up(self, t: Sight) -> None:
        seat = self._replay.viewer
        for step in self._replay.steps[self._next : t.step + 1]:
            self._next = step.number + 1
            for fact in step.facts:
                match fact:
                    case deals.TermBroken() if fact.judgement.term.creditor == seat:
                        self._betrayals.append(fact)
                    case deals.BetrayalCardPlayed() if fact.victim == seat:
                        self._betrayals.append(fact)
                    case deals.Offered() if seat in fact.to:
                        self._offers[fact.deal] = fact
                    case deals.OfferAccepted() | deals.OfferClosed() if _answers(step, seat):
                        self._offers.pop(fact.deal, None)


def _answers(step: ReplayStep, seat: int) -> bool:
    """Whether a step is the seat's own answer to an offer, and not a move that let one lapse."""
    return step.seat == seat and not isinstance(step.action, Move)
