"""The round and its four mandates: RS-11 to RS-22."""

import re

import pytest

from kifu_domain.games.rising_sun.content.effects import CardValue, Price
from kifu_domain.games.rising_sun.content.index import ActiveLaws
from kifu_domain.games.rising_sun.facts import (
    BattleBegan,
    BattleWon,
    CardOwed,
    Force,
    LawHonored,
    MandateUnused,
    PicksShown,
)
from kifu_domain.games.rising_sun.moves import (
    BuyNothing,
    BuySamurai,
    BuyShip,
    CallGod,
    CallNoGod,
    DeclareWar,
    Enact,
    Fight,
    MovePiece,
    Pick,
    PlayWeapon,
    Support,
)
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    COINS,
    CONTROL,
    FAVORED,
    FIRST,
    HONOR,
    LAWS,
    LEADER,
    NOBODY,
    SAMURAI,
    SHIPS,
    WEAPONS,
)
from kifu_domain.games.rising_sun.view import LawView
from kifu_domain.kit import SPECTATOR, Reason, Refusal
from tests.domain.games.rising_sun.scenarios import (
    BLUE,
    GREEN,
    PACK,
    PURPLE,
    RED,
    YELLOW,
    ClanScenario,
)


def under(law, mandate):
    """Blue has enacted a law, and Red is about to use its mandate."""
    game = ClanScenario()
    game.pick(mandate, "emperor")
    game.act(BLUE, Enact(law))
    return game


def calling(game=None):
    game = game or ClanScenario()
    game.pick("gods")
    game.play_defaults("call a god")
    return game


def war_targets(game):
    game.pick("war")
    game.play_defaults("declare a battle")
    return {move.region for move in game.moves(RED)}


@pytest.mark.parametrize(("options", "rounds"), [({}, 5), ({"rounds": 1}, 1), ({"rounds": 20}, 20)])
def test_rs_11_the_game_lasts_its_rounds(options, rounds):
    game = ClanScenario(**options)
    game.end_game()
    assert len(game.facts(PicksShown)) == rounds


@pytest.mark.parametrize("rounds", [0, 21])
def test_rs_11_rounds_are_1_to_20(rounds):
    with pytest.raises(Refusal, match=r"1 to 20.*RS-11"):
        ClanScenario(rounds=rounds)


def test_rs_12_picks_are_secret_final_and_shown_together():
    game = ClanScenario(3)
    game.arrange(COINS, {RED: 0})
    assert game.waiting == [RED, BLUE, GREEN]
    assert {move.mandate for move in game.moves(RED)} == {"emperor", "buy", "gods", "war"}
    game.act(GREEN, Pick("war"))
    game.act(RED, Pick("gods"))
    assert game.steps[-1].audience == (RED,)
    assert [clan.pick for clan in game.view(RED).clans] == ["gods", None, None]
    assert game.refused(Pick("war"), RED).reason is Reason.NOT_ASKED
    game.act(BLUE, Pick("buy"))
    assert [clan.pick for clan in game.view(SPECTATOR).clans] == ["gods", "buy", "war"]


def test_rs_13_picks_resolve_by_kind_and_then_in_turn_order():
    game = ClanScenario(5)
    game.arrange(FIRST, {None: GREEN})
    game.pick("war", "buy", "gods", "buy", "emperor")
    picked = len(game.steps)
    game.play_defaults("join or stay out")
    assert [step.seat for step in game.steps[picked:]] == [PURPLE, YELLOW, BLUE, GREEN, RED]
    kinds = [type(step.action) for step in game.steps[picked:]]
    assert kinds == [Enact, BuyNothing, BuyNothing, CallNoGod, DeclareWar]


def test_rs_13_emperor_and_war_cannot_be_declined():
    game = ClanScenario()
    game.pick("emperor", "war")
    assert {type(move) for move in game.moves(RED)} == {Enact}
    game.act(RED, Enact("Levy"))
    assert {type(move) for move in game.moves(BLUE)} == {DeclareWar}


def test_rs_14_emperor_enacts_one_law_until_the_round_ends():
    game = under("Levy", "buy")
    assert game.view(SPECTATOR).laws == (LawView("Levy", "A samurai costs 1 less."),)
    assert (game.waiting, game.view(RED).samurai_price) == ([RED], 2)
    game.end_round()
    assert (game.view(RED).laws, game.view(RED).samurai_price) == ((), 3)


