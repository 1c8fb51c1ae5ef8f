"""Players that are programs. A bot sees only what its seat sees."""

from kifu_domain.bots.imagining import ImaginingBot
from kifu_domain.bots.win_chance import win_chances
from kifu_domain.imagining import CannotImagine
from kifu_domain.kit.bot import Bot, RandomBot
from kifu_domain.kit.step import SeenStep

__all__ = ["Bot", "CannotImagine", "ImaginingBot", "RandomBot", "SeenStep", "win_chances"]
