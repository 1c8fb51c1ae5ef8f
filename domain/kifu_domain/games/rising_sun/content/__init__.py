"""What a pack holds, how it is checked, and the index that the rules read."""
