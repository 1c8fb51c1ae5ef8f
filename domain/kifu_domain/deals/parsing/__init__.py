"""Reading a typed deal into terms."""
