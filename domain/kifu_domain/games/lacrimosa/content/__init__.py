"""A pack as data: its rows, its effects with their text, its index and its checks."""
