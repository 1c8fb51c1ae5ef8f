"""The smart bot, and how it values moves."""
