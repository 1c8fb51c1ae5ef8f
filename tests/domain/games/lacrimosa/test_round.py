from collections import Counter

import pytest

from kifu_domain.games.lacrimosa import RULES, facts, state
from kifu_domain.games.lacrimosa.moves import BuyCard, BuyNothing, DeclineCost, PayCost, Plan
from kifu_domain.games.lacrimosa.play.hand import WhatToPlan
from kifu_domain.kit import SPECTATOR, WAITING, Fact, Refusal
from kifu_sim.testing import Scenario
from tests.domain.games.lacrimosa.scenarios import IDLE, PACK, LacrimosaScenario


def test_la_1_sixty_actions_and_forty_score_cards_with_three_of_each_pile_on_sale():
    t = Scenario(RULES, 4).t
    assert len(t.items_in(state.DECK, state.HAND)) == 60
    assert len(t.items_in(state.MARKET, *state.STACKS.values())) == 40
    for pile, stack in state.STACKS.items():
        assert len(t[state.MARKET][pile]) == 3
        cards = t[state.MARKET][pile] + t.value(stack)
        assert {t.content.score_cards[name].pile for name in cards} == {pile}
        assert t.seen_by(0).value(stack) == ()


def test_la_2_five_pawns_on_the_start_and_five_secret_action_cards():
    t = Scenario(RULES, 3).t
    for seat in t.seats:
        boards = RULES.view(t.seen_by(seat)).players
        assert [board.pawns for board in boards] == [(0,) * 5] * 3
        assert [board.hand_size for board in boards] == [5] * 3
        assert [board.seat for board in boards if board.hand] == [seat]
        assert set(boards[seat].hand) <= {card.name for card in PACK.actions}


def test_la_3_nobody_starts_with_coins_and_a_lot_picks_the_first_player():
    views = [RULES.view(Scenario(RULES, 4, seed=seed).t) for seed in range(20)]
    assert {board.coins for view in views for board in view.players} == {0}
    assert {view.first for view in views} == {0, 1, 2, 3}


def test_la_3_coins_and_score_cards_are_public():
    game = LacrimosaScenario().stage(1, coins=1000, held=["Bach"])
    board = RULES.view(game.t.seen_by(SPECTATOR)).players[1]
    assert (board.coins, [card.name for card in board.score_cards]) == (1000, ["Bach"])


def test_la_4_four_rounds_of_planning_execution_and_clean_up():
    game = LacrimosaScenario().play_defaults(lambda: False)
    kinds = (facts.RoundBegan, facts.PlanLaid, facts.CardShown, facts.FirstPlayerChosen)
    began, laid, shown, chosen = kinds
    one_round = [laid] * 2 + [shown] * 6
    assert [type(fact) for fact in game.facts(kinds)] == [*one_round, chosen, began] * 3 + one_round
    assert RULES.view(game.t).stage == "over"


def test_la_5_all_lay_exactly_three_cards_at_once():
    game = LacrimosaScenario(3).stage(hand=["Move 1", "Move 2", "Move 2", "Encore", "Parody"])
    assert set(game.t[WAITING]) == {0, 1, 2}
    game.refuses(Plan(("Move 1", "Move 2")), "LA-5", "Lay 3 cards, not 2")
    game.refuses(Plan(("Move 1", "Move 2", "Move 2", "Encore")), "LA-5", "not 4")
    game.refuses(Plan(("Move 1", "Move 1", "Move 2")), "LA-5", 'only 1 of "Move 1"')
    game.refuses(Plan(("Move 1", "Talent", "Move 2")), "LA-5", 'no "Talent"')
    game.play(Plan(("Parody", "Move 2", "Move 1")))
    mine, theirs = (RULES.view(game.t.seen_by(seat)).players[0] for seat in (0, 1))
    assert (mine.plan, mine.hand) == (("Parody", "Move 2", "Move 1"), ("Move 2", "Encore"))
    assert (theirs.plan, theirs.plan_size) == ((), 3)


def test_la_5_a_plan_is_final():
    game = LacrimosaScenario().stage(hand=["Move 1"] * 5).play(Plan(("Move 1",) * 3))
    with pytest.raises(Refusal, match="not being asked"):
        game.act(0, Plan(("Move 1",) * 2))


