"""The end of a round, points, and the end of the game."""

from kifu_domain.engine.seating import Resign
from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.goods import Goods
from kifu_domain.games.res_arcana.moves import Channel, Convert, MakeRoom, PickOwn, SetAside
from kifu_domain.games.res_arcana.scores import Per
from kifu_domain.kit import ROUND, WAITING, replace
from tests.domain.games.res_arcana.scene import PACK, RICH, first_turn

SEVEN = ["Mountain", "Spring", "Barrow", "Cave", "Deep Mine", "Master's Seal", "Echo"]
INSTANT = {"finish": "instant"}


def close_race(options=None, seats=2):
    """Everyone is on 9 printed points, and rich."""
    scene = first_turn(seats, options)
    for seat in scene.order:
        scene.arrange(seat, printed=9, stock=RICH)
    return scene


def test_ra_23_the_excess_goes_to_the_reserve_once_all_have_had_a_turn():
    scene = first_turn(3, hand=SEVEN, row=["Echo"])
    scene.arrange(scene.rival, hand=SEVEN[:6]).end_turn().end_turn()
    assert scene.seat().hand_size == 7
    assert set(scene.end_turn().t[WAITING]) == {scene.me, scene.rival}
    scene.refuses(SetAside(()), "RA-23")
    scene.act(scene.me, SetAside(("Cave", "Mountain")))
    scene.act(scene.rival, SetAside(("Spring",)))
    assert (scene.seat().reserve, scene.seat().hand_size) == (("Cave", "Mountain"), 5)
    assert (len(scene.t.value(state.ROW)), scene.t.value(ROUND), scene.asked) == (4, 2, scene.me)


def test_ra_23_an_empty_central_deck_fills_nothing():
    scene = first_turn(row=["Echo"])
    scene.t.fill(state.ART_DECK, None, ["Unicorn"])
    assert scene.next_round().next_round().t.value(state.ROW) == ("Echo", "Unicorn")


def test_ra_24_hands_are_drawn_up_to_five():
    seat = first_turn(hand=SEVEN[:3], deck=["Echo", "Cave", "Master's Seal"]).next_round().seat()
    assert (seat.hand, seat.deck_size) == ((*SEVEN[:3], "Master's Seal", "Cave"), 1)


def test_ra_24_an_empty_deck_is_remade_from_never_played_cards():
    scene = first_turn(deck=["Cave"], reserve=["Spring", "Barrow"], retired=["Master's Seal"])
    seat = scene.next_round().seat()
    assert sorted(seat.hand) == ["Barrow", "Cave", "Spring"]
    assert (seat.reserve, seat.retired) == ((), ("Master's Seal",))


def test_ra_24_without_the_option_nothing_is_drawn_or_remade():
    scene = first_turn(options={"refill_hand": "false"}, deck=["Cave"], reserve=["Spring"])
    assert scene.next_round().seat().hand == ()
    seat = scene.play("Quickening").seat()
    assert (seat.hand, seat.reserve) == (("Cave",), ("Spring",))


def test_ra_25_the_three_kinds_of_points_are_public():
    scene = first_turn(front=["Tool Wall", "Coin Press"], stock=RICH).play("Mourning Bell")
    seen = scene.seat(viewer=scene.rival)
    assert (seen.printed_points, seen.points, seen.end_points) == (1, 3, 2)


def test_ra_26_printed_points_are_kept_and_scored_once():
    scene = first_turn(stock=RICH).play("Master's Seal").next_round()
    scene.play("Apotheosis", PickOwn("Master's Seal")).do(Convert("Apotheosis"))
    assert (scene.front(), scene.seat().points) == ([], 5)
    scene.next_round().play("Echo", PickOwn("Master's Seal"))
    assert (scene.front(), scene.seat().points) == (["Echo", "Master's Seal"], 5 + 1)


def test_ra_26_other_points_leave_with_their_card():
    scene = first_turn(front=["Shell Tortoise"], stock=RICH).play("Great Oak")
    assert (scene.seat().points, scene.seat().end_points) == (1, 2)
    scene.do(Convert("Great Oak"))
    assert (scene.seat().points, scene.seat().end_points) == (0, 2)
    assert scene.do(Convert("Shell Tortoise")).seat().end_points == 0


