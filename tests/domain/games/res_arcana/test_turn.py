import pytest

from kifu_domain.games.res_arcana import RULES, facts, state
from kifu_domain.games.res_arcana.goods import Goods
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
from tests.domain.games.res_arcana.scene import RICH, first_turn

FULL = ["Mountain", "Spring", "Barrow", "Cave", "Deep Mine"]
UNLIMITED = {"activation": "unlimited"}


def test_ra_7_each_turn_collects_then_acts_then_passes_on():
    scene = first_turn(3)
    for seat in (*scene.order[1:], scene.me):
        scene.end_turn()
        assert scene.facts(facts.Collected)[-1].seat == scene.asked == seat
        assert scene.moves[0] == EndTurn()


def test_ra_8_a_line_that_produces_a_gold_and_an_elixir_adds_those_and_a_power():
    scene = first_turn(front=["Mountain", "Spring"]).next_round()
    assert scene.seat().stock == Goods(gold=1, elixir=1, power=1, life=20)


def test_ra_8_every_start_of_turn_ability_happens():
    scene = first_turn(front=["Market Square", "Beekeeper"]).next_round()
    scene.do(PickGoods(Goods(death=2)))
    assert scene.seat().stock == Goods(elixir=1, death=2, power=1, life=20)


def test_ra_9_resources_keep_and_power_stops_at_ten():
    scene = first_turn(front=["Thunder Peak"], stock=Goods(500, 7, 3, 9, 20)).next_round()
    assert scene.seat().stock == Goods(501, 7, 3, 10, 20)
    assert scene.facts(facts.Collected)[-1].goods == Goods(gold=1, power=1)


def test_ra_10_actions_come_in_any_number_and_order():
    scene = first_turn(front=["Mountain"], hand=["Alchemist"], row=["Salamander"])
    scene.do(Convert("Mountain"), Channel(), Buy("Salamander"), Play("Alchemist"))
    scene.do(Convert("Alchemist"), UseMage())
    assert scene.asked == scene.me
    assert scene.seat().stock == Goods(elixir=2, life=20)


def test_ra_10_a_cost_of_two_power_needs_two_and_lowers_the_track_by_two():
    scene = first_turn(hand=["Cave"], stock=Goods(gold=9, power=1))
    assert Play("Cave") not in scene.moves
    scene.refuses(Play("Cave"), "RA-10", "costs 2 power, and you lack 1 power")
    scene.arrange(stock=Goods(gold=9, power=3)).do(Play("Cave"))
    assert scene.seat().stock == Goods(gold=9, power=1)


@pytest.mark.parametrize("move", [Activate("Alchemist"), Buy("Unicorn"), Channel(), UseMage()])
def test_ra_10_nothing_is_paid_in_part(move):
    scene = first_turn(front=["Alchemist"], row=["Unicorn"], mage="Blood Adept")
    scene.arrange(stock=Goods(gold=1, death=9, power=1, life=1)).refuses(move, "RA-10", "you lack")


def test_ra_11_one_play_a_turn_and_the_card_works_at_once():
    scene = first_turn(hand=["Alchemist", "Cave"], stock=RICH)
    scene.refuses(Play("Cavee"), "RA-11", "Did you mean Cave")
    scene.do(Play("Alchemist"), Activate("Alchemist"))
    assert (scene.front(), scene.seat().hand) == (["Alchemist"], ("Cave",))
    scene.refuses(Play("Cave"), "RA-11", "no play left")
    assert scene.next_round().do(Play("Cave")).front() == ["Alchemist", "Cave"]


def test_ra_11_an_ability_allows_a_second_play_for_that_turn_alone():
    scene = first_turn(hand=["Golden Rain", "Cave", "Spring"], stock=RICH)
    scene.do(Play("Golden Rain"), Play("Cave")).refuses(Play("Spring"), "RA-11")
    scene = first_turn(stock=RICH).play("Golden Rain").next_round()
    assert scene.t.value(state.PLAYS_LEFT) == 1


def test_ra_11_a_played_card_never_goes_back_to_the_hand():
    scene = first_turn(mage="Archivist", retired=["Cave"], deck=()).do(UseMage())
    assert len(scene.facts(facts.Lapsed)) == 2
    assert scene.next_round().seat().hand == ()


