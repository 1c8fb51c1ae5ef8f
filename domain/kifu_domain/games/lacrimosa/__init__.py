"""Lacrimosa: four rounds of three secretly planned cards, for composers, works and patrons."""

from kifu_domain.games.lacrimosa.game import Lacrimosa

RULES = Lacrimosa()
