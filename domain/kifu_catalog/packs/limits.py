"""How large a pack may be. Every record carries its pack, and a server loads anyone's."""

MANIFEST_BYTES = 64 * 1024
TABLE_BYTES = 1024 * 1024
ROWS = 2_000  # in a table
CELL_CHARACTERS = 4_000
TEXT_CHARACTERS = 1_000
ITEMS = 500  # in a list
NESTING = 16  # calls and lists inside each other
NUMBER = 1_000_000  # either side of zero
VALUES = 200_000  # in a pack, with those that default
PACK_CHARACTERS = 1_500_000  # of text in a pack
FAULTS = 1_000  # reported, before the search for more is given up
