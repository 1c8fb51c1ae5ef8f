"""Legend of the Five Rings. `rules.md` has its clauses."""

from kifu_domain.games.l5r.game import FiveRings

RULES = FiveRings()