@pytest.mark.parametrize("law", [law.name for law in PACK.laws])
def test_rs_14_no_law_removes_attacking(law):
    game = ClanScenario()
    game.fight({RED: 5, BLUE: 1}, "Sora", law=law)
    assert len(game.facts(BattleWon)) == 1


def test_rs_15_a_samurai_costs_1_less():
    game = under("Levy", "buy")
    game.act(RED, BuySamurai("Yuki"))
    assert game[COINS][RED] == 5


def test_rs_15_a_bushido_1_counts_as_2():
    game = ClanScenario()
    game.fight({RED: 1, BLUE: 2}, law="Humility")
    assert game.facts(BattleWon)[0].forces == (Force(RED, 2, 0, 0), Force(BLUE, 2, 0, 0))
    assert game[CONTROL]["Tani"] == RED


def test_rs_15_buy_may_take_both():
    game = under("Arsenal", "buy")
    game.arrange(COINS, {RED: 20})
    game.act(RED, BuyShip("Taka"))
    assert "already bought a ship" in game.refused(BuyShip("Yuki"), RED).message
    game.act(RED, BuySamurai("Tani"))
    assert (game[COINS][RED], game.kind(RED)) == (12, "settle its debts")


@pytest.mark.parametrize(
    ("first", "second"),
    [(BuySamurai("Yuki"), BuyShip("Yuki")), (BuyShip("Yuki"), BuySamurai("Yuki"))],
)
def test_example_7_coins_do_not_buy_a_samurai_and_a_ship(first, second):
    game = under("Arsenal", "buy")
    game.act(RED, first)
    assert game.moves(RED) == [BuyNothing()]
    assert re.match(r"A \w+ costs \d coins, and you have \d", game.refused(second, RED).message)


def test_rs_15_honor_for_each_region_controlled_with_a_ship():
    game = under("Tolls", "buy")
    game.arrange(SHIPS, {RED: ("Kiri", "Yuki", "Yuki"), BLUE: ("Sora",)})
    game.act(RED, BuyShip("Taka"))
    assert (game[HONOR][RED], game[HONOR][BLUE]) == (2, 1)


def test_rs_16_a_law_is_enacted_once_a_round_and_comes_from_the_pack():
    game = ClanScenario()
    assert len(PACK.laws) >= 12
    game.pick("emperor", "emperor")
    game.act(RED, Enact("Levy"))
    assert str(game.refused(Enact("Levy"), BLUE)) == "Levy is already in force. (RS-16)"
    assert "Did you mean Tolls?" in game.refused(Enact("Tols"), BLUE).message
    game.end_round()
    game.pick("emperor")
    assert Enact("Levy") in game.moves(RED)


def test_rs_16_honor_is_paid_as_the_round_ends():
    game = ClanScenario()
    game.fight({RED: 5, BLUE: 1}, law="Glory")
    assert game[HONOR][RED] == 0
    game.end_round()
    assert game.facts(LawHonored) == [LawHonored(RED, 1)]
    game.pick("emperor")
    game.act(RED, Enact("Glory"))
    game.end_round()
    assert game[HONOR][RED] == 1  # last round's victory does not pay again


def test_rs_16_honor_for_regions_with_samurai():
    game = under("Stewards", "buy")
    game.act(RED, BuySamurai("Tani"))
    assert (game[HONOR][RED], game[HONOR][BLUE]) == (2, 1)


@pytest.mark.parametrize(
    ("laws", "samurai", "ship", "god", "joining"),
    [
        (("Levy", "Famine", "Timber"), 3, 3, 1, 1),
        (("Famine", "Tithe", "Barriers"), 4, 5, 2, 2),
        (("Festival", "Muster"), 3, 5, 0, 0),
    ],
)
def test_rs_16_changes_to_prices_add_up(laws, samurai, ship, god, joining):
    game = ClanScenario()
    game.arrange(LAWS, {None: laws})
    view = game.view(RED)
    assert (view.samurai_price, view.ship_price) == (samurai, ship)
    assert (view.gods[0].price, view.joining_fee) == (god, joining)


def test_rs_16_no_price_falls_below_0_and_the_later_card_value_holds():
    laws = ActiveLaws([Price("joining", -2), CardValue(1, 4), CardValue(1, 2)])
    assert (laws.price("joining"), laws.card_values[1]) == (0, 2)


