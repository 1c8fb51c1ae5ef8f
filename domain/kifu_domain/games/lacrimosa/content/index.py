"""The prepared pack."""

from kifu_domain.games.lacrimosa.content.effects import Effect, Recall, Repeat
from kifu_domain.games.lacrimosa.content.schema import Content, branches_of


class Index:
    """What the rules read as `t.content`. The start is space 0, and `end` is the last."""

    def __init__(self, pack: Content) -> None:
        self.actions = {card.name: card for card in pack.actions}
        self.score_cards = {card.name: card for card in pack.score_cards}
        self.texts = {card.name: card.text() for card in pack.actions}
        self.texts |= {card.name: card.text() for card in pack.score_cards}
        self.spaces = dict(enumerate(pack.track, 1))
        self.end, self.end_points = len(pack.track) + 1, pack.end_points
        extra = (space.amount if space.reward == "extra_move" else 0 for space in pack.track)
        self.extra_moves = (0, *extra, 0)  # by space
        self.recalling, self.repeating = self._with(Recall), self._with(Repeat)

    def _with(self, kind: type[Effect]) -> frozenset[str]:
        return frozenset(
            name
            for name, card in self.actions.items()
            if any(isinstance(branch, kind) for branch in branches_of(card))
        )
