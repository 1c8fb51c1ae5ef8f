"""The data that the page's script reads. web/src/page/data.ts gives its shape."""

from collections.abc import Sequence
from itertools import groupby

import msgspec

from kifu.v1.analysis_pb2 import Analysis
from kifu.v1.audit_pb2 import Audit
from kifu_replays.analysis.text import notes_of
from kifu_replays.render.page.history import Chunk
from kifu_replays.render.picture import card_texts
from kifu_replays.story import Story


class _Interner(dict[tuple[str, int, str], int]):
    """A table that numbers each distinct line, so that the page holds it once."""

    def __missing__(self, line: tuple[str, int, str]) -> int:
        self[line] = len(self)
        return self[line]


def page_data(
    story: Story, step: int, audit: Audit, chunks: Sequence[Chunk], analysis: Analysis | None = None
) -> str:
    """JSON. Of the pack, it has only the cards that the board or the story shows."""
    lines = _Interner()
    told = [[lines[each.text, each.weight, each.mark] for each in said] for said in story.told]
    scores, at = [], 0
    for score, run in groupby(story.scores):
        scores.append((at, score))
        at += len(list(run))
    deals = [
        {
            "deal": deal.deal,
            "since": deal.since,
            "parties": deal.parties,
            "stage": deal.stage,
            "state": deal.state,
            "secured": deal.secured,
            "terms": [lines[term, 1, ""] for term in deal.terms],
            "verdicts": deal.verdicts,
        }
        for deal in story.deals.snapshots
    ]
    breaches = [
        {"deal": deal.id, "step": term.evidence.step, "shown": term.evidence.shown_step}
        for deal in audit.deals
        for term in deal.terms
        if term.HasField("evidence")
    ]
    shown = {name for chunk in chunks for name in chunk.cards}
    words = "\n".join(text for text, _, _ in lines)
    cards = card_texts(story.replay.rules, story.replay.table.content)
    data = {
        "start": step,
        "chunks": [msgspec.Raw(chunk.json) for chunk in sorted(chunks)],
        "cards": [card for card in cards if card["name"] in shown or card["name"] in words],
        "lines": list(lines),
        "told": told,
        "rounds": story.marks.get("round", ()),
        "scores": scores,
        "deals": deals,
        "breaches": breaches,
    }
    if analysis is not None:
        notes = notes_of(analysis)
        data["analysis"] = {
            "chances": [(each.step, list(each.by_seat)) for each in analysis.chances],
            "notes": [{"step": at, "kind": kind, "text": text} for at, kind, text in notes],
            "caveat": " ".join([*analysis.skipped, analysis.caveat]),
        }
    return msgspec.json.encode(data).decode()
