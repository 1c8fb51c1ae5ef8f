from kifu_domain.games.lacrimosa import RULES, facts, state
from kifu_domain.games.lacrimosa.moves import MovePawn, ReturnPawn, TakeFromPile
from tests.domain.games.lacrimosa.scenarios import LacrimosaScenario


def test_la_11_one_pawn_goes_forward_by_exactly_the_number():
    game = LacrimosaScenario().stage(pawns=[5]).execute("Move 3")
    assert game.moves() == [MovePawn(0, 3), MovePawn(5, 8)]
    game.refuses(MovePawn(5, 7), "LA-11", "exactly 3 spaces")
    game.refuses(MovePawn(5, 2), "LA-11", "exactly 3 spaces")
    game.refuses(MovePawn(6, 9), "LA-11", r"no pawn on Paris \(6\)")
    assert game.play(MovePawn(5, 8)).pawns() == [8]


def test_la_11_a_pawn_does_not_overshoot_the_end():
    LacrimosaScenario().stage(pawns=[12]).execute("Move 2").refuses(
        MovePawn(12, 14), "LA-11", "overshoot"
    )


def test_la_11_the_track_can_be_finished_with_common_cards_in_two_rounds():
    game = LacrimosaScenario().execute("Move 3", "Move 2", "Move 2").play(MovePawn(0, 3))
    game.next_turn().play(MovePawn(5, 7)).next_turn().play(MovePawn(8, 10)).finish_round()
    assert game.execute("Move 1").t.value(state.FIRST) == 0
    assert game.play(MovePawn(12, 13)).t.value(state.FINISHERS) == (0,)


def test_la_12_a_pawn_neither_passes_nor_stops_on_its_owners_pawn():
    for blocker in (1, 2):
        game = LacrimosaScenario().stage(pawns=[blocker]).execute("Move 2")
        game.refuses(MovePawn(0, 2), "LA-12", rf"\({blocker}\) is in the way")
        assert game.moves() == [MovePawn(blocker, blocker + 2)]


def test_la_12_a_move_lapses_when_every_pawn_is_blocked():
    game = LacrimosaScenario(track="shared").stage(1, pawns=[1]).execute("Move 2")
    assert (game.facts(facts.CardLapsed)[0].card, game.pawns()) == ("Move 2", [])


def test_la_13_a_rival_blocks_only_on_the_shared_track():
    def game(**options):
        return LacrimosaScenario(**options).stage(pawns=[4]).stage(1, pawns=[5]).execute("Move 1")

    assert game().play(MovePawn(4, 5)).pawns() == [5]
    game(track="shared").refuses(MovePawn(4, 5), "LA-12", "Brussels")
    assert RULES.view(game(track="shared").t).shared_track


def test_la_14_a_space_pays_the_pawn_that_stops_and_not_one_that_passes():
    assert LacrimosaScenario().execute("Move 2").play(MovePawn(0, 2)).coins() == 2
    game = (
        LacrimosaScenario()
        .stage(pawns=[4])
        .execute("Move 2")
        .play(MovePawn(4, 6), TakeFromPile("work"))
    )
    assert (game.held(), game.coins()) == (["Double Concerto"], 0)


def test_la_15_the_same_pawn_makes_the_extra_move_and_its_space_pays():
    game = LacrimosaScenario().stage(pawns=[8]).execute("Move 3").play(MovePawn(0, 3))
    assert (game.pawns(), game.coins(), game.at_market) == ([5, 8], 1, True)
    assert game.t[state.OPENED][0] == (3, 5)


def test_la_15_a_blocked_extra_move_is_lost():
    game = LacrimosaScenario().stage(pawns=[4]).execute("Move 3").play(MovePawn(0, 3))
    assert (game.pawns(), game.coins()) == ([3, 4], 0)
    assert game.facts(facts.ExtraMoveLost) == [facts.ExtraMoveLost(0, 3)]


def test_la_16_each_pawn_that_reaches_the_end_leaves_and_scores():
    game = (
        LacrimosaScenario().stage(pawns=[11, 12]).execute("Move 1", "Move 2").play(MovePawn(12, 13))
    )
    assert (game.t[state.PAWNS][0], game.score()) == ((0, 0, 0, 11), 16)
    game.next_turn().play(MovePawn(11, 13))
    assert (game.t[state.PAWNS][0], game.score()) == ((0, 0, 0), 32)


def test_la_21_talent_returns_a_pawn_to_a_free_opened_space_which_pays_again():
    game = LacrimosaScenario().stage(pawns=[4, 8], opened=(1, 4, 8, 9)).stage(1, opened=(2,))
    game.execute("Talent")
    assert game.moves() == [ReturnPawn(4, 1), ReturnPawn(8, 1)]
    game.refuses(ReturnPawn(8, 9), "LA-21", "between it and the start")
    game.refuses(ReturnPawn(8, 0), "LA-21", "between it and the start")
    game.refuses(ReturnPawn(8, 2), "LA-21", "None of your pawns has stopped on Munich")
    game.refuses(ReturnPawn(8, 4), "LA-21", "There is a pawn on Mannheim")
    game.refuses(ReturnPawn(5, 1), "LA-21", "no pawn on Brussels")
    game.play(ReturnPawn(8, 1))
    assert (game.pawns(), game.coins()) == ([1, 4], 3)


def test_la_21_an_extra_move_can_bring_the_pawn_back_to_where_it_was():
    game = (
        LacrimosaScenario().stage(pawns=[8], opened=(7, 8)).execute("Talent").play(ReturnPawn(8, 7))
    )
    assert (game.pawns(), game.coins()) == ([8], 2)


def test_la_21_a_rivals_pawn_fills_a_space_of_the_shared_track():
    game = LacrimosaScenario(track="shared").stage(pawns=[4], opened=(1, 2, 4)).stage(1, pawns=[2])
    assert game.execute("Talent").moves() == [ReturnPawn(4, 1)]
