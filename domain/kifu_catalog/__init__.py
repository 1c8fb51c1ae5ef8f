"""Finds games and bots, and reads packs, deck lists and rule books."""
