"""What a pack holds, how it is checked and printed, and the decks built from it."""
