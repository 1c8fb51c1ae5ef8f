"""Running leagues: their use cases, and what the server does at their tables."""
