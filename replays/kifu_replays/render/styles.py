"""The colours and styles of text in a terminal."""

DIM, FAINT, ACCENT = "#9aa3b0", "#5d6675", "#ffb454"
BAD, GOOD, SEA = "#ff6b6b", "#7fcf8b", "#5fb3c4"
STRONG = f"bold {ACCENT}"
# What a step changed has this style, and this sign for a terminal with no colour.
CHANGED, MARK = f"bold #1b1e25 on {ACCENT}", "*"
