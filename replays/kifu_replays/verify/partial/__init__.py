"""Playing a live or redacted record again, as far as its parts decide it (D-23).

The real referee runs on a table that knows only what the viewer does, and stops where it needs
more. What it did until then must be what was recorded.
"""

from kifu_replays.verify.partial.check import PartialCheck

__all__ = ["PartialCheck"]
