"""Views, prompts and updates as messages, each made from what one viewer may see."""

from google.protobuf.any_pb2 import Any

from kifu.v1 import view_pb2
from kifu.v1.drawing_pb2 import Emphasis
from kifu.v1.orders_pb2 import OrderInForce
from kifu_domain import deals
from kifu_domain.engine import automatic
from kifu_domain.engine.orders import ORDERS, CancelOrder
from kifu_domain.kit import ROUND, SPECTATOR, WAITING, Datum, Selection, Sight
from kifu_domain.kit.common import BOTS, RESIGNED
from kifu_domain.kit.secrecy import arbiters_part, facts_of
from kifu_domain.kit.step import SeenStep
from kifu_domain.prompt import Prompt
from kifu_replays.codec import Codec
from kifu_replays.codec.steps import ACTORS
from kifu_replays.record.chain import own_part
from kifu_replays.replay import view_of
from kifu_service.server.drawings import add_drawing
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.storage.events import ChainedEvent


def view_message(
    game: LoadedGame, viewer: int, *, deadlines: bool = True, drawn: bool = False
) -> view_pb2.View:
    """A game as one viewer sees it. A past step has no `deadlines`."""
    t, codec = game.table.seen_by(viewer), game.codec
    prompt, board = game.referee.prompt(viewer) if viewer >= 0 else None, view_of(t)
    view = view_pb2.View(
        table=game.listing,
        step=t.step,
        head=game.head(t.step).head,
        viewer=viewer,
        names=[t.name(seat) for seat in t.seats],
        scores=() if board is None else t.rules.scores(t),
        round=t.value(ROUND),
        board=None if board is None else codec.pack(board),
        prompt=None if prompt is None else _prompt(codec, prompt),
        dealings=codec.message(deals.dealings(t, viewer)),
    )
    for seat, (_, kind) in sorted(t[WAITING].items()):
        waiting = view.waiting.add(seat=seat, kind=kind)
        if game.clocks and deadlines and not (t[BOTS][seat] or t[RESIGNED][seat]):
            waiting.deadline_ms = game.clocks.deadline(seat)
            waiting.bank_from_ms = game.clocks.bank_from(seat)
    if game.clocks:
        view.banks_ms.extend(game.clocks.banks)
    if viewer >= 0 and t[ORDERS][viewer]:
        view.orders.extend(orders_in_force(game, viewer))
    if drawn:
        add_drawing(view, t, prompt)
    return view


def orders_in_force(game: LoadedGame, seat: int) -> list[OrderInForce]:
    t, prompt = game.table.seen_by(seat), game.referee.prompt(seat)
    answer = automatic.answer_of(game.table, prompt) if prompt else None
    return [
        OrderInForce(
            id=order.id,
            text=order.text(t),
            queued=order.move is not None,
            cancel=game.codec.pack(CancelOrder(order.id)),
            stopped=answer.stopped if answer and answer.order == order else "",
        )
        for order in automatic.in_trying_order(t, seat)
        if not t.over
    ]


def seen_step(chained: ChainedEvent, viewer: int) -> SeenStep:
    """A stored step as one viewer sees it, for a bot to hear."""
    event = chained.event
    public = event.parts[0]
    own = None if viewer == SPECTATOR else event.parts[own_part(viewer)]
    action = public.action if own is None or own.action is None else own.action
    facts, changes = facts_of(public, own), public.changes + (own.changes if own else [])
    return SeenStep(viewer, event.originator_version, event.by, event.seat, action, facts, changes)


def update_message(
    chained: ChainedEvent, t: Sight, is_arbiter: bool = False, drawn: bool = False
) -> view_pb2.Update:
    """A step for the viewer of `t`, which gives the names for its story."""
    event, codec = chained.event, Codec.of(t.rules)
    public = event.parts[0]
    own = None if t.viewer == SPECTATOR else event.parts[own_part(t.viewer)]
    own = arbiters_part(event.parts) if is_arbiter else own
    action = public.action if own is None or own.action is None else own.action
    facts, step = facts_of(public, own), event.originator_version
    return view_pb2.Update(
        step=step,
        head=chained.link.head,
        time_ms=chained.time_ms,
        by=ACTORS[event.by],
        seat=event.seat,
        action=_packed(codec, action) if action is not None and step else None,
        facts=[_packed(codec, fact) for fact in facts],
        story=[fact.story(t) for fact in facts],
        emphasis=[Emphasis(weight=fact.weight, mark=fact.mark) for fact in facts]
        if drawn
        else None,
    )


def _packed(codec: Codec, datum: Datum) -> Any:
    return Any.FromString(codec.encoded[datum])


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
