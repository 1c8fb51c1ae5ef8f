"""The changes to the game's rules. `rules.md` says what version 1 did instead."""

from kifu_domain.kit import Revision

# Peace covers a clan's regions in any battle, and weapons and kills against it (D-6).
FULL_PEACE = Revision(2, shared=True)
# Promises about regions, weapons and third clans (D-6).
MORE_PROMISES = Revision(2, shared=True)
