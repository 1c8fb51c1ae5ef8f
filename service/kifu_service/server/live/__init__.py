"""Games in memory: running their commands in turn, committing them, and telling subscribers."""
