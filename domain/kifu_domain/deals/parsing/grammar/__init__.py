"""The parser of version 2: words, then clauses, then terms."""
