"""The smart bot. It reads cards by their data, so it can play any pack."""

from kifu_domain.games.l5r.bot.daimyo import Daimyo

__all__ = ["Daimyo"]
