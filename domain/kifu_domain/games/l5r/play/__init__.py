"""The rules, a module for each step of play."""
