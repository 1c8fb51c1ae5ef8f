"""The smart bot. It reads cards by their data, so it can play any pack."""
