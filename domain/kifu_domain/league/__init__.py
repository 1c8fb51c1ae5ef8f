"""Leagues: a roster, its seasons of scheduled rounds, and standings. See docs/leagues.md."""
