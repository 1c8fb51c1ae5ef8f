"""Forced moves, standing orders and queued moves (D-33, D-34)."""

import pytest

from kifu_domain.engine import automatic, order_menu
from kifu_domain.engine.orders import (
    MAX_ORDERS,
    ORDERS,
    CancelOrder,
    GiveOrder,
    OrderCondition,
    QueueMove,
)
from kifu_domain.engine.seating import HandToBot
from kifu_domain.games.rising_sun import moves as m
from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.play.combat import WhichBushido
from kifu_domain.kit import SPECTATOR, By
from kifu_domain.kit.secrecy import seen_step
from kifu_sim.testing import Scenario

PICK, JOIN, STANCE = "pick a mandate", "join or stay out", "choose a stance"


def table(**options):
    return Scenario("rising-sun", seats=2, **options)


def to_a_battle(s):
    """Play on until a seat is asked to join a battle, and give that seat."""
    s.act(0, m.Pick("war"))
    s.act(1, m.Pick("buy"))
    return s.play_defaults(JOIN).asked


def due(s, seat):
    s.referee.forget_prompts()
    return s.referee.automatic_move(seat)


def test_d_34_a_queued_move_waits_for_its_condition_and_is_played_once():
    s = table()
    s.act(0, QueueMove(PICK, m.Pick("gods"), (OrderCondition("it is round 2"),)))
    assert due(s, 0) is None
    assert s.refused(m.Pick("gods"), 0, By.ORDER).clause == "D-34"
    s.end_round()
    assert due(s, 0) == (m.Pick("gods"), By.ORDER)
    assert s.refused(m.Pick("war"), 0, By.ORDER).clause == "D-34"
    s.act(0, m.Pick("gods"), by=By.ORDER)
    assert not s[ORDERS]


def test_d_34_a_standing_order_stays_yields_to_a_queued_move_and_can_be_cancelled():
    s = table()
    standing = s.act(0, GiveOrder(f"default: {PICK}")).number
    queued = s.act(0, QueueMove(PICK, m.Pick("war"))).number
    assert due(s, 0) == (m.Pick("war"), By.ORDER)
    s.act(0, CancelOrder(queued))
    s.act(0, s.moves(0)[0], by=By.ORDER)
    assert [order.id for order in s[ORDERS][0]] == [standing]
    assert "no order" in s.refused(CancelOrder(standing), 1).message


def test_d_34_only_its_seat_sees_an_order():
    s = table()
    steps = [s.act(0, QueueMove(PICK, m.Pick("war"))), s.act(0, GiveOrder("defend"))]
    for viewer in (1, SPECTATOR):
        seen = [seen_step(step, viewer) for step in steps]
        assert not any(each.action or each.facts or each.changes for each in seen)
        assert not s.t.seen_by(viewer)[ORDERS]


def test_d_34_an_order_that_would_break_a_promise_stops_and_asks():
    s = table()
    seat = to_a_battle(s)
    s.act(seat, m.JoinBattle())
    s.act(seat, QueueMove(STANCE, m.Fight()), QueueMove(PICK, m.Pick("war")))
    assert due(s, seat) == (m.Fight(), By.ORDER)
    s.deal(1 - seat, f"{s.t.name(seat)} withdraws")
    assert due(s, seat) is None
    assert "breaks your promise" in automatic.answer_of(s.t, s.prompt(seat)).stopped
    assert s.refused(m.Fight(), seat, By.ORDER).clause == "D-34"
    s.act(seat, m.Withdraw())
    assert not s[ORDERS], "the rest of a plan that failed is dropped"


@pytest.mark.parametrize(("coins", "pays"), [(9, True), (2, False), (0, False)])
def test_d_34_debts_are_paid_by_order_only_in_full(coins, pays):
    s = table()
    s.deal(0, f"I pay {s.t.name(1)} 3 if {s.t.name(1)} picks buy")
    s.act(0, GiveOrder("pay debts"))
    s.play_defaults("settle its debts").arrange(state.COINS, {0: coins})
    assert (due(s, 0) and type(due(s, 0)[0]).__name__) == ("PayWhatIsDue" if pays else None)


def test_d_34_an_illegal_move_stops_and_asks_and_a_bot_follows_no_order():
    s = table()
    seat = to_a_battle(s)
    s.act(seat, QueueMove(JOIN, m.JoinBattle()), HandToBot(seat, "random"))
    assert due(s, seat) is None
    s.act(seat, HandToBot(seat))
    assert due(s, seat) == (m.JoinBattle(), By.ORDER)
    s.arrange(state.COINS, {seat: 0})
    assert due(s, seat) is None


def test_d_34_an_order_ends_once_its_round_has_passed():
    s = table()
    s.act(0, QueueMove(STANCE, m.Fight(), (OrderCondition("it is round 1"),)))
    s.end_round().act(0, m.Pick("buy"))
    assert not s[ORDERS]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (GiveOrder("defnd"), "defend"),
        (GiveOrder("defend", (OrderCondition("I hold a bushido 5"),)), "no public condition"),
        (GiveOrder("defend", (OrderCondition("I defend"),) * 9), "at most 8"),
        (QueueMove("dance", m.Fight()), "no kind of prompt"),
        (QueueMove(PICK, m.Fight()), "is Pick"),
        (QueueMove(PICK, None), "is Pick"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(action, cause):
    assert cause in table().refused(action, 0).message


def test_orders_are_limited_and_version_1_has_none():
    s = table()
    s.act(0, *[QueueMove(STANCE, m.Fight())] * MAX_ORDERS)
    assert "at most 60" in s.refused(GiveOrder("defend"), 0).message
    old = Scenario("rising-sun", seats=2, version=1)
    assert "older rules" in old.refused(GiveOrder("defend"), 0).message
    assert not order_menu.queue_choices(old.t.seen_by(0), 0)
    assert "forced_moves" not in dict(old.t.setup.options)


@pytest.mark.parametrize("option", ["ask", "play"])
def test_d_33_a_move_that_is_forced_in_public_plays_itself_by_the_option(option):
    s = table(forced_moves=option)
    seat = to_a_battle(s)
    assert s.refused(m.StayOut(), seat, By.FORCED).clause == "D-33"
    s.arrange(state.COINS, {seat: 0})
    assert due(s, seat) == ((m.StayOut(), By.FORCED) if option == "play" else None)


@pytest.mark.parametrize(("hand", "is_forced"), [((3, 3), False), ((3,), True)])
def test_d_33_a_move_that_only_a_hidden_hand_forces_is_asked(hand, is_forced):
    s = table(forced_moves="play")
    s.act(to_a_battle(s), m.JoinBattle())
    s.arrange(state.BUSHIDO, {0: hand})
    s.act(0, m.Fight())
    s.act(1, m.Fight())
    assert s.kind(0) == WhichBushido.kind and s.moves(0) == [m.Commit(3)]
    assert bool(due(s, 0)) == is_forced
