"""A battle: RS-23 to RS-32."""

import pytest

from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.facts import (
    BattleAbandoned,
    BattleWon,
    Force,
    StancesShown,
    TributePaid,
    TributeSeen,
)
from kifu_domain.games.rising_sun.moves import (
    Commit,
    Fight,
    GiveCard,
    JoinBattle,
    Kill,
    Pass,
    PlayWeapon,
    StayOut,
    Support,
    Withdraw,
)
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    COINS,
    CONTROL,
    ENTRANTS,
    FIRST,
    LEADER,
    SAMURAI,
    SHIPS,
    SPARE_SAMURAI,
    WEAPONS,
)
from kifu_domain.kit import SPECTATOR
from tests.domain.games.rising_sun.scenarios import BLUE, GREEN, RED, YELLOW, ClanScenario


def armed(weapons, seats=2):
    game = ClanScenario(seats)
    game.arrange(WEAPONS, weapons)
    return game


def test_rs_23_others_join_in_turn_order_for_1_coin_and_the_controller_for_free():
    game = ClanScenario(4)
    game.arrange(FIRST, {None: GREEN})
    game.arrange(COINS, {BLUE: 0, YELLOW: 0})
    game.declare("Sora")
    assert game.waiting == [GREEN]
    game.act(GREEN, JoinBattle())
    assert (
        str(game.refused(JoinBattle(), YELLOW)) == "Joining costs 1 coin, and you have 0. (RS-23)"
    )
    game.act(YELLOW, StayOut())
    game.act(BLUE, JoinBattle())
    assert game.t.value(ENTRANTS) == (RED, GREEN, BLUE)
    assert [game[COINS][seat] for seat in game.t.seats] == [7, 0, 6, 0]


def test_rs_25_stances_are_secret_until_all_have_chosen():
    game = ClanScenario(4)
    game.declare()
    game.join(BLUE, GREEN)
    assert game.waiting == [RED, BLUE, GREEN]
    assert game.moves(BLUE) == [Withdraw(), Fight(), Support(RED), Support(GREEN)]
    assert game.refused(Support(YELLOW), BLUE).clause == "RS-25"
    game.choose({BLUE: Support(RED), RED: Fight()})
    assert [each.stance for each in game.view(BLUE).battle.participants] == [None, "support", None]
    game.act(GREEN, Fight())
    shown = game.view(SPECTATOR).battle.participants
    assert [(each.stance, each.ally) for each in shown] == [
        ("fight", None),
        ("support", RED),
        ("fight", None),
    ]


def test_rs_25_with_no_fighter_nothing_changes():
    game = ClanScenario()
    game.declare("Sora")
    game.join(BLUE)
    game.choose({RED: Support(BLUE), BLUE: Support(RED)})
    assert game.facts(BattleAbandoned) == [BattleAbandoned("Sora")]
    assert (game[CONTROL]["Sora"], game.kind(RED)) == (BLUE, "settle its debts")


def test_rs_25_a_lone_fighter_takes_control_and_nobody_loses():
    game = ClanScenario()
    hands = dict(game[BUSHIDO])
    game.declare("Sora")
    game.join(BLUE)
    game.choose({RED: Fight(), BLUE: Withdraw()})
    assert (game[CONTROL]["Sora"], game[SAMURAI][BLUE]) == (RED, ("Sora", "Sora"))
    assert (game[BUSHIDO], game.kind(RED)) == (hands, "settle its debts")


def test_rs_25_supporting_a_clan_that_does_not_fight_is_withdrawing():
    game = armed({GREEN: ("katana",)}, seats=4)
    game.fight({RED: 4, BLUE: 3}, others={GREEN: Support(YELLOW), YELLOW: Support(BLUE)})
    assert game.facts(BattleWon)[0].forces == (Force(RED, 4, 0, 0), Force(BLUE, 3, 0, 0))
    assert "Green supports Yellow in vain" in game.facts(StancesShown)[0].story(game.t)
    assert game.waiting == [BLUE]  # only the fighter has lost, and gives a card


