"""The changes to the game's rules. `rules.md` says what version 1 did instead."""

from kifu_domain.kit import Revision

# Clearing a card takes its last copy, and recalling a card that drains is harm (D-6).
FULL_PROMISES = Revision(2, shared=True)
# The promise to harm nobody (D-6).
MORE_PROMISES = Revision(2, shared=True)