def test_ra_12_an_on_play_effect_happens_at_once_and_before_triggers():
    scene = first_turn(front=["Cloud Scribe"], stock=Goods(power=1)).play("Golden Rain")
    assert scene.seat().stock == Goods(gold=3, power=1)
    assert [fact.source for fact in scene.facts(facts.Gained)] == ["Golden Rain", "Cloud Scribe"]


def test_ra_12_an_effect_with_no_target_lapses():
    scene = first_turn(stock=RICH).play("Unmaking")
    assert scene.facts(facts.Lapsed) == [facts.Lapsed(scene.me, "Unmaking")]
    assert scene.moves[0] == EndTurn()


def test_ra_13_the_player_picks_the_card_too_many_after_the_on_play_effect():
    scene = first_turn(front=FULL, stock=Goods(power=2)).play("Second Bloom", PickOwn("Deep Mine"))
    assert set(scene.moves) == {MakeRoom(card) for card in [*FULL, "Second Bloom"]}
    scene.refuses(MakeRoom("Unicorn"), "RA-13")
    scene.do(MakeRoom("Deep Mine"))
    assert scene.front() == [*FULL[:4], "Second Bloom"]
    assert (scene.seat().retired, scene.seat().stock) == (("Deep Mine",), Goods(gold=2))


def test_ra_13_an_on_play_effect_can_make_the_room_itself():
    scene = first_turn(front=FULL, stock=RICH).play("Apotheosis", PickOwn("Cave"))
    assert len(scene.front()) == 5
    assert scene.moves[0] == EndTurn()


def test_ra_14_only_a_front_line_card_with_an_ability_is_activated():
    scene = first_turn(front=["Coin Press", "Cave"], hand=["Alchemist"], stock=Goods(0, 1, 0, 1))
    scene.refuses(Activate("Alchemist"), "RA-14", "in your front line")
    scene.refuses(Activate("Cave"), "RA-14", "nothing to activate")
    assert scene.do(Activate("Coin Press")).seat().stock == Goods(gold=3, elixir=1)


def test_ra_15_each_copy_is_activated_once_a_turn():
    scene = first_turn(front=["Alchemist", "Alchemist"], stock=RICH).do(Activate("Alchemist"))
    assert [card.used for card in scene.seat().front] == [True, False]
    scene.do(Convert("Alchemist"), Activate("Alchemist")).refuses(Activate("Alchemist"), "RA-15")
    assert Activate("Alchemist") in scene.next_round().moves


@pytest.mark.parametrize("option", ["once-a-turn", "unlimited"])
@pytest.mark.parametrize(("card", "uses"), [("Slag Furnace", 1), ("Transmutation", 2)])
def test_ra_15_a_printed_limit_holds_under_either_option(option, card, uses):
    scene = first_turn(options={"activation": option}, front=[card], stock=RICH)
    for _ in range(uses):
        scene.do(Activate(card), PickGoods(Goods(death=2)))
    scene.refuses(Activate(card), "RA-15")


def test_ra_15_unlimited_activations_end_the_turn_after_fifty_actions():
    scene = first_turn(options=UNLIMITED, front=["Alchemist"], stock=Goods(elixir=60))
    assert scene.do(*[Activate("Alchemist")] * 49).asked == scene.me
    assert scene.do(Activate("Alchemist")).asked == scene.rival
    assert scene.seat().stock == Goods(gold=50, elixir=10)
    assert scene.facts(facts.TurnCutOff) == [facts.TurnCutOff(scene.me)]


@pytest.mark.parametrize("options", [{}, UNLIMITED])
def test_ra_15_a_recalled_card_rests_until_the_next_turn(options):
    scene = first_turn(options=options, retired=["Alchemist"], stock=RICH)
    scene.play("Echo", PickOwn("Alchemist")).refuses(Activate("Alchemist"), "RA-15")
    assert Activate("Alchemist") in scene.next_round().moves


def test_ra_16_a_once_only_card_goes_to_the_reserve_after_use():
    scene = first_turn(front=["Sap Tonic", "Sap Tonic"]).do(Activate("Sap Tonic"))
    assert (scene.front(), scene.seat().retired) == (["Sap Tonic"], ("Sap Tonic",))
    assert scene.do(Activate("Sap Tonic")).front() == []
    assert scene.seat().stock == Goods(elixir=4, power=4, life=20)