def test_rs_26_cards_are_committed_in_secret_and_shown_together():
    game = ClanScenario()
    game.arrange(BUSHIDO, {RED: (2, 4, 4), BLUE: (1, 3)})
    game.declare()
    game.join(BLUE)
    game.choose({RED: Fight(), BLUE: Fight()})
    assert game.moves(RED) == [Commit(2), Commit(4)]
    assert str(game.refused(Commit(5), RED)) == "You hold no bushido 5. (RS-26)"
    game.act(RED, Commit(4))
    red = game.view(BLUE).battle.participants[0]
    assert (red.committed, red.bushido, red.total) == (True, None, None)
    assert game.view(RED).battle.participants[0].bushido == 4
    game.act(BLUE, Commit(3))
    assert [each.bushido for each in game.view(SPECTATOR).battle.participants] == [4, 3]


def test_rs_26_a_fighter_with_no_card_counts_0():
    game = ClanScenario()
    game.fight({RED: 0, BLUE: 1})
    assert game.facts(BattleWon)[0].forces == (Force(RED, 0, 0, 0), Force(BLUE, 1, 0, 0))


def test_rs_27_weapons_go_round_in_order_of_entry_until_all_pass_in_a_row():
    game = armed({RED: ("upgrade", "yari"), BLUE: ("katana", "tanto"), GREEN: ("katana",)}, 4)
    game.arrange(WEAPONS, {YELLOW: ("katana",)})
    game.fight({BLUE: 3, RED: 3}, by=BLUE, others={GREEN: Support(RED), YELLOW: Withdraw()})
    game.act(BLUE, Pass())
    assert game.refused(PlayWeapon("katana"), RED).clause == "RS-27"
    game.act(RED, Pass())
    game.act(GREEN, PlayWeapon("katana"))
    game.act(BLUE, PlayWeapon("katana"))  # a pass does not bar a later play
    game.act(RED, PlayWeapon("upgrade"))
    game.act(BLUE, Pass())  # Green holds no more, and is not asked
    assert not game.facts(BattleWon)
    game.act(RED, Pass())
    assert game.facts(BattleWon)[0].forces == (Force(BLUE, 3, 2, 0), Force(RED, 3, 3, 0))


@pytest.mark.parametrize(
    ("weapon", "own", "opposed", "law", "strength"),
    [
        ("upgrade", 3, 3, None, 1),
        ("katana", 3, 3, None, 2),
        ("spear", 3, 5, None, 2),
        ("spear", 5, 4, None, 0),
        ("spear", 3, 5, "Modesty", 0),
        ("tanto", 3, 3, None, 0),
        ("yari", 3, 3, None, 0),
    ],
)
def test_rs_28_the_strength_of_weapons(weapon, own, opposed, law, strength):
    game = armed({RED: (weapon,)})
    game.fight({RED: own, BLUE: opposed}, law=law)
    game.act(RED, PlayWeapon(weapon))
    assert game.facts(BattleWon)[0].forces[0].weapons == strength


@pytest.mark.parametrize(
    ("weapon", "card", "kills"),
    [("tanto", 2, True), ("tanto", 4, False), ("yari", 4, True), ("yari", 2, False)],
)
def test_rs_28_tanto_kills_on_a_loss_and_yari_on_a_win(weapon, card, kills):
    game = armed({RED: (weapon,)})
    game.fight({RED: card, BLUE: 3})
    game.act(RED, PlayWeapon(weapon))
    game.end_round()
    assert (len(game[SAMURAI][BLUE]), game[SPARE_SAMURAI][BLUE]) == ((1, 9) if kills else (2, 8))


def test_rs_29_the_clan_that_a_weapon_counts_for_chooses_anywhere_after_the_rout():
    game = armed({GREEN: ("yari", "yari"), BLUE: ("tanto",)}, seats=3)
    game.arrange(SAMURAI, {BLUE: ("Sora", "Ume", "Iso")})
    game.fight({RED: 5, BLUE: 1}, "Sora", others={GREEN: Support(RED)})
    game.act(BLUE, PlayWeapon("tanto"))
    game.act(GREEN, PlayWeapon("yari"), PlayWeapon("yari"))
    assert game.moves(RED) == [Kill(BLUE, "Ume"), Kill(BLUE, "Iso")]
    assert game.refused(Kill(GREEN, "Ura"), RED).clause == "RS-29"
    game.act(RED, Kill(BLUE, "Iso"), Kill(BLUE, "Ume"))
    assert game.moves(BLUE) == [Kill(RED, "Yuki")]


