"""Putting a real server under load, and measuring it. docs/performance.md has the method."""
