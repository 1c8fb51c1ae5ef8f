"""The changes to the game's rules. `rules.md` says what version 1 did instead."""

from kifu_domain.kit import Revision

# The named promises cover every way to act against them, and no helpful action (D-6).
FULL_PROMISES = Revision(2, shared=True)
# Promises about a province, and about actions in battle (D-6).
MORE_PROMISES = Revision(2, shared=True)
