"""Games that are played beforehand, so that the driver has nothing to decide."""

from typing import NamedTuple

from google.protobuf.any_pb2 import Any

from kifu.v1.record_pb2 import Command
from kifu.v1.service_pb2 import CreateTableRequest, PlayRequest
from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.engine.seating import Join
from kifu_domain.kit import Rules
from kifu_replays.codec import Codec
from kifu_sim.playout import Playout


class ScriptedMove(NamedTuple):
    """A move, the step that it is to become, and the step that asked for it."""

    step: int
    asked: int
    seat: int
    request: bytes  # an encoded PlayRequest


class Script(NamedTuple):
    """A whole game. Its fixed seed makes the server deal the cards that it was played with."""

    table: CreateTableRequest
    joins: list[Join]
    moves: list[ScriptedMove]


def prepare(rules: Rules, moves: int) -> list[Script]:
    """Different games between random players, with at least so many moves in all."""
    scripts: list[Script] = []
    while moves > 0:
        scripts.append(_script(rules, len(scripts)))
        moves -= len(scripts[-1].moves)
    return scripts


def _script(rules: Rules, seed: int) -> Script:
    seats = rules.usual_seats
    bots = [load_bot("random", rules, seed * seats + seat) for seat in range(seats)]
    play, encoded = Playout(rules, games.content_of(rules), bots, seed), Codec.of(rules).encoded
    moves = []
    for step in play.steps():
        command = Command(
            action=Any.FromString(encoded[step.action]),
            prompt_id=step.prompt_id,
            idempotency_key=f"move-{step.number:07}",
        )
        request = PlayRequest(command=command).SerializeToString()
        moves.append(ScriptedMove(step.number, step.prompt_id, step.seat, request))
    joins = [step.action for step in play.opening if isinstance(step.action, Join)]
    return Script(CreateTableRequest(game=rules.name, seats=seats, seed=seed), joins, moves)
