"""A replay as one self-contained page, which asks nothing of any server."""

import base64
import hashlib
import os
from contextlib import ExitStack
from functools import partial
from importlib import resources

import jinja2
from markupsafe import Markup

from kifu.v1.analysis_pb2 import Analysis
from kifu_domain.kit import plain
from kifu_replays.audit.report import audit_of
from kifu_replays.record import Record
from kifu_replays.render.page.audit_section import audit_context
from kifu_replays.render.page.data import page_data
from kifu_replays.render.page.forking import started
from kifu_replays.render.page.history import chunks_of
from kifu_replays.replay import Replay
from kifu_replays.story import Story, viewer_name
from kifu_replays.verify import verify

_LONG_GAME_STEPS = 1000  # from here on, it is verified and drawn on other cores


def page_of(record: Record, viewer: int, step: int, analysis: Analysis | None = None) -> str:
    """A page that opens at a step.

    All of it, the audit too, is made from the viewer's parts of the record alone.
    """
    is_long, cores = len(record.steps) >= _LONG_GAME_STEPS, os.cpu_count() or 1
    with ExitStack() as jobs:
        start = partial(started, is_long=is_long and cores > 1)
        verified = jobs.enter_context(start(partial(verify, record)))
        replay = Replay.open(record, viewer)
        shares = max(1, min(cores - 1, len(replay) // _LONG_GAME_STEPS))
        drawn = [
            jobs.enter_context(start(partial(chunks_of, replay, share, shares)))
            for share in range(shares)
        ]
        story = Story(replay)
        chunks, report = (
            [chunk for result in drawn for chunk in result()],
            audit_of(record, replay, verified()),
        )
    data = page_data(story, step, report, chunks, analysis)
    style, script = _asset("static/page.css"), _asset("static/page.js")
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["plain"] = plain
    return environment.get_template("page.html").render(
        title=replay.rules.title,
        game_id=replay.game_id,
        seen_by=viewer_name(replay.table, replay.viewer),
        audit=report,
        **audit_context(report),
        policy=f"default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
        f"style-src {_digest(style)}; script-src {_digest(script)}",
        style=Markup(style),
        script=Markup(script),
        data=Markup(data.replace("<", "\\u003c")),  # so that no text can end the element
    )


def _asset(name: str) -> str:
    return (resources.files(__name__) / name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
