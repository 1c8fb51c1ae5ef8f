"""Views, prompts and updates as messages, each made from what one viewer may see."""

from collections.abc import Sequence

from google.protobuf.any_pb2 import Any

from kifu.v1 import view_pb2
from kifu_domain import deals
from kifu_domain.kit import ROUND, SPECTATOR, WAITING, Datum, Selection, Sight
from kifu_domain.kit.common import BOTS, RESIGNED
from kifu_domain.kit.secrecy import facts_of
from kifu_domain.prompt import Prompt, prompt_of
from kifu_replays.codec import Codec
from kifu_replays.codec.steps import ACTORS, StepCodec
from kifu_replays.record.chain import own_part
from kifu_replays.replay import Replay, view_of
from kifu_service.server.live.loaded_game import LoadedGame
from kifu_service.storage.events import Entry
from kifu_service.storage.listing import new_listing, update_listing


def view_message(match: LoadedGame, viewer: int) -> view_pb2.View:
    """A game as it stands."""
    t = match.table
    prompt = match.referee.prompt(viewer) if viewer >= 0 else None
    view = _view(t.seen_by(viewer), prompt, match.listing, match.head(t.step))
    for waiting in view.waiting:
        if not (t[BOTS][waiting.seat] or t[RESIGNED][waiting.seat]):
            waiting.deadline_ms = match.acts_at(waiting.seat)
    return view


def past_view_message(
    game_id: str, steps: Sequence[bytes], viewer: int, is_open: bool
) -> view_pb2.View:
    """A game after the last of some of its steps."""
    replay = Replay(game_id, steps, viewer)
    listing = new_listing(game_id, replay.setup, replay.steps[0].time_ms, is_open)
    for step in replay.steps:
        update_listing(listing, step.changes)
    prompt = prompt_of(replay.table, viewer) if viewer >= 0 else None
    return _view(replay.table, prompt, listing, replay.steps[-1].head)


def update_message(entry: Entry, t: Sight) -> view_pb2.Update:
    """A step for the viewer of `t`, which gives the names for its story."""
    steps, bodies, header = StepCodec.of(t.rules), entry.link.bodies, entry.header
    public = steps.decode(bodies[0])[0]
    own = None if t.viewer == SPECTATOR else steps.decode(bodies[own_part(t.viewer)])[0]
    action = public.action if own is None or own.action is None else own.action
    facts = facts_of(public, own)
    return view_pb2.Update(
        step=header.number,
        head=entry.link.head,
        time_ms=header.time_ms,
        by=ACTORS[header.by],
        seat=header.seat,
        action=_packed(steps.codec, action) if action is not None and header.number else None,
        facts=[_packed(steps.codec, fact) for fact in facts],
        story=[fact.story(t) for fact in facts],
    )


def _packed(codec: Codec, datum: Datum) -> Any:
    return Any.FromString(codec.encoded[datum])


def _view(t: Sight, prompt: Prompt | None, listing: view_pb2.Table, head: bytes) -> view_pb2.View:
    codec, board = Codec.of(t.rules), view_of(t)
    return view_pb2.View(
        table=listing,
        step=t.step,
        head=head,
        viewer=t.viewer,
        names=[t.name(seat) for seat in t.seats],
        scores=() if board is None else t.rules.scores(t),
        round=t.value(ROUND),
        waiting=[
            view_pb2.View.Waiting(seat=seat, kind=kind)
            for seat, (_, kind) in sorted(t[WAITING].items())
        ],
        board=None if board is None else codec.pack(board),
        prompt=None if prompt is None else _prompt(codec, prompt),
        dealings=codec.message(deals.dealings(t, t.viewer)),
    )


def _prompt(codec: Codec, prompt: Prompt) -> view_pb2.Prompt:
    warnings = deals.warnings(prompt)
    return view_pb2.Prompt(
        id=prompt.id,
        kind=prompt.question.kind,
        text=prompt.text,
        clause=prompt.question.clause,
        choices=[
            view_pb2.Choice(
                label=move.label(prompt.table),
                move=_packed(codec, move),
                prompt_id=prompt.id,
                breaks=map(str, warnings.get(move, ())),
            )
            for move in prompt.moves
        ],
        selection=None if prompt.selection is None else _selection(codec, prompt.selection),
    )


def _selection(codec: Codec, selection: Selection) -> view_pb2.Selection:
    groups = {group: 1 + at for at, group in enumerate(dict.fromkeys(selection.groups or ()))}
    items = []
    for at, item in enumerate(selection.items):
        alone = selection.move([item])
        message = codec.message(alone)
        only_the_field = type(message)(**{selection.field: getattr(message, selection.field)})
        items.append(
            view_pb2.Selection.Item(
                label=selection.label(item),
                encoded=only_the_field.SerializeToString(),
                alone=_packed(codec, alone),
                weight=selection.weights[at] if selection.weights else 0,
                group=groups[selection.groups[at]] if selection.groups else 0,
            )
        )
    return view_pb2.Selection(
        template=_packed(codec, selection.move(())),
        field=selection.field,
        items=items,
        least=selection.least,
        most=selection.most,
        need=selection.need,
        ordered=selection.ordered,
    )
