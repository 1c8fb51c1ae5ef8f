"""A replay as one self-contained page, which asks nothing of any server."""

import base64
import hashlib
from importlib import resources

import jinja2
from markupsafe import Markup

from kifu_domain.kit import plain
from kifu_replays.audit import audit
from kifu_replays.record import Record
from kifu_replays.render.page.audit_section import audit_context
from kifu_replays.render.page.data import page_data
from kifu_replays.render.page.history import drawn_chunks
from kifu_replays.replay import Replay
from kifu_replays.story import Story, viewer_name


def page_of(record: Record, viewer: int, step: int) -> str:
    """A page that opens at a step.

    All of it, the audit too, is made from the viewer's parts of the record alone.
    """
    replay = Replay.open(record, viewer)
    with drawn_chunks(replay) as chunks:
        story, report = Story(replay), audit(record, viewer=viewer)
        data = page_data(story, step, report, list(chunks))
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
