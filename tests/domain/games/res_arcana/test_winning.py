"""The end of a round, points, and the end of the game."""

from kifu_domain.engine.seating import Resign
from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.content.scores import Per
from kifu_domain.games.res_arcana.moves import Channel, Convert, MakeRoom, PickOwn, SetAside
from kifu_domain.kit import ROUND, WAITING, replace
from tests.domain.games.res_arcana.scenarios import PACK, RICH, first_turn

SEVEN = ["Mountain", "Spring", "Barrow", "Cave", "Deep Mine", "Master's Seal", "Echo"]
INSTANT = {"finish": "instant"}


def all_on_nine(options=None, seats=2):
    """Everyone is on 9 printed points, and rich."""
    game = first_turn(seats, options)
    for seat in game.order:
        game.stage(seat, printed=9, stock=RICH)
    return game


def test_ra_23_the_excess_goes_to_the_reserve_once_all_have_had_a_turn():
    game = first_turn(3, hand=SEVEN, row=["Echo"])
    game.stage(game.rival, hand=SEVEN[:6]).end_turn().end_turn()
    assert game.seat().hand_size == 7
    assert set(game.end_turn().t[WAITING]) == {game.me, game.rival}
    game.refuses(SetAside(()), "RA-23")
    game.act(game.me, SetAside(("Cave", "Mountain")))
    game.act(game.rival, SetAside(("Spring",)))
    assert (game.seat().reserve, game.seat().hand_size) == (("Cave", "Mountain"), 5)
    assert (len(game.t.value(state.ROW)), game.t.value(ROUND), game.asked) == (4, 2, game.me)


def test_ra_23_an_empty_central_deck_fills_nothing():
    game = first_turn(row=["Echo"])
    game.t.fill(state.ART_DECK, None, ["Unicorn"])
    assert game.next_round().next_round().t.value(state.ROW) == ("Echo", "Unicorn")


def test_ra_24_hands_are_drawn_up_to_five():
    seat = first_turn(hand=SEVEN[:3], deck=["Echo", "Cave", "Master's Seal"]).next_round().seat()
    assert (seat.hand, seat.deck_size) == ((*SEVEN[:3], "Master's Seal", "Cave"), 1)


def test_ra_24_an_empty_deck_is_remade_from_never_played_cards():
    game = first_turn(deck=["Cave"], reserve=["Spring", "Barrow"], retired=["Master's Seal"])
    seat = game.next_round().seat()
    assert sorted(seat.hand) == ["Barrow", "Cave", "Spring"]
    assert (seat.reserve, seat.retired) == ((), ("Master's Seal",))


def test_ra_24_without_the_option_nothing_is_drawn_or_remade():
    game = first_turn(options={"refill_hand": "false"}, deck=["Cave"], reserve=["Spring"])
    assert game.next_round().seat().hand == ()
    seat = game.play_card("Quickening").seat()
    assert (seat.hand, seat.reserve) == (("Cave",), ("Spring",))


def test_ra_25_the_three_kinds_of_points_are_public():
    game = first_turn(front=["Tool Wall", "Coin Press"], stock=RICH).play_card("Mourning Bell")
    seen = game.seat(viewer=game.rival)
    assert (seen.printed_points, seen.points, seen.end_points) == (1, 3, 2)


def test_ra_26_printed_points_are_kept_and_scored_once():
    game = first_turn(stock=RICH).play_card("Master's Seal").next_round()
    game.play_card("Apotheosis", PickOwn("Master's Seal")).play(Convert("Apotheosis"))
    assert (game.front(), game.seat().points) == ([], 5)
    game.next_round().play_card("Echo", PickOwn("Master's Seal"))
    assert (game.front(), game.seat().points) == (["Echo", "Master's Seal"], 5 + 1)


def test_ra_26_other_points_leave_with_their_card():
    game = first_turn(front=["Shell Tortoise"], stock=RICH).play_card("Great Oak")
    assert (game.seat().points, game.seat().end_points) == (1, 2)
    game.play(Convert("Great Oak"))
    assert (game.seat().points, game.seat().end_points) == (0, 2)
    assert game.play(Convert("Shell Tortoise")).seat().end_points == 0


