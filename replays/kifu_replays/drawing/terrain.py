"""Maps and tracks in a terminal."""


def map_lines(row, tiles, pen, width, spare):
    return pen.words(tiles, width)


def track_lines(row, tiles, pen, width):
    return pen.words(tiles, width)
