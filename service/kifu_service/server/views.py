"""Views and updates as messages, each made from what one viewer may see."""

from functools import cache

from kifu.v1.drawing_pb2 import Emphasis
from kifu.v1.orders_pb2 import OrderInForce
from kifu.v1.view_pb2 import Update, View
from kifu_domain import deals
from kifu_domain.engine import automatic
from kifu_domain.engine.orders import ORDERS, CancelOrder
from kifu_domain.kit import ROUND, SPECTATOR, WAITING, Sight
from kifu_domain.kit.common import BOTS, RESIGNED
from kifu_domain.kit.secrecy import arbiters_part, facts_of
from kifu_domain.kit.step import SeenStep
from kifu_replays.codec import Codec
from kifu_replays.codec.steps import ACTORS
from kifu_replays.codec.wire import nested, shallow
from kifu_replays.record.chain import own_part
from kifu_replays.render.encoded_picture import EncodedPicture
from kifu_replays.render.hints import Hints
from kifu_replays.replay import view_of
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.server.prompts import encode_prompt
from kifu_service.storage.events import ChainedEvent

_ShallowUpdate = shallow(Update)


def view_message(
    game: LoadedGame, viewer: int, *, deadlines: bool = True, drawn: bool = False
) -> View:
    return View.FromString(encode_view(game, viewer, deadlines=deadlines, drawn=drawn))


def encode_view(
    game: LoadedGame, viewer: int, *, deadlines: bool = True, drawn: bool = False
) -> bytes:
    """A game as one viewer sees it, as an encoded View. A past step has no `deadlines`."""
    t, codec = game.table.seen_by(viewer), game.codec
    prompt, board = game.referee.prompt(viewer) if viewer >= 0 else None, view_of(t)
    picture = EncodedPicture(t, board) if drawn else None
    encoded = _bare_view(game, t, deadlines, has_board=board is not None).SerializeToString()
    if board is not None:
        encoded += nested(View.BOARD_FIELD_NUMBER, codec.encode_view(board))
    if prompt is not None:
        hints = Hints(picture, t) if picture else None
        encoded += nested(View.PROMPT_FIELD_NUMBER, encode_prompt(codec, prompt, hints))
    return encoded + nested(View.DRAWING_FIELD_NUMBER, picture.encoded) if picture else encoded


def _bare_view(game: LoadedGame, t: Sight, deadlines: bool, *, has_board: bool) -> View:
    """A view without its board, prompt and drawing."""
    viewer = t.viewer
    view = View(
        table=game.listing,
        step=t.step,
        head=game.index.head(t.step),
        viewer=viewer,
        names=[t.name(seat) for seat in t.seats],
        scores=t.rules.scores(t) if has_board else (),
        round=t.value(ROUND),
        dealings=game.codec.message(deals.dealings(t, viewer)),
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


def encode_update(
    chained: ChainedEvent, t: Sight, is_arbiter: bool = False, drawn: bool = False
) -> bytes:
    """A step as an encoded Update for the viewer of `t`, which gives the names for its story."""
    event, codec = chained.event, Codec.of(t.rules)
    public = event.parts[0]
    own = None if t.viewer == SPECTATOR else event.parts[own_part(t.viewer)]
    own = arbiters_part(event.parts) if is_arbiter else own
    action = public.action if own is None or own.action is None else own.action
    facts, step = facts_of(public, own), event.originator_version
    encoded: bytes = _ShallowUpdate(
        step=step,
        head=chained.link.head,
        time_ms=chained.time_ms,
        by=ACTORS[event.by],
        seat=event.seat,
        action=codec.encoded[action] if action is not None and step else None,
        facts=[codec.encoded[fact] for fact in facts],
        story=[fact.story(t) for fact in facts],
        emphasis=[_emphasis(fact.weight, fact.mark) for fact in facts] if drawn else None,
    ).SerializeToString()
    return encoded


@cache
def _emphasis(weight: int, mark: str) -> bytes:
    return Emphasis(weight=weight, mark=mark).SerializeToString()