def test_ra_27_of_those_who_reach_ten_together_the_most_points_win():
    scene = close_race().play("Cave").end_turn().play("Master's Seal").end_turn()
    assert scene.result.winners == (scene.rival,)
    assert (scene.result.reason, scene.result.clause) == ("points", "RA-27")


def test_ra_27_a_tie_goes_to_whoever_got_there_first():
    scene = close_race(seats=3).end_turn().play("Cave").end_turn().play("Cave").end_turn()
    assert scene.result.winners == (scene.rival,)
    assert sorted(scene.result.scores) == [9, 10, 10]


def test_ra_27_a_sixth_card_counts_for_nothing():
    line = ["Border Stones", "Alchemist", "Alchemist", "Coin Press", "Mountain"]
    scene = first_turn(options=INSTANT, front=line, printed=7, stock=RICH)
    scene.play("Spring", MakeRoom("Mountain"))
    assert (scene.seat().points, scene.result) == (9, None)


def test_ra_27_ten_points_stay_reached():
    scene = first_turn(front=["Locked Coffer"], printed=9, stock=Goods(gold=3)).end_turn()
    scene.arrange(front=["Locked Coffer", "Mountain"]).end_turn()
    assert scene.facts(facts.GoalReached) == [facts.GoalReached(scene.me, 10)]
    scene.do(Channel()).next_round()
    assert (scene.result.winners, scene.result.scores[scene.me]) == ((scene.me,), 9)


def test_ra_27_a_seat_that_has_resigned_ends_no_game():
    scene = close_race(seats=3).play("Cave").end_turn()
    scene.act(scene.me, Resign())
    scene.end_turn().end_turn()
    assert (scene.result, scene.t.value(ROUND)) == (None, 2)


def test_ra_28_the_round_is_played_out_and_end_points_are_added():
    scene = close_race().play("Master's Seal").end_turn()
    assert scene.result is None
    scene.play("Shell Tortoise").end_turn()
    assert (scene.result.winners, scene.result.scores[scene.rival]) == ((scene.rival,), 12)


def test_ra_28_end_points_help_only_those_who_reached_ten():
    scene = close_race()
    scene.arrange(scene.rival, front=["Shell Tortoise"]).play("Cave").next_round()
    assert (scene.result.winners, scene.result.scores[scene.rival]) == ((scene.me,), 11)


def test_ra_28_with_instant_the_action_ends_the_game():
    scene = close_race(INSTANT).play("Cave")
    assert scene.result.winners == (scene.me,)
    assert not scene.t[WAITING]


def test_ra_29_after_forty_rounds_the_most_points_win_with_end_points():
    scene = first_turn(printed=3)
    scene.arrange(scene.rival, printed=2, front=["Shell Tortoise"]).pass_until(lambda: False)
    assert (scene.t.value(ROUND), scene.result.winners) == (40, (scene.rival,))
    assert (scene.result.reason, scene.result.clause) == ("round limit", "RA-29")


def test_ra_29_a_tie_is_shared():
    scene = first_turn(3, printed=3)
    scene.arrange(scene.rival, printed=3).pass_until(lambda: False)
    assert set(scene.result.winners) == {scene.me, scene.rival}


def test_ra_25_points_are_counted_when_hands_are_drawn_up():
    reader = replace(PACK.cards[0], name="Reader", decks=(), scores=(Per("hand"),))
    pack = replace(PACK, cards=(*PACK.cards, reader))
    scene = first_turn(options={"pack": pack, **INSTANT}, front=["Reader"], hand=[], printed=5)
    scene.next_round()
    assert (scene.result.winners, scene.t.value(ROUND)) == ((scene.me,), 1)


def test_ra_23_a_hand_of_just_five_sets_nothing_aside():
    scene = first_turn(hand=SEVEN[:5]).end_turn().end_turn()
    assert (scene.t.value(ROUND), scene.seat().hand_size) == (2, 5)


def test_ra_24_with_no_reserve_there_is_no_deck_to_remake():
    scene = first_turn(deck=["Cave"])
    scene.arrange(scene.rival, deck=SEVEN).next_round()
    assert (scene.seat().hand, scene.facts(facts.DeckRemade)) == (("Cave",), [])
