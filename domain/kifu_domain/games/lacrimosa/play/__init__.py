"""The rules in motion: one module for each step of play."""
