"""Rising Sun: clans fight for regions, and buy each other's help before every battle."""

from kifu_domain.games.rising_sun.game import RisingSun

RULES = RisingSun()

__all__ = ["RULES"]