def test_rs_29_with_no_samurai_to_kill_nothing_happens():
    game = armed({RED: ("yari",)})
    game.fight({RED: 5, BLUE: 1}, "Sora")
    game.act(RED, PlayWeapon("yari"))
    assert (game.waiting, game.kind(BLUE)) == ([BLUE], "give the winner a card")


@pytest.mark.parametrize(
    ("cards", "region", "winner", "told"),
    [
        ({RED: 2, BLUE: 3, GREEN: 4}, "Sora", GREEN, "Sora, with 4 against Red's 2 and Blue's 3"),
        ({RED: 3, BLUE: 3, GREEN: 3}, "Sora", BLUE, "as its defender"),
        ({RED: 3, BLUE: 2, GREEN: 3}, "Sora", RED, "by entering earlier"),
        ({RED: 1, BLUE: 3, GREEN: 3}, "Tani", BLUE, "by entering earlier"),
    ],
)
def test_rs_30_the_highest_total_wins_then_the_defender_then_the_earliest(
    cards, region, winner, told
):
    game = ClanScenario(3)
    game.fight(cards, region)
    assert game[CONTROL][region] == winner
    assert told in game.facts(BattleWon)[0].story(game.t)


def test_example_rs_30_a_3_with_upgrade_ties_with_a_4_and_loses_on_the_card():
    game = armed({BLUE: ("upgrade",)})
    game.fight({RED: 4, BLUE: 3}, "Sora")  # the card counts before Blue's being the defender
    game.act(BLUE, PlayWeapon("upgrade"))
    assert game.facts(BattleWon)[0].story(game.t) == (
        "Red wins the battle for Sora on the higher card, with 4 against Blue's 4."
    )


def test_rs_31_the_losers_samurai_leave_and_the_winner_takes_control():
    game = ClanScenario(4)
    game.arrange(SAMURAI, {RED: ("Sora",), GREEN: ("Sora", "Ura"), YELLOW: ("Sora",)})
    game.arrange(SHIPS, {BLUE: ("Sora",)})
    game.fight({RED: 5, BLUE: 1, GREEN: 2}, "Sora", others={YELLOW: Support(BLUE)})
    assert game[CONTROL]["Sora"] == RED
    assert [game[SAMURAI][seat] for seat in game.t.seats] == [("Sora",), (), ("Ura",), ("Sora",)]
    assert (game[LEADER][BLUE], game[SHIPS][BLUE]) == (("Sora",), ("Sora",))
    assert game[SPARE_SAMURAI][BLUE] == 10


def test_rs_32_each_loser_gives_a_card_that_only_the_two_see():
    game = ClanScenario(3)
    game.fight({RED: 5, BLUE: 3, GREEN: 4})
    assert game.waiting == [BLUE, GREEN]
    assert game.refused(GiveCard(3), BLUE).clause == "RS-32"  # the card that it fought with
    game.act(BLUE, GiveCard(2))
    assert (sorted(game[BUSHIDO][RED]), game[BUSHIDO][BLUE]) == ([1, 2, 2], (1,))
    step = game.steps[-1]
    assert step.audience == (BLUE,)
    assert step.told == [(TributePaid(BLUE, RED), None), (TributeSeen(BLUE, RED, 2), (BLUE, RED))]


def test_rs_32_for_a_loser_with_no_card_the_bank_pays_1_coin():
    game = ClanScenario()
    game.fight({RED: 1, BLUE: 0})
    assert (game[COINS][RED], game[COINS][BLUE]) == (8, 6)


def second_battle():
    game = ClanScenario()
    game.fight({RED: 5, BLUE: 3})
    game.end_round()
    game.declare("Sato", by=BLUE)
    game.join(RED)
    return game


def test_rs_25_rs_26_nothing_chosen_in_one_battle_shows_in_the_next():
    game = second_battle()
    for seat in (RED, BLUE):
        chosen = {(each.stance, each.bushido) for each in game.view(seat).battle.participants}
        assert chosen == {(None, None)}


def test_only_a_battle_with_two_fighters_counts_as_contested():
    game = second_battle()
    game.choose({RED: Withdraw(), BLUE: Fight()})
    feats = RULES.feats(game.t)
    assert (feats["battles"], feats["contested battles"]) == (2, 1)
