import pytest

from kifu_domain.engine.seating import Resign
from kifu_domain.games.lacrimosa import facts, state
from kifu_domain.games.lacrimosa.moves import BuyCard, PayCost
from kifu_domain.games.lacrimosa.play.scoring import breakdown
from kifu_domain.kit import RESULT, ROUND, By
from tests.domain.games.lacrimosa.scenarios import LacrimosaScenario

COMPOSERS = ["Mozart", "Salieri", "Martines", "Telemann", "Buxtehude", "Vivaldi"]


def bonuses(*held):
    return breakdown(LacrimosaScenario().stage(held=held).t, 0).bonuses


def ending(game):
    result = game.finish_game().t.value(RESULT)
    return result.winners, result.reason


def test_la_22_the_score_is_cards_coins_and_track():
    game = LacrimosaScenario().stage(coins=7, held=["Bach", "Requiem"])
    game.t.fill(state.FINISHERS, None, [0, 1, 0])
    assert game.finish_game().t.value(RESULT).scores == (7 + 2 + 7 + 32, 16)
    assert game.facts(facts.Scored)[0] == facts.Scored(0, printed=7, bonuses=2, coins=7, track=32)


def test_la_23_fixed_points():
    assert LacrimosaScenario().stage(held=["Double Concerto", "Mozart"]).score() == 16


def test_la_23_requiem_gives_eight_for_every_three_different_composers():
    assert [bonuses("Requiem", *COMPOSERS[:n]) for n in range(7)] == [0, 0, 0, 8, 8, 8, 16]
    assert bonuses("Requiem", "Mozart", "Town Organist", "Town Organist") == 0


def test_la_23_a_suite_needs_one_of_each():
    assert bonuses("Scarlatti", "Mozart", "Salieri") == 0
    assert bonuses("Scarlatti", "Mozart", "Salieri", "Telemann") == 6
    assert bonuses("Scarlatti", *COMPOSERS) == 12


def test_la_23_spending_counts_costs_and_prices_but_not_levies():
    game = LacrimosaScenario().stage(coins=8).offer("Grand Opera")
    game.plan(["Subscription Concert", "Subscription Concert"], ["Intrigue"])
    game.play(PayCost("Subscription Concert"), BuyCard("Grand Opera")).next_turn()
    assert (game.coins(), game.t[state.SPENT][0], breakdown(game.t, 0).bonuses) == (4, 10, 2)
    assert breakdown(game.play(PayCost("Subscription Concert")).t, 0).bonuses == 3


@pytest.mark.parametrize(
    ("patron", "composers", "points"),
    [
        ("The Hermit Count", 0, 7),
        ("The Grey Messenger", 0, 5),
        ("The Widow", 1, 5),
        ("The Postmaster", 1, 4),
        ("The Archbishop", 2, 6),
        ("The Banker", 2, 4),
        ("The Bookseller", 2, 6),
        ("The Countess", 3, 7),
        ("The Lodge Master", 3, 6),
        ("The Ambassador", 3, 6),
        ("The Elector", 4, 9),
        ("The Empress", 5, 12),
    ],
)
def test_la_24_a_patron_pays_for_exactly_its_number_of_composers(patron, composers, points):
    paid = {n: bonus for n in range(7) if (bonus := bonuses(patron, *COMPOSERS[:n]))}
    assert paid == {composers: points}


def test_la_24_twin_composers_both_count():
    assert bonuses("The Archbishop", "Town Organist", "Town Organist") == 6


def test_la_25_most_points_win():
    game = LacrimosaScenario().stage(coins=17)
    game.t.fill(state.FINISHERS, None, [1])
    assert ending(game) == ((0,), "points")


def test_la_25_a_tie_goes_to_the_first_of_the_tied_to_finish():
    game = LacrimosaScenario(4).stage(0, coins=32, pawns=[12]).stage(2, coins=16)
    game.t.fill(state.FINISHERS, None, [3, 2, 1, 1])
    assert ending(game) == ((2,), "first to finish")


def test_la_25_then_to_the_furthest_pawn():
    game = LacrimosaScenario().stage(0, pawns=[4, 5]).stage(1, pawns=[6])
    assert ending(game) == ((1,), "furthest pawn")


def test_la_25_and_then_it_is_shared():
    game = LacrimosaScenario(3).stage(0, pawns=[2, 5]).stage(2, pawns=[5])
    assert ending(game) == ((0, 2), "points")


def test_la_25_a_seat_that_resigned_cannot_win():
    game = LacrimosaScenario(version=1).stage(1, coins=50).plan()  # which resigning does not end
    game.play_defaults(lambda: game.t.value(state.TURN) == (3, 0))
    game.act(1, Resign())
    game.t.put(ROUND, state.ROUNDS)
    game.play(game.moves()[0]).act(1, game.moves()[0], by=By.RESIGNED)
    assert game.t.value(RESULT).winners == (0,)
