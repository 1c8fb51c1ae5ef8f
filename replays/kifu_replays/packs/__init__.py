"""Content packs: a game's cards and maps as a folder of tables. docs/packs.md has the format."""

from kifu_replays.packs.checking import check, count_cards
from kifu_replays.packs.exporting import export, write
from kifu_replays.packs.faults import PackError, PackFault, UnreadablePack
from kifu_replays.packs.loading import load, load_bundled
from kifu_replays.packs.text import decode_text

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
