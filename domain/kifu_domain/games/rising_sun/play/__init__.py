"""The rules, one file for each step of play."""
