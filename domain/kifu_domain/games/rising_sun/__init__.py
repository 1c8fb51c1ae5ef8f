"""Rising Sun: a war of clans, decided as much by bribes and broken promises as by cards."""

from kifu_domain.games.rising_sun.game import RisingSun

RULES = RisingSun()

__all__ = ["RULES"]