def test_ra_27_of_those_who_reach_ten_together_the_most_points_win():
    game = all_on_nine().play_card("Cave").end_turn().play_card("Master's Seal").end_turn()
    assert game.result.winners == (game.rival,)
    assert (game.result.reason, game.result.clause) == ("points", "RA-27")


def test_ra_27_a_tie_goes_to_whoever_got_there_first():
    game = all_on_nine(seats=3).end_turn().play_card("Cave").end_turn().play_card("Cave").end_turn()
    assert game.result.winners == (game.rival,)
    assert sorted(game.result.scores) == [9, 10, 10]


def test_ra_27_a_sixth_card_counts_for_nothing():
    line = ["Border Stones", "Alchemist", "Alchemist", "Coin Press", "Mountain"]
    game = first_turn(options=INSTANT, front=line, printed=7, stock=RICH)
    game.play_card("Spring", MakeRoom("Mountain"))
    assert (game.seat().points, game.result) == (9, None)


def test_ra_27_ten_points_stay_reached():
    game = first_turn(front=["Locked Coffer"], printed=9, stock=Goods(gold=3)).end_turn()
    game.stage(front=["Locked Coffer", "Mountain"]).end_turn()
    assert game.facts(facts.GoalReached) == [facts.GoalReached(game.me, 10)]
    game.play(Channel()).next_round()
    assert (game.result.winners, game.result.scores[game.me]) == ((game.me,), 9)


def test_ra_27_a_seat_that_has_resigned_ends_no_game():
    game = all_on_nine(seats=3).play_card("Cave").end_turn()
    game.act(game.me, Resign())
    game.end_turn().end_turn()
    assert (game.result, game.t.value(ROUND)) == (None, 2)


def test_ra_28_the_round_is_played_out_and_end_points_are_added():
    game = all_on_nine().play_card("Master's Seal").end_turn()
    assert game.result is None
    game.play_card("Shell Tortoise").end_turn()
    assert (game.result.winners, game.result.scores[game.rival]) == ((game.rival,), 12)


def test_ra_28_end_points_help_only_those_who_reached_ten():
    game = all_on_nine()
    game.stage(game.rival, front=["Shell Tortoise"]).play_card("Cave").next_round()
    assert (game.result.winners, game.result.scores[game.rival]) == ((game.me,), 11)


def test_ra_28_with_instant_the_action_ends_the_game():
    game = all_on_nine(INSTANT).play_card("Cave")
    assert game.result.winners == (game.me,)
    assert not game.t[WAITING]


def test_ra_29_after_forty_rounds_the_most_points_win_with_end_points():
    game = first_turn(printed=3)
    game.stage(game.rival, printed=2, front=["Shell Tortoise"]).play_defaults(lambda: False)
    assert (game.t.value(ROUND), game.result.winners) == (40, (game.rival,))
    assert (game.result.reason, game.result.clause) == ("round limit", "RA-29")


def test_ra_29_a_tie_is_shared():
    game = first_turn(3, printed=3)
    game.stage(game.rival, printed=3).play_defaults(lambda: False)
    assert set(game.result.winners) == {game.me, game.rival}


def test_ra_25_points_are_counted_when_hands_are_drawn_up():
    reader = replace(PACK.cards[0], name="Reader", decks=(), scores=(Per("hand"),))
    pack = replace(PACK, cards=(*PACK.cards, reader))
    game = first_turn(options={"pack": pack, **INSTANT}, front=["Reader"], hand=[], printed=5)
    game.next_round()
    assert (game.result.winners, game.t.value(ROUND)) == ((game.me,), 1)


def test_ra_23_a_hand_of_just_five_sets_nothing_aside():
    game = first_turn(hand=SEVEN[:5]).end_turn().end_turn()
    assert (game.t.value(ROUND), game.seat().hand_size) == (2, 5)


def test_ra_24_with_no_reserve_there_is_no_deck_to_remake():
    game = first_turn(deck=["Cave"])
    game.stage(game.rival, deck=SEVEN).next_round()
    assert (game.seat().hand, game.facts(facts.DeckRemade)) == (("Cave",), [])
