"""Players that are programs. A bot sees only what its seat sees."""

from kifu_domain.kit.bot import Bot, RandomBot

__all__ = ["Bot", "RandomBot"]