@pytest.mark.parametrize(
    ("law", "red", "blue"),
    [
        ("Ramparts", 0, 1),
        ("Vanguard", 1, 0),
        ("Fealty", 2, 0),
        ("Garrison", 0, 2),
        ("Blockade", 2, 0),
    ],
)
def test_rs_16_laws_add_strength(law, red, blue):
    game = ClanScenario(3)
    game.arrange(SHIPS, {RED: ("Sora",)})
    game.fight({RED: 3, BLUE: 3}, "Sora", law=law, others={GREEN: Support(RED)})
    assert [force.laws for force in game.facts(BattleWon)[0].forces] == [red, blue]
    assert game[CONTROL]["Sora"] == (RED if red else BLUE)


def test_rs_16_a_law_strengthens_weapons():
    game = ClanScenario()
    game.arrange(WEAPONS, {RED: ("upgrade",)})
    game.fight({RED: 3, BLUE: 4}, law="Forges")
    game.act(RED, PlayWeapon("upgrade"))
    assert game.facts(BattleWon)[0].forces[0] == Force(RED, 3, 2, 0)


@pytest.mark.parametrize(("move", "coins"), [(BuySamurai("Taka"), 17), (BuyShip("Taka"), 15)])
def test_rs_17_buy_takes_one_samurai_for_3_or_one_ship_for_5(move, coins):
    game = ClanScenario()
    game.arrange(COINS, {RED: 20})
    game.pick()
    game.act(RED, move)
    assert (game[COINS][RED], game[CONTROL]["Taka"], game.waiting) == (coins, RED, [BLUE])


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (BuySamurai("Sora"), "Blue controls Sora. (RS-17)"),
        (BuyShip("Tani"), "Tani is not on the coast. (RS-17)"),
        (BuyShip("Yukki"), 'There is no region "Yukki". Did you mean Yuki? (RS-17)'),
    ],
)
def test_rs_17_a_piece_goes_to_an_own_or_empty_region(move, why):
    game = ClanScenario()
    game.pick()
    assert str(game.refused(move, RED)) == why


def test_rs_18_a_god_is_called_once_a_round_and_costs_2_from_then_on():
    game = ClanScenario()
    game.pick("gods", "gods")
    game.act(RED, CallGod("daikoku"))
    assert game[COINS][RED] == 6
    assert "already been called" in game.refused(CallGod("daikoku"), BLUE).message
    game.end_round()
    game.end_round()
    game.arrange(COINS, {RED: 1})
    game.arrange(FIRST, {None: RED})
    game.pick("gods", "gods")
    assert str(game.refused(CallGod("daikoku"), RED)).endswith("2 coins, and you have 1. (RS-18)")
    game.act(RED, CallNoGod())
    game.act(BLUE, CallGod("daikoku"))
    assert game[COINS][BLUE] == 5


@pytest.mark.parametrize(
    ("god", "coins", "honor", "cards"),
    [("jizo", 7, 0, 5), ("benzaiten", 6, 0, 6), ("daikoku", 6, 1, 5)],
)
def test_rs_19_the_gifts_of_jizo_benzaiten_and_daikoku(god, coins, honor, cards):
    game = calling()
    game.act(RED, CallGod(god))
    red = game.view(SPECTATOR).clans[RED]
    assert (red.coins, red.honor, red.bushido_count) == (coins, honor, cards)


def test_rs_19_hachiman_moves_a_samurai_and_fujin_a_ship():
    game = ClanScenario()
    game.pick("gods", "gods")
    game.act(RED, CallGod("hachiman"))
    assert game.refused(MovePiece("ship", "Kiri", "Yuki"), RED).clause == "RS-19"
    game.act(RED, MovePiece("samurai", "Yuki", "Mori"))
    game.act(BLUE, CallGod("fujin"))
    assert game.refused(MovePiece("samurai", "Sora", "Taka"), BLUE).clause == "RS-19"
    game.act(BLUE, MovePiece("ship", "Kumo", "Shio"))
    assert (sorted(game[SAMURAI][RED]), game[SHIPS][BLUE]) == (["Mori", "Yuki"], ("Shio",))
    assert (game[CONTROL]["Mori"], game[CONTROL]["Shio"]) == (RED, BLUE)


