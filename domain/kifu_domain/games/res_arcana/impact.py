"""Whom a move helps or harms."""

from kifu_domain.games.res_arcana.promises import victims
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import Move
from kifu_domain.kit.common import QUESTIONS


def impact(t: Sight, seat: int, move: Move) -> dict[int, float]:
    question = t[QUESTIONS][seat]
    return dict.fromkeys(victims(t, seat, question, move) if question else (), -1)
