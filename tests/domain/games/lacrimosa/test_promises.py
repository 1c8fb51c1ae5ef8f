import pytest

from kifu_domain.games.lacrimosa import facts, promises
from kifu_domain.games.lacrimosa.moves import (
    BuyCard,
    BuyNothing,
    MovePawn,
    PayCost,
    RefreshRow,
    ReturnPawn,
    TakeFromPile,
)
from kifu_domain.kit import Bearing, Fact
from tests.domain.games.lacrimosa.scenarios import LacrimosaScenario

NONE, KEEPS, BREAKS, MISSES = Bearing


def bearings(game, promise):
    """The legal moves that bear on a promise."""
    prompt = game.prompt()
    weighed = {
        m: promise.weigh(prompt.table, prompt.seat, prompt.question, m) for m in prompt.moves
    }
    return {move: bearing for move, bearing in weighed.items() if bearing is not NONE}


def market(coins=20):
    return LacrimosaScenario().stage(coins=coins).offer("Bach").offer("Requiem").offer("The Widow")


def test_a_card_is_not_left_by_one_who_buys_it_or_replaces_its_row():
    promise = promises.LeaveInMarket("Bach")
    assert bearings(market().plan(), promise) == {BuyCard("Bach"): BREAKS}
    assert bearings(market().execute("Change of Fashion"), promise) == {
        RefreshRow("composer"): BREAKS
    }


def test_a_pile_is_not_left_alone_by_one_who_buys_takes_or_replaces():
    promise = promises.LeavePile("work")
    assert bearings(market().plan(), promise) == {BuyCard("Requiem"): BREAKS}
    assert bearings(market().execute("Change of Fashion"), promise) == {RefreshRow("work"): BREAKS}
    taking = market().execute("Commission").play(PayCost("Commission"))
    assert bearings(taking, promise) == {TakeFromPile("work"): BREAKS}


def test_paying_for_a_card_that_leaves_no_way_to_keep_a_promise_breaks_it():
    works, london = promises.LeavePile("work"), promises.KeepOff(8)
    assert bearings(market().execute("Sleepless Night"), works) == {
        PayCost("Sleepless Night"): BREAKS
    }
    assert bearings(market().execute("Commission"), works) == {}
    cornered = market().stage(pawns=[4]).execute("Mail Coach")
    assert bearings(cornered, london) == {PayCost("Mail Coach"): BREAKS}
    assert bearings(market().stage(pawns=[4, 9]).execute("Mail Coach"), london) == {}


def test_a_purchase_is_missed_for_lack_of_coins_but_not_once_the_card_is_gone():
    promise = promises.BuyFromMarket("The Widow")
    assert bearings(market(5).plan(), promise) == {
        BuyNothing(): MISSES,
        BuyCard("The Widow"): KEEPS,
    }
    assert bearings(market(0).plan(), promise) == {BuyNothing(): MISSES}
    assert bearings(market().offer("The Elector").plan(), promise) == {}


def test_keeping_off_a_space_is_about_where_the_pawn_comes_to_rest():
    game = LacrimosaScenario().execute("Move 3")
    assert bearings(game, promises.KeepOff(5)) == {MovePawn(0, 3): BREAKS}
    assert bearings(game, promises.KeepOff(3)) == {}


def test_making_way_takes_a_pawn_that_does_not_come_straight_back():
    game = LacrimosaScenario().stage(pawns=[5]).execute("Move 1")
    assert bearings(game, promises.MakeWay(5)) == {MovePawn(0, 1): MISSES, MovePawn(5, 6): KEEPS}
    game = LacrimosaScenario().stage(pawns=[5], opened=(1, 3, 5)).execute("Talent")
    assert bearings(game, promises.MakeWay(5)) == {
        ReturnPawn(5, 3): MISSES,
        ReturnPawn(5, 1): KEEPS,
    }


def test_a_turn_without_a_move_misses_making_way_unless_the_pawn_is_hemmed_in():
    game = LacrimosaScenario(track="shared").stage(pawns=[5]).plan()
    assert bearings(game, promises.MakeWay(5)) == {BuyNothing(): MISSES}
    assert bearings(game.stage(1, pawns=[6]), promises.MakeWay(5)) == {}


def test_holding_back_is_broken_by_finishing():
    game = LacrimosaScenario().stage(pawns=[12]).execute("Move 1")
    assert bearings(game, promises.HoldBack()) == {MovePawn(12, 13): BREAKS}


@pytest.mark.parametrize(
    ("phrase", "fault"),
    [
        (promises.LeaveInMarket("Haydn"), '"Haydn" is not in the market.'),
        (promises.BuyFromMarket("Bach"), ""),
        (promises.KeepOff(13), "Pawns stand on the spaces 1 to 12, not 13."),
        (promises.MakeWay(-1), "Pawns stand on the spaces 1 to 12, not -1."),
        (promises.MakeWay(2), "Red has no pawn on Munich (2)."),
        (promises.GetsCard("Talent"), 'There is no score card "Talent".'),
    ],
)
def test_a_phrase_that_makes_no_sense_says_why(phrase, fault):
    assert phrase.fault(market().t, 0) == fault


@pytest.mark.parametrize(
    ("outcome", "seat", "kind"),
    [
        (promises.GetsCard("Bach"), 0, facts.ScoreCardGained),
        (promises.FinishesTrack(), 0, facts.PawnFinished),
        (promises.GoesFirst(), 1, facts.FirstPlayerChosen),
    ],
)
def test_an_outcome_happens_once_and_to_one_seat(outcome, seat, kind):
    game = market().stage(pawns=[12]).execute("Move 1").play(MovePawn(12, 13), BuyCard("Bach"))
    game.next_turn().play(BuyCard("Requiem")).finish_round()
    happened = [
        (s, type(f)) for f in game.facts(Fact) for s in (0, 1) if outcome.happened(game.t, s, f)
    ]
    assert happened == [(seat, kind)]


def test_a_promise_calls_a_space_by_its_name():
    t = LacrimosaScenario().t
    assert promises.KeepOff(6).words(t) == "keep off Paris"
    assert promises.MakeWay(8).words(t) == "move off London"
    assert promises.KeepOff(99).words(t) == "keep off space 99"


def test_replacing_a_promised_cards_row_passes_up_buying_it():
    refreshing = market().execute("Change of Fashion")
    assert bearings(refreshing, promises.BuyFromMarket("Bach")) == {RefreshRow("composer"): MISSES}


def test_nobody_promises_to_keep_off_the_space_that_they_stand_on():
    game = market().stage(pawns=[4]).plan()
    assert "move off" in promises.KeepOff(4).fault(game.t, game.asked)