def test_la_5_a_short_hand_is_laid_whole():
    game = LacrimosaScenario().stage(hand=["Encore", "Music Lessons"]).stage(1, hand=[IDLE] * 5)
    game.refuses(Plan(("Encore",)), "LA-5", "Lay 2 cards")
    game.play(Plan(("Music Lessons", "Encore"))).finish_round()
    assert Counter(fact.seat for fact in game.facts(facts.CardShown)) == {0: 2, 1: 3}


def test_la_6_cards_are_shown_one_at_a_time_by_priority_from_the_first_player():
    game = LacrimosaScenario(3)
    game.t.put(state.FIRST, 2)
    game.plan(["Music Lessons"], ["Move 1"], [IDLE, "Haggling"])
    boards = RULES.view(game.t.seen_by(SPECTATOR)).players
    assert [(board.executed, board.plan) for board in boards] == [((), ()), ((), ()), ((IDLE,), ())]
    shown = game.finish_round().facts(facts.CardShown)
    assert [(fact.priority, fact.seat) for fact in shown] == [
        (priority, seat) for priority in (1, 2, 3) for seat in (2, 0, 1)
    ]
    assert [fact.card for fact in shown[:4]] == [IDLE, "Music Lessons", "Move 1", "Haggling"]


def test_la_7_a_cost_is_paid_or_declined():
    paid = LacrimosaScenario().stage(coins=2).execute("Subscription Concert")
    assert paid.moves()[0] == DeclineCost("Subscription Concert")
    paid.refuses(PayCost("Commission"), "LA-7", "being executed is Subscription Concert")
    assert paid.play(PayCost("Subscription Concert")).coins() == 8
    declined = LacrimosaScenario().stage(coins=2).execute("Subscription Concert")
    assert declined.play(DeclineCost("Subscription Concert")).coins() == 2
    assert declined.at_market


def test_la_7_a_cost_cannot_be_paid_on_credit():
    game = LacrimosaScenario().stage(coins=1).execute("Subscription Concert")
    game.refuses(PayCost("Subscription Concert"), "LA-7", "costs 2 coins, and you have 1")


def test_la_7_a_card_that_cannot_be_carried_out_does_nothing_and_costs_nothing():
    game = LacrimosaScenario().stage(coins=5)
    game.t.fill(state.STACKS["work"], None, ())
    game.execute("Sleepless Night")
    assert game.facts(facts.CardLapsed) == [facts.CardLapsed(0, "Sleepless Night")]
    assert (game.coins(), game.held(), game.at_market) == (5, [], True)


def test_la_7_the_part_of_a_card_that_can_happen_does():
    game = LacrimosaScenario().execute("Intrigue")
    assert game.coins() == 3
    assert game.facts(facts.EffectLapsed)[0].effect == "make each rival lose up to 2 coins"


def test_la_8_one_purchase_a_turn_at_the_printed_price_and_the_gap_is_filled():
    game = LacrimosaScenario().stage(coins=15)
    game.t.fill(state.MARKET, "composer", ["Bach", "Haydn", "Gluck"])
    game.execute("Music Lessons").play(BuyCard("Haydn"))
    assert (game.coins(), game.held()) == (14, ["Haydn"])
    assert game.t[state.MARKET]["composer"] == ("Bach", "Gluck", "Town Organist")
    assert game.asked == 1
    assert game.play(BuyNothing(), BuyCard("Bach")).held() == ["Haydn", "Bach"]


def test_la_8_only_an_affordable_market_card_is_bought():
    game = LacrimosaScenario().offer("Bach").execute("Music Lessons")
    game.refuses(BuyCard("Bach"), "LA-8", "costs you 6 coins, and you have 5")
    game.refuses(BuyCard("Haydn"), "LA-8", "not in the market")


def test_la_8_a_gap_stays_once_its_pile_is_empty():
    game = LacrimosaScenario().offer("Gluck")
    game.t.fill(state.STACKS["composer"], None, ())
    assert game.execute("Music Lessons").play(BuyCard("Gluck")).t[state.MARKET]["composer"] == ()


