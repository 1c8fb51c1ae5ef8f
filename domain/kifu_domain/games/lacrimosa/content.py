"""A pack, and the indexes of it that the rules read."""

from typing import Annotated

from msgspec import Meta

from kifu_domain.games.lacrimosa.cards import ActionCard, Effect, Positive, ScoreCard
from kifu_domain.games.lacrimosa.effects import Repeat
from kifu_domain.games.lacrimosa.hand import Recall
from kifu_domain.games.lacrimosa.track import Space
from kifu_domain.kit import Datum


class Content(Datum, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    end_points: Positive
    actions: tuple[ActionCard, ...]
    score_cards: tuple[ScoreCard, ...]
    track: tuple[Space, ...]


def branches_of(card: ActionCard | ScoreCard) -> list[Effect]:
    """Every effect that a card can have, with those that it offers a choice of."""
    return [branch for effect in card.effects for branch in effect.branches()]


class Library:
    """What the rules read as `t.content`. The start is space 0, and `end` is the last."""

    def __init__(self, pack: Content) -> None:
        self.actions = {card.name: card for card in pack.actions}
        self.score_cards = {card.name: card for card in pack.score_cards}
        self.texts = {card.name: card.text() for card in pack.actions}
        self.texts |= {card.name: card.text() for card in pack.score_cards}
        self.spaces = dict(enumerate(pack.track, 1))
        self.end, self.end_points = len(pack.track) + 1, pack.end_points
        extra = (space.amount * (space.reward == "extra_move") for space in pack.track)
        self.extra_moves = (0, *extra, 0)  # by space
        self.recalling, self.repeating = self._with(Recall), self._with(Repeat)

    def _with(self, kind: type[Effect]) -> frozenset[str]:
        return frozenset(
            name
            for name, card in self.actions.items()
            if any(isinstance(branch, kind) for branch in branches_of(card))
        )
