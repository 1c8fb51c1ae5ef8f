"""The clans, gods and weapons, which are the same in every pack (RS-1, RS-6, RS-19)."""

from typing import Literal

Clan = Literal["red", "blue", "green", "yellow", "purple"]
God = Literal["hachiman", "fujin", "jizo", "benzaiten", "daikoku"]
Weapon = Literal["upgrade", "katana", "spear", "tanto", "yari"]
