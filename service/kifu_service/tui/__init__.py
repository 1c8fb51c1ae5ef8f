"""The live screens: watching a game, and playing a seat in it."""
