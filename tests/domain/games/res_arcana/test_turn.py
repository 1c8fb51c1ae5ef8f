import pytest

from kifu_domain.games.res_arcana import RULES, facts, state
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.moves import (
    Activate,
    Buy,
    Channel,
    Convert,
    EndTurn,
    MakeRoom,
    PickFromRow,
    PickGoods,
    PickOwn,
    Play,
    UseMage,
)
from tests.domain.games.res_arcana.scenarios import RICH, first_turn

FULL = ["Mountain", "Spring", "Barrow", "Cave", "Deep Mine"]
UNLIMITED = {"activation": "unlimited"}


def test_ra_7_each_turn_collects_then_acts_then_passes_on():
    game = first_turn(3)
    for seat in (*game.order[1:], game.me):
        game.end_turn()
        assert game.facts(facts.Collected)[-1].seat == game.asked == seat
        assert game.moves()[0] == EndTurn()


def test_ra_8_a_line_that_produces_a_gold_and_an_elixir_adds_those_and_a_power():
    game = first_turn(front=["Mountain", "Spring"]).next_round()
    assert game.seat().stock == Goods(gold=1, elixir=1, power=1, life=20)


def test_ra_8_every_start_of_turn_ability_happens():
    game = first_turn(front=["Market Square", "Beekeeper"]).next_round()
    game.play(PickGoods(Goods(death=2)))
    assert game.seat().stock == Goods(elixir=1, death=2, power=1, life=20)


def test_ra_9_resources_keep_and_power_stops_at_ten():
    game = first_turn(front=["Thunder Peak"], stock=Goods(500, 7, 3, 9, 20)).next_round()
    assert game.seat().stock == Goods(501, 7, 3, 10, 20)
    assert game.facts(facts.Collected)[-1].goods == Goods(gold=1, power=1)


def test_ra_10_actions_come_in_any_number_and_order():
    game = first_turn(front=["Mountain"], hand=["Alchemist"], row=["Salamander"])
    game.play(Convert("Mountain"), Channel(), Buy("Salamander"), Play("Alchemist"))
    game.play(Convert("Alchemist"), UseMage())
    assert game.asked == game.me
    assert game.seat().stock == Goods(elixir=2, life=20)


def test_ra_10_a_cost_of_two_power_needs_two_and_lowers_the_track_by_two():
    game = first_turn(hand=["Cave"], stock=Goods(gold=9, power=1))
    assert Play("Cave") not in game.moves()
    game.refuses(Play("Cave"), "RA-10", "costs 2 power, and you lack 1 power")
    game.stage(stock=Goods(gold=9, power=3)).play(Play("Cave"))
    assert game.seat().stock == Goods(gold=9, power=1)


@pytest.mark.parametrize("move", [Activate("Alchemist"), Buy("Unicorn"), Channel(), UseMage()])
def test_ra_10_nothing_is_paid_in_part(move):
    game = first_turn(front=["Alchemist"], row=["Unicorn"], mage="Blood Adept")
    game.stage(stock=Goods(gold=1, death=9, power=1, life=1)).refuses(move, "RA-10", "you lack")


def test_ra_11_one_play_a_turn_and_the_card_works_at_once():
    game = first_turn(hand=["Alchemist", "Cave"], stock=RICH)
    game.refuses(Play("Cavee"), "RA-11", "Did you mean Cave")
    game.play(Play("Alchemist"), Activate("Alchemist"))
    assert (game.front(), game.seat().hand) == (["Alchemist"], ("Cave",))
    game.refuses(Play("Cave"), "RA-11", "no play left")
    assert game.next_round().play(Play("Cave")).front() == ["Alchemist", "Cave"]


def test_ra_11_an_ability_allows_a_second_play_for_that_turn_alone():
    game = first_turn(hand=["Golden Rain", "Cave", "Spring"], stock=RICH)
    game.play(Play("Golden Rain"), Play("Cave")).refuses(Play("Spring"), "RA-11")
    game = first_turn(stock=RICH).play_card("Golden Rain").next_round()
    assert game.t.value(state.PLAYS_LEFT) == 1


def test_ra_11_a_played_card_never_goes_back_to_the_hand():
    game = first_turn(mage="Archivist", retired=["Cave"], deck=()).play(UseMage())
    assert len(game.facts(facts.Lapsed)) == 2
    assert game.next_round().seat().hand == ()


