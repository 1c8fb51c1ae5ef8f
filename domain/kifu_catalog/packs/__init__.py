"""Content packs: a game's cards and maps as a folder of tables. docs/packs.md has the format."""

from kifu_catalog.packs.checking import check, count_cards
from kifu_catalog.packs.exporting import export, write
from kifu_catalog.packs.faults import PackError, PackFault, UnreadablePack
from kifu_catalog.packs.loading import load, load_bundled
from kifu_catalog.packs.text import decode_text

__all__ = [
    "PackError",
    "PackFault",
    "UnreadablePack",
    "check",
    "count_cards",
    "decode_text",
    "export",
    "load",
    "load_bundled",
    "write",
]
