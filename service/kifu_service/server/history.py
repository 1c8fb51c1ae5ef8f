"""The jobs that read a stored game in a worker: past views, exports, audits and standings."""

from dataclasses import dataclass
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu.v1 import service_pb2 as api
from kifu.v1.drawing_pb2 import CardText
from kifu_catalog import decks, rulebook
from kifu_domain.kit import ALL_SEEING
from kifu_replays.record import Record, RecordError, seal_record
from kifu_replays.render.picture import card_texts
from kifu_service.server.errors import ApiError
from kifu_service.server.responses import StreamForm, steps_response, updates_response
from kifu_service.server.views import seen_step, view_message
from kifu_service.server.workers import WorkerContext
from kifu_service.storage.events import read_steps
from kifu_service.storage.projections.standings import MarkedGame, Results, results_of
from kifu_sim import text

_LEAST_PAGE_BYTES = 16 << 10


@dataclass(frozen=True)
class RecordScope:
    """How much of which game a caller may have, and the private key that seals it."""

    game_id: str
    game: str  # the name of its rules
    steps: int
    key: bytes
    viewer: int = ALL_SEEING
    whole_steps: int = 0
    secret: bytes = b""


@dataclass(frozen=True)
class AuditPages:
    """An audit as encoded GetAuditResponses, with the digest that its page tokens carry."""

    responses: list[bytes]
    digest: str
    size: int


def sealed_record(context: WorkerContext, scope: RecordScope) -> Record:
    return seal_record(
        scope.game_id,
        read_steps(context.app.recorder, scope.game_id, scope.steps),
        Ed25519PrivateKey.from_private_bytes(scope.key),
        viewer=scope.viewer,
        whole_steps=scope.whole_steps,
        secret=scope.secret,
    )


def export(context: WorkerContext, scope: RecordScope) -> bytes:
    return sealed_record(context, scope).encode()


def analysis(context: WorkerContext, scope: RecordScope, seconds: float, seed: int) -> bytes:
    from kifu_replays.analysis import analyze

    try:
        found = analyze(sealed_record(context, scope), seconds=seconds, seed=seed)
    except RecordError as error:
        raise ApiError("INVALID", str(error)) from None
    return api.AnalyzeResponse(analysis=found).SerializeToString()


def audit_pages(
    context: WorkerContext, scope: RecordScope, request: api.GetAuditRequest
) -> AuditPages:
    from kifu_replays.audit import audit
    from kifu_replays.audit.pages import pages

    record = sealed_record(context, scope)
    seat = request.seat if request.HasField("seat") else None
    deal = request.deal if request.HasField("deal") else None
    try:
        found = audit(record, seat=seat, deal=deal, verdict=request.verdict or None)
    except RecordError as error:
        raise ApiError("INVALID", str(error)) from None
    size = max(request.page_bytes, _LEAST_PAGE_BYTES)
    parts = pages(found, size) if request.page_bytes and found.ByteSize() > size else [found]
    digest = sha256(b"%d %s" % (size, found.SerializeToString())).hexdigest()[:16]
    tokens = [f"{scope.steps}.{digest}.{number}" for number in range(1, len(parts))]
    responses = [
        api.GetAuditResponse(audit=part, next_page_token=token).SerializeToString()
        for part, token in zip(parts, [*tokens, ""], strict=True)
    ]
    return AuditPages(responses, digest, sum(map(len, responses)))


def past_view(
    context: WorkerContext, game_id: str, step: int, viewer: int, drawn: bool = False
) -> bytes:
    """An encoded GetViewResponse."""
    game = context.app.repository.get(game_id, version=step)
    return api.GetViewResponse(
        view=view_message(game, viewer, deadlines=False, drawn=drawn)
    ).SerializeToString()


def rules_of(context: WorkerContext, game_id: str) -> bytes:
    """An encoded GetRulesResponse."""
    t = context.app.repository.get(game_id, version=0).table
    rules, deal_rules = rulebook.text_of(t.rules), rulebook.text_of(None)
    return api.GetRulesResponse(
        stakes=t.rules.stakes is not None,
        rules=rules,
        deal_rules=deal_rules,
        ready_made=() if t.setup.parent else t.rules.ready_made(t.content),
        takes_lists=not t.setup.parent and decks.takes_lists(t.rules),
        clauses=rulebook.clauses_in(deal_rules) | rulebook.clauses_in(rules),
        cards=[CardText(**fields) for fields in card_texts(t.rules, t.content)],
    ).SerializeToString()


def described_view(
    context: WorkerContext, game_id: str, step: int, viewer: int, rules: bool, drawn: bool
) -> bytes:
    """An encoded GetViewResponse with its text."""
    game, first = context.app.repository.get(game_id, version=step), step + 1 - text.NEWS_STEPS
    events = context.app.read(game_id, max(0, first), min(step + 1, text.NEWS_STEPS))
    news = [fact for event in events for fact in seen_step(event, viewer).facts]
    described = text.describe(game.table.seen_by(viewer), news, rules=rules)
    view = view_message(game, viewer, deadlines=False, drawn=drawn)
    return api.GetViewResponse(view=view, text=described).SerializeToString()


def past_steps(
    context: WorkerContext,
    game_id: str,
    steps: range,
    last: int,
    viewer: int,
    is_arbiter: bool,
    form: StreamForm,
) -> bytes:
    """A stream's encoded response with some old steps. Names are as they are at step `last`."""
    events = context.app.read(game_id, steps.start, len(steps))
    message = steps_response(events, viewer) if form.steps else b""
    if form.updates:
        sight = context.app.repository.get(game_id, version=last).table.seen_by(viewer)
        message += updates_response(events, sight, is_arbiter, drawn=form.drawn)
    return message


def build_checkpoints(context: WorkerContext, game_id: str) -> None:
    context.app.loader.load(game_id)


def standings_of(context: WorkerContext, marked: MarkedGame) -> Results:
    return results_of(context.app.recorder, marked)