def test_ra_12_an_on_play_effect_happens_at_once_and_before_triggers():
    game = first_turn(front=["Cloud Scribe"], stock=Goods(power=1)).play_card("Golden Rain")
    assert game.seat().stock == Goods(gold=3, power=1)
    assert [fact.source for fact in game.facts(facts.Gained)] == ["Golden Rain", "Cloud Scribe"]


def test_ra_12_an_effect_with_no_target_lapses():
    game = first_turn(stock=RICH).play_card("Unmaking")
    assert game.facts(facts.Lapsed) == [facts.Lapsed(game.me, "Unmaking")]
    assert game.moves()[0] == EndTurn()


def test_ra_13_the_player_picks_the_card_too_many_after_the_on_play_effect():
    game = first_turn(front=FULL, stock=Goods(power=2)).play_card(
        "Second Bloom", PickOwn("Deep Mine")
    )
    assert set(game.moves()) == {MakeRoom(card) for card in [*FULL, "Second Bloom"]}
    game.refuses(MakeRoom("Unicorn"), "RA-13")
    game.play(MakeRoom("Deep Mine"))
    assert game.front() == [*FULL[:4], "Second Bloom"]
    assert (game.seat().retired, game.seat().stock) == (("Deep Mine",), Goods(gold=2))


def test_ra_13_an_on_play_effect_can_make_the_room_itself():
    game = first_turn(front=FULL, stock=RICH).play_card("Apotheosis", PickOwn("Cave"))
    assert len(game.front()) == 5
    assert game.moves()[0] == EndTurn()


def test_ra_14_only_a_front_line_card_with_an_ability_is_activated():
    game = first_turn(front=["Coin Press", "Cave"], hand=["Alchemist"], stock=Goods(0, 1, 0, 1))
    game.refuses(Activate("Alchemist"), "RA-14", "in your front line")
    game.refuses(Activate("Cave"), "RA-14", "nothing to activate")
    assert game.play(Activate("Coin Press")).seat().stock == Goods(gold=3, elixir=1)


def test_ra_15_each_copy_is_activated_once_a_turn():
    game = first_turn(front=["Alchemist", "Alchemist"], stock=RICH).play(Activate("Alchemist"))
    assert [card.used for card in game.seat().front] == [True, False]
    game.play(Convert("Alchemist"), Activate("Alchemist")).refuses(Activate("Alchemist"), "RA-15")
    assert Activate("Alchemist") in game.next_round().moves()


@pytest.mark.parametrize("option", ["once-a-turn", "unlimited"])
@pytest.mark.parametrize(("card", "uses"), [("Slag Furnace", 1), ("Transmutation", 2)])
def test_ra_15_a_printed_limit_holds_under_either_option(option, card, uses):
    game = first_turn(options={"activation": option}, front=[card], stock=RICH)
    for _ in range(uses):
        game.play(Activate(card), PickGoods(Goods(death=2)))
    game.refuses(Activate(card), "RA-15")


def test_ra_15_unlimited_activations_end_the_turn_after_fifty_actions():
    game = first_turn(options=UNLIMITED, front=["Alchemist"], stock=Goods(elixir=60))
    assert game.play(*[Activate("Alchemist")] * 49).asked == game.me
    assert game.play(Activate("Alchemist")).asked == game.rival
    assert game.seat().stock == Goods(gold=50, elixir=10)
    assert game.facts(facts.TurnCutOff) == [facts.TurnCutOff(game.me)]


@pytest.mark.parametrize("options", [{}, UNLIMITED])
def test_ra_15_a_recalled_card_rests_until_the_next_turn(options):
    game = first_turn(options=options, retired=["Alchemist"], stock=RICH)
    game.play_card("Echo", PickOwn("Alchemist")).refuses(Activate("Alchemist"), "RA-15")
    assert Activate("Alchemist") in game.next_round().moves()


def test_ra_16_a_once_only_card_goes_to_the_reserve_after_use():
    game = first_turn(front=["Sap Tonic", "Sap Tonic"]).play(Activate("Sap Tonic"))
    assert (game.front(), game.seat().retired) == (["Sap Tonic"], ("Sap Tonic",))
    assert game.play(Activate("Sap Tonic")).front() == []
    assert game.seat().stock == Goods(elixir=4, power=4, life=20)


