"""What a game tells the win-chance model about a table."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kifu_domain.kit.common import ROUND
from kifu_domain.kit.sight import Sight

USUAL_ROUNDS = 8  # assumed of a game that names no last round

# By feature, its weight for each of the model's `factors`.
WinWeights = Mapping[str, Sequence[float]]


class WinFeatures(NamedTuple):
    """How far a game has gone, from 0 to 1, and the named quantities that each seat has."""

    progress: float
    by_seat: Sequence[Mapping[str, float]]


def score_features(t: Sight[Any]) -> WinFeatures:
    """The features of any game: each score, on a scale that grows with the scores."""
    scores, round = t.rules.scores(t), t.value(ROUND)
    scale = math.sqrt(1 + sum(map(abs, scores)) / len(scores))
    last = t.rules.last_round(t)
    progress = min(1, round / last) if last else round / (round + USUAL_ROUNDS / 2)
    return WinFeatures(progress, [{"scaled score": score / scale} for score in scores])
