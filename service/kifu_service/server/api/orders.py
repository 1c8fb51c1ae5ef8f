"""ListOrders: what a seat can leave to be played for it, from its own sight."""

from kifu.v1 import orders_pb2
from kifu.v1 import service_pb2 as api
from kifu_domain.engine import order_menu
from kifu_domain.engine.orders import GiveOrder, QueueMove
from kifu_service.server.access import Caller, access_of
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.server.views import orders_in_force


def list_orders(game: LoadedGame, caller: Caller) -> api.ListOrdersResponse:
    seat = access_of(game, caller).viewer
    if seat < 0:
        raise ApiError("FORBIDDEN", "Only a seat gives orders.", "D-34")
    t, codec = game.table.seen_by(seat), game.codec

    def message(choice: order_menu.OrderChoice) -> orders_pb2.OrderChoice:
        return orders_pb2.OrderChoice(
            label=choice.label,
            text=choice.text,
            action=codec.pack(choice.action),
            takes_conditions=isinstance(choice.action, GiveOrder | QueueMove),
        )

    response = api.ListOrdersResponse(
        orders=map(message, order_menu.standing_choices(t, seat)),
        in_force=orders_in_force(game, seat),
    )
    for kind, choices in order_menu.queue_choices(t, seat).items():
        response.queues.add(kind=kind, moves=map(message, choices))
    for condition in order_menu.condition_choices(t, seat):
        # Both actions keep their conditions in the field of this number.
        alone = orders_pb2.GiveOrder(conditions=[codec.message(condition)])
        response.conditions.add(label=condition.text(), encoded=alone.SerializeToString())
    return response
