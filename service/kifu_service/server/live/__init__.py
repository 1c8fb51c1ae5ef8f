"""Games in memory: deciding their commands, committing them, and telling those who watch."""