def test_rs_20_hachiman_crosses_one_land_border():
    game = calling()
    game.act(RED, CallGod("hachiman"))
    ways = {(piece, to) for piece in ("samurai", "leader") for to in ("Kiri", "Taka", "Mori")}
    assert {(move.piece, move.destination) for move in game.moves(RED)} == ways
    assert "share no land border" in game.refused(MovePiece("leader", "Yuki", "Tani"), RED).message
    assert "no samurai in Sora" in game.refused(MovePiece("samurai", "Sora", "Taka"), RED).message


def test_rs_20_fujin_stays_on_the_ship_s_sea():
    game = calling()
    game.arrange(SHIPS, {RED: ("Nami",)})
    game.act(RED, CallGod("fujin"))
    assert {move.destination for move in game.moves(RED)} == {"Kiri", "Suna", "Matsu", "Ume"}
    assert "share no sea" in game.refused(MovePiece("ship", "Nami", "Iso"), RED).message


def test_rs_20_a_gods_move_with_nowhere_to_go_lapses():
    game = calling()
    game.arrange(SHIPS, {RED: ()})
    game.act(RED, CallGod("fujin"))
    assert (game.kind(RED), game[COINS][RED]) == ("settle its debts", 6)


def test_rs_20_without_a_card_benzaiten_lets_the_clan_draw_first_and_up_to_6():
    game = ClanScenario(5)
    game.pick("war", "buy", "buy", "buy", "gods")
    game.play_defaults("call a god")
    game.act(PURPLE, CallGod("benzaiten"))
    assert game.facts(CardOwed) == [CardOwed(PURPLE)]
    game.act(RED, DeclareWar("Tani"))
    game.join(BLUE)
    game.choose({RED: Fight(), BLUE: Fight()})
    game.end_round()
    hands = [len(game[BUSHIDO][seat]) for seat in game.t.seats]
    assert (hands[PURPLE], hands[RED] + hands[BLUE]) == (6, 9)
    assert game.t.value(FAVORED) == NOBODY


def test_rs_21_all_battles_are_declared_and_then_fought_in_that_order():
    game = ClanScenario()
    game.arrange(FIRST, {None: BLUE})
    game.pick("war", "war")
    game.act(BLUE, DeclareWar("Miya"))
    assert not game.facts(BattleBegan)
    assert game.refused(DeclareWar("Miya"), RED).clause == "RS-21"
    game.act(RED, DeclareWar("Tani"))
    game.end_round()
    assert [fact.region for fact in game.facts(BattleBegan)] == ["Miya", "Tani"]


@pytest.mark.parametrize(
    ("option", "inland"),
    [("reach", {"Mori", "Sato", "Hara", "Miya", "Ura", "Shio"}), ("strict", set())],
)
def test_rs_22_war_targets(option, inland):
    game = ClanScenario(war_targets=option)
    others = [region.name for region in PACK.regions if region.name not in ("Yuki", "Tani")]
    game.arrange(CONTROL, dict.fromkeys(others, BLUE))
    game.arrange(SAMURAI, {RED: ("Sato",)})
    game.arrange(SHIPS, {RED: ("Taka",)})
    own_or_empty, north_sea = {"Yuki", "Tani"}, {"Kiri", "Taka", "Sora", "Kumo"}
    assert war_targets(game) == own_or_empty | north_sea | inland
    assert game.refused(DeclareWar("Suna"), RED).clause == "RS-22"


def test_rs_22_war_with_no_target_lapses():
    game = ClanScenario(war_targets="strict")
    game.arrange(CONTROL, {region.name: BLUE for region in PACK.regions})
    game.arrange(SHIPS, {RED: ()})
    game.pick("war")
    game.end_round()
    assert MandateUnused(RED, "war") in game.facts(MandateUnused)


@pytest.mark.parametrize("piece", [SAMURAI, LEADER, SHIPS], ids=["samurai", "leader", "ship"])
def test_rs_10_any_piece_of_another_clan_keeps_a_region_empty(piece):
    game = ClanScenario()
    game.arrange(piece, {BLUE: ("Taka",)})
    game.pick("buy", "buy")
    game.act(RED, BuySamurai("Taka"))
    assert "Taka" in game[SAMURAI][RED]
    assert "Taka" not in game[CONTROL]


def test_rs_12_last_rounds_picks_do_not_pass_for_new_ones():
    game = ClanScenario()
    game.pick("gods", "buy")
    game.end_round()
    assert [clan.pick for clan in game.view(RED).clans] == [None, None]
