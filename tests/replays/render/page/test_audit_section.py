import html
import re

import pytest

from kifu_domain.kit import ALL_SEEING
from kifu_replays.audit import audit
from kifu_replays.audit.text import lines
from kifu_replays.render.page import page_of
from tests.replays.audit.battles import RED, betrayal
from tests.replays.sample_records import disputed_game

RECORDS = {"disputed": lambda: disputed_game()[0], "battle": lambda: betrayal().defaults().record()}


@pytest.mark.parametrize("viewer", [ALL_SEEING, RED])
@pytest.mark.parametrize("name", RECORDS)
def test_the_page_has_every_word_of_the_text_in_its_order(name, viewer):
    record = RECORDS[name]()
    source = page_of(record, viewer, 0)
    articles = "".join(re.findall("<article>.*?</article>", source, re.DOTALL))
    shown = html.unescape(re.sub("<[^>]*>", "", articles))
    text = [line for line in lines(audit(record, viewer=viewer), 10_000) if line.strip("─")]
    assert shown.split() == " ".join(text).split()
    assert "had received" in shown
