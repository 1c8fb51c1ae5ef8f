"""Content packs: a game's cards and maps as a folder of tables. docs/packs.md has the format."""

from kifu_catalog.packs.checking import check, count_cards
from kifu_catalog.packs.exporting import write
from kifu_catalog.packs.faults import PackError, UnreadablePack
from kifu_catalog.packs.text import decode_text

__all__ = ["PackError", "UnreadablePack", "check", "count_cards", "decode_text", "write"]
