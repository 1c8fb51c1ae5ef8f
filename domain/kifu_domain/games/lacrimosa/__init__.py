"""Lacrimosa: players commit to hidden plans, tour a track and collect music."""

from kifu_domain.games.lacrimosa.game import Lacrimosa

RULES = Lacrimosa()