def test_la_9_executed_cards_are_discarded_and_hands_drawn_up_to_five():
    game = LacrimosaScenario().execute("Music Lessons", "Encore")
    assert game.t[state.DISCARDS][0] == ()
    top = game.t.value(state.DECK)[:-4:-1]
    game.finish_round()
    assert game.t[state.DISCARDS][0] == ("Music Lessons", "Encore", IDLE)
    assert game.t[state.HAND][0] == ("Move 1", "Move 3", *top)
    assert (game.t[state.EXECUTED][0], game.prompt().question) == ((), WhatToPlan())


def test_la_9_an_empty_deck_is_remade_from_all_discards():
    game = LacrimosaScenario()
    game.t.fill(state.DECK, None, ["Parody"])
    game.plan(["Music Lessons"], ["Intrigue"]).finish_round()
    assert game.facts(facts.DeckRemade) == [facts.DeckRemade(6)]
    assert game.t.items_in(state.DISCARDS) == []
    assert [game.t.size(state.HAND, seat) for seat in (0, 1)] == [5, 5]
    assert {"Parody", "Music Lessons", "Intrigue"} <= {*game.t.items_in(state.HAND, state.DECK)}


def test_la_9_a_full_hand_takes_nothing_back():
    game = LacrimosaScenario().stage(discards=["Move 2"]).execute(IDLE, "Inspiration")
    game.stage(hand=["Move 1"] * 5).next_turn()
    assert facts.CardLapsed(0, "Inspiration") in game.facts(Fact)
    assert game.t.size(state.HAND, 0) == 5


def buy_in_turn(game, *cards):
    for card in cards:
        game.stage(game.asked, coins=10)
        game.offer(card).play(BuyCard(card)) if card else game.play(BuyNothing())
    return game.finish_round().t.value(state.FIRST)


def test_la_10_the_fewest_printed_points_of_the_round_go_first():
    game = LacrimosaScenario(3).stage(1, held=["Double Concerto"], spent=80).plan()
    assert buy_in_turn(game, "Bach", "Grand Opera", "The Widow") == 1
    assert game.facts(facts.FirstPlayerChosen)[0].gained == (4, 1, 3)
    assert buy_in_turn(game.plan(), "The Countess", None, "Grand Opera") == 2


def test_la_10_on_a_tie_the_first_player_stays_though_not_among_the_tied():
    assert buy_in_turn(LacrimosaScenario(3).plan(), "Double Concerto", "Bach", "Haydn") == 0


def test_la_8_a_label_gives_the_buyer_the_price_that_it_pays():
    game = LacrimosaScenario().offer("Mozart").execute("Good Name", "Haggling")
    assert BuyCard("Mozart").label(game.prompt().table) == "Buy Mozart for 7 coins"
    assert BuyCard("Mozart").label(game.next_turn().prompt().table) == "Buy Mozart for 2 coins"
    assert BuyCard("Mozart").label(game.t.seen_by(SPECTATOR)) == "Buy Mozart"


def test_la_9_the_first_player_draws_first():
    game = LacrimosaScenario(3)
    game.t.put(state.FIRST, 1)
    game.plan().finish_round()
    assert [fact.seat for fact in game.facts(facts.CardsDrawn)] == [1, 2, 0]


def test_la_10_what_was_gained_in_an_earlier_round_does_not_count():
    game = LacrimosaScenario().stage(coins=9).offer("Double Concerto").plan()
    game.play(BuyCard("Double Concerto")).finish_round()
    game.stage(1, coins=3).offer("Town Organist").plan()
    game.play(BuyCard("Town Organist")).finish_round()
    chosen = [(fact.seat, fact.gained) for fact in game.facts(facts.FirstPlayerChosen)]
    assert chosen == [(1, (11, 0)), (0, (0, 4))]


def test_la_5_each_round_opens_with_planning_and_nobody_active():
    view = RULES.view(LacrimosaScenario().plan().finish_round().t)
    assert (view.round, view.stage, view.active) == (2, "planning", None)


def test_the_opening_turn_is_counted_from_the_seat_that_the_lot_chose():
    tables = [Scenario(RULES, 4, seed=seed).t for seed in range(8)]
    places = {RULES.traits(t, t.value(state.FIRST))["opening turn"] for t in tables}
    assert len(places) == 1 < len({t.value(state.FIRST) for t in tables})
