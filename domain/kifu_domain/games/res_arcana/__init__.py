"""Res Arcana: rival mages turn a line of five cards into resources, and those into points."""

from kifu_domain.games.res_arcana.game import ResArcana

RULES = ResArcana()