def test_ra_17_the_gatekeeper_takes_a_card_for_nothing_once_a_turn():
    game = first_turn(row=["Ancient Wyrm", "Echo"]).play(UseMage(), PickFromRow("Ancient Wyrm"))
    assert (game.seat().bought, game.seat().stock) == (("Ancient Wyrm",), Goods(life=20))
    assert game.t.value(state.ROW) == ("Echo",)
    game.refuses(UseMage(), "RA-17")
    assert UseMage() in game.next_round().moves()


def test_ra_17_a_mage_can_say_otherwise():
    game = first_turn(mage="Blood Adept").play(*[UseMage(), PickGoods(Goods(gold=1))] * 2)
    assert game.seat().stock == Goods(gold=2, life=16)
    game.refuses(UseMage(), "RA-17")


def test_ra_18_a_bought_card_is_played_from_the_next_turn_at_its_cost():
    game = first_turn(row=["Salamander"], stock=Goods(elixir=2, power=1))
    game.refuses(Buy("Unicorn"), "RA-18")
    seen = game.play(Buy("Salamander")).seat(viewer=game.rival)
    assert (seen.stock, seen.hand_size) == (Goods(elixir=2), 1)
    game.refuses(Play("Salamander"), "RA-18", "next turn")
    assert game.next_round().play(Play("Salamander")).seat().stock == Goods(power=1)


def test_ra_18_the_gatekeepers_card_waits_too_but_an_older_copy_does_not():
    game = first_turn(row=["Golden Rain"], hand=["Golden Rain"], stock=RICH)
    game.play(UseMage(), PickFromRow("Golden Rain"), Play("Golden Rain"))
    game.refuses(Play("Golden Rain"), "RA-18")


def test_ra_19_a_gap_stays_until_the_round_ends():
    game = first_turn(stock=RICH)
    game.play(Buy(game.t.value(state.ROW)[0])).end_turn()
    assert RULES.view(game.t).row_gaps == 1
    assert len(game.end_turn().t.value(state.ROW)) == 3


def test_ra_20_a_converted_card_is_gone_for_good():
    game = first_turn(front=["Deep Mine"], hand=["Cave"], stock=Goods(power=2))
    game.refuses(Convert("Cave"), "RA-20")
    seat = game.play(Convert("Deep Mine")).play_card("Echo").next_round().seat()
    assert (seat.converted, seat.retired, seat.stock) == (("Deep Mine",), (), Goods(2, 0, 0, 1))
    assert game.front() == ["Echo"]


def test_ra_21_two_gold_channel_into_a_power_once_a_turn():
    game = first_turn(stock=Goods(gold=5)).play(Channel())
    assert game.seat().stock == Goods(gold=3, power=1)
    game.refuses(Channel(), "RA-21")
    assert Channel() in game.next_round().moves()


def test_ra_22_life_is_paid_drained_and_restored_within_its_track():
    game = first_turn(stock=Goods(9, 9, 9, 9, life=7))
    game.stage(game.rival, stock=Goods(life=1)).play_card("Red Pact")
    assert game.seat().stock.life == 0
    game.next_round().play_card("Mourning Bell").end_turn()
    assert game.seat(game.rival).stock.life == 0
    assert game.asked == game.rival
    game.next_round().stage(stock=Goods(9, 9, 9, 9, life=18)).play_card("Unicorn")
    assert game.seat().stock.life == 20


def test_ra_15_a_card_back_from_the_reserve_rests_unless_it_is_readied():
    game = first_turn(front=["Winding Key"], retired=["Coin Press"], stock=RICH)
    game.play_card("Echo", PickOwn("Coin Press"))
    game.refuses(Activate("Coin Press"), "RA-15")
    game.play(Activate("Winding Key"), PickOwn("Coin Press"), Activate("Coin Press"))
    game.refuses(Activate("Coin Press"), "RA-15")


def test_a_label_never_shows_a_rivals_mage_or_discount():
    game = first_turn(mage="Necromancer")
    game.stage(game.rival, mage="Tinker")
    mine, theirs = (game.t.seen_by(seat) for seat in game.order)
    assert UseMage().label(mine) == "Use the Necromancer's ability for 2 life"
    assert UseMage().label(theirs) == "Use the Necromancer's ability"
    assert Play("Coin Press").label(theirs) == "Play Coin Press"
