import re

import pytest

from kifu_domain.kit import plain, quoted
from kifu_replays.render.seats import SeatStyle, coloured
from kifu_replays.spans import cut, text_of, wrapped

WORDS = "سلام Red می\u200cروم\u200f " * 6
SENTENCE = f"Red says {quoted(WORDS)} to Blue, 3 times."


def outside_isolates(line):
    return re.sub("\u2068[^\u2068\u2069]*\u2069", "", line)


@pytest.mark.parametrize("width", [9, 20, 33, 60])
def test_an_isolate_is_closed_on_every_line_that_it_is_wrapped_or_cut_to(width):
    spans = coloured(SENTENCE, [SeatStyle("Red", "R", "red")], "")
    lines = [*wrapped(SENTENCE, width), *wrapped(SENTENCE, width, 2), text_of(cut(spans, width))]
    for line in lines:
        assert outside_isolates(line).replace("…", "").isascii()
        assert plain(line) == line
    assert "".join(wrapped(SENTENCE, width)).count("می\u200cروم\u200f") == 6
