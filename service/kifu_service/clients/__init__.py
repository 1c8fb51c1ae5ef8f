"""Programs that play on a server: bots, the demo and local games."""