def test_ra_17_the_gatekeeper_takes_a_card_for_nothing_once_a_turn():
    scene = first_turn(row=["Ancient Wyrm", "Echo"]).do(UseMage(), PickFromRow("Ancient Wyrm"))
    assert (scene.seat().bought, scene.seat().stock) == (("Ancient Wyrm",), Goods(life=20))
    assert scene.t.value(state.ROW) == ("Echo",)
    scene.refuses(UseMage(), "RA-17")
    assert UseMage() in scene.next_round().moves


def test_ra_17_a_mage_can_say_otherwise():
    scene = first_turn(mage="Blood Adept").do(*[UseMage(), PickGoods(Goods(gold=1))] * 2)
    assert scene.seat().stock == Goods(gold=2, life=16)
    scene.refuses(UseMage(), "RA-17")


def test_ra_18_a_bought_card_is_played_from_the_next_turn_at_its_cost():
    scene = first_turn(row=["Salamander"], stock=Goods(elixir=2, power=1))
    scene.refuses(Buy("Unicorn"), "RA-18")
    seen = scene.do(Buy("Salamander")).seat(viewer=scene.rival)
    assert (seen.stock, seen.hand_size) == (Goods(elixir=2), 1)
    scene.refuses(Play("Salamander"), "RA-18", "next turn")
    assert scene.next_round().do(Play("Salamander")).seat().stock == Goods(power=1)


def test_ra_18_the_gatekeepers_card_waits_too_but_an_older_copy_does_not():
    scene = first_turn(row=["Golden Rain"], hand=["Golden Rain"], stock=RICH)
    scene.do(UseMage(), PickFromRow("Golden Rain"), Play("Golden Rain"))
    scene.refuses(Play("Golden Rain"), "RA-18")


def test_ra_19_a_gap_stays_until_the_round_ends():
    scene = first_turn(stock=RICH)
    scene.do(Buy(scene.t.value(state.ROW)[0])).end_turn()
    assert RULES.view(scene.t).row_gaps == 1
    assert len(scene.end_turn().t.value(state.ROW)) == 3


def test_ra_20_a_converted_card_is_gone_for_good():
    scene = first_turn(front=["Deep Mine"], hand=["Cave"], stock=Goods(power=2))
    scene.refuses(Convert("Cave"), "RA-20")
    seat = scene.do(Convert("Deep Mine")).play("Echo").next_round().seat()
    assert (seat.converted, seat.retired, seat.stock) == (("Deep Mine",), (), Goods(2, 0, 0, 1))
    assert scene.front() == ["Echo"]


def test_ra_21_two_gold_channel_into_a_power_once_a_turn():
    scene = first_turn(stock=Goods(gold=5)).do(Channel())
    assert scene.seat().stock == Goods(gold=3, power=1)
    scene.refuses(Channel(), "RA-21")
    assert Channel() in scene.next_round().moves


def test_ra_22_life_is_paid_drained_and_restored_within_its_track():
    scene = first_turn(stock=Goods(9, 9, 9, 9, life=7))
    scene.arrange(scene.rival, stock=Goods(life=1)).play("Red Pact")
    assert scene.seat().stock.life == 0
    scene.next_round().play("Mourning Bell").end_turn()
    assert scene.seat(scene.rival).stock.life == 0
    assert scene.asked == scene.rival
    scene.next_round().arrange(stock=Goods(9, 9, 9, 9, life=18)).play("Unicorn")
    assert scene.seat().stock.life == 20


def test_ra_15_a_card_back_from_the_reserve_rests_unless_it_is_readied():
    scene = first_turn(front=["Winding Key"], retired=["Coin Press"], stock=RICH)
    scene.play("Echo", PickOwn("Coin Press"))
    scene.refuses(Activate("Coin Press"), "RA-15")
    scene.do(Activate("Winding Key"), PickOwn("Coin Press"), Activate("Coin Press"))
    scene.refuses(Activate("Coin Press"), "RA-15")


def test_a_label_never_shows_a_rivals_mage_or_discount():
    scene = first_turn(mage="Necromancer")
    scene.arrange(scene.rival, mage="Tinker")
    mine, theirs = (scene.t.seen_by(seat) for seat in scene.order)
    assert UseMage().label(mine) == "Use the Necromancer's ability for 2 life"
    assert UseMage().label(theirs) == "Use the Necromancer's ability"
    assert Play("Coin Press").label(theirs) == "Play Coin Press"
