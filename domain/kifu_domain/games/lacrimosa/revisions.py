"""The changes to the game's rules. `rules.md` says what version 1 did instead."""

from kifu_domain.kit import Revision

# Replacing a promised card's row passes up buying it, and nobody keeps off their own space (D-6).
FULL_PROMISES = Revision(2, shared=True)
