"""Ordered and forced moves verify for every viewer, and false ones do not (D-33, D-34)."""

from random import Random

import pytest

from kifu.checks.steps import FalseStep
from kifu.checks.stream import StreamCheck
from kifu.errors import Tampered
from kifu.v1 import record_pb2
from kifu_catalog import games
from kifu_domain.engine import automatic, order_menu
from kifu_domain.engine.orders import ORDERS, CancelOrder, GiveOrder, QueueMove
from kifu_domain.games.rising_sun import moves as m
from kifu_domain.kit import ALL_SEEING, SPECTATOR, WAITING, By, replace
from kifu_replays.audit import outcomes_of
from kifu_replays.replay import Replay
from kifu_replays.verify import verify
from tests.support.signed import SignedGame

PICK = "pick a mandate"


def started(game="rising-sun", **options):
    return SignedGame(game, ("Ann", "Bo"), options).start()


def give_any_order(game, seat, random):
    """Give one of the orders that the menu lists, perhaps with a condition."""
    sight = game.table.seen_by(seat)
    queued = [c for kind in order_menu.queue_choices(sight, seat).values() for c in kind]
    choices = random.choice([order_menu.standing_choices(sight, seat), queued]) or queued
    action = random.choice(choices).action if choices else None
    if isinstance(action, GiveOrder | QueueMove):
        conditions = random.sample(order_menu.condition_choices(sight, seat), random.randrange(2))
        action = replace(action, conditions=tuple(conditions))
        if all(order.name != getattr(action, "name", None) for order in sight[ORDERS][seat]):
            game.act(seat, action)


@pytest.mark.parametrize("name", ["bluff", "rising-sun", "lacrimosa", "res-arcana", "l5r"])
def test_a_game_with_random_orders_verifies_for_every_viewer(name):
    game, random, moves = started(name, forced_moves="play"), Random(2), []
    t = game.table
    while t[WAITING] and len(moves) < 50:
        seat = random.choice(sorted(t[WAITING]))
        if len(t[ORDERS][seat]) > 12:
            game.act(seat, CancelOrder())
        for _ in range(2):
            give_any_order(game, seat, random)
        move, by = game.referee.automatic_move(seat) or (None, By.SEAT)
        game.act(seat, move or game.bots[seat].choose(game.referee.prompt(seat)), by)
        moves.append(by)
    assert By.ORDER in moves
    assert verify(game.record(secret=game.secret)).ok
    for viewer in (ALL_SEEING, 0, SPECTATOR):
        assert verify(game.record(viewer, secret=b"")).first_bad_step is None


@pytest.fixture
def dishonest(monkeypatch):
    """Takes a step that the referee should refuse, and gives its number."""

    def act(game, seat, move, by):
        with monkeypatch.context() as patched:
            patched.setattr(automatic, "check", lambda *_: None)
            return game.act(seat, move, by)

    return act


def first_false_step_live(game, viewer):
    check = StreamCheck(game.game_id)
    for number, step in enumerate(game.record(viewer).steps):
        try:
            check.add(number, record_pb2.Step.FromString(step))
        except (Tampered, FalseStep):
            return number
    return None


@pytest.mark.parametrize("cancelled", [False, True])
def test_another_move_under_a_queued_moves_name_fails(dishonest, cancelled):
    game = started()
    game.act(0, QueueMove(PICK, m.Pick("war")))
    if cancelled:
        game.act(0, CancelOrder())
    false = dishonest(game, 0, m.Pick("war" if cancelled else "gods"), By.ORDER)
    for record in (game.record(secret=game.secret), game.record(), game.record(0)):
        assert verify(record).first_bad_step == false
    assert first_false_step_live(game, 0) == false


def test_another_move_under_a_standing_orders_name_fails(dishonest):
    game = started()
    game.act(0, GiveOrder(f"default: {PICK}"))
    false = dishonest(game, 0, game.referee.prompt(0).moves[-1], By.ORDER)
    for record in (game.record(secret=game.secret), game.record(0)):
        assert verify(record).first_bad_step == false


@pytest.mark.parametrize(
    ("by", "forced"), [(By.ORDER, "ask"), (By.FORCED, "ask"), (By.FORCED, "play")]
)
def test_even_a_spectator_sees_through_a_move_with_no_order_or_force(dishonest, by, forced):
    game = started(forced_moves=forced)
    false = dishonest(game, 0, m.Pick("buy"), by)
    for viewer in (ALL_SEEING, 0, 1, SPECTATOR):
        assert verify(game.record(viewer)).first_bad_step == false


def test_d_34_a_substitute_inherits_no_order():
    game = started()
    game.act(0, QueueMove(PICK, m.Pick("war")))
    game.take_over(0, "Cy")
    assert game.referee.automatic_move(0) is None
    for viewer in (ALL_SEEING, 0, 1, SPECTATOR):
        assert verify(game.record(viewer)).first_bad_step is None


def test_ordered_moves_are_the_players_own():
    game = started("bluff")
    (name,) = (c.action.name for c in order_menu.standing_choices(game.table.seen_by(0), 0))
    for seat in (0, 1):
        game.act(seat, GiveOrder(name))
    while waiting := sorted(game.table[WAITING]):
        game.act(waiting[0], *game.referee.automatic_move(waiting[0]))
    outcomes = outcomes_of(Replay.open(game.record()))
    assert any(each.won for each in outcomes)
    assert all(each.moves == each.seat_moves > 0 for each in outcomes)
    assert games.find("bluff").orders == {}, "a plug-in needs no code for this"
