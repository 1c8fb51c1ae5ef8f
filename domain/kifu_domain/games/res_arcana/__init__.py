"""Res Arcana: mages build an engine of five cards and race to 10 points."""

from kifu_domain.games.res_arcana.game import ResArcana

RULES = ResArcana()
