"""The end of a round and of the game: RS-36 to RS-38."""

import pytest

from kifu_domain.games.rising_sun.facts import HonorCounted, PileRemade
from kifu_domain.games.rising_sun.moves import PlayWeapon
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    BUSHIDO_ASIDE,
    BUSHIDO_PILE,
    COINS,
    CONTROL,
    FIRST,
    HONOR,
    SHIPS,
    WEAPON_PILE,
    WEAPONS,
    WEAPONS_ASIDE,
)
from kifu_domain.kit import RESULT, SPECTATOR
from tests.domain.games.rising_sun.scenarios import BLUE, GREEN, RED, ClanScenario


def test_rs_36_used_cards_are_set_aside_and_hands_are_drawn_up_to_5():
    game = ClanScenario(3)
    game.arrange(WEAPONS, {RED: ("katana",)})
    game.arrange(BUSHIDO, {GREEN: (1,) * 7})
    game.fight({RED: 5, BLUE: 3})
    game.act(RED, PlayWeapon("katana"))
    game.end_round()
    view = game.view(SPECTATOR)
    assert (view.bushido_aside, view.weapons_aside) == ((3, 5), ("katana",))
    assert [(clan.bushido_count, clan.weapon_count) for clan in view.clans] == [
        (5, 1),
        (5, 1),
        (7, 1),
    ]


def test_rs_36_cards_are_drawn_one_at_a_time_in_turn_order():
    game = ClanScenario(3)
    game.arrange(FIRST, {None: BLUE})
    game.arrange(BUSHIDO, dict.fromkeys(game.t.seats, ()))
    game.arrange(BUSHIDO_PILE, {None: (4, 3, 2, 1)})
    game.arrange(WEAPON_PILE, {None: ("yari", "spear")})
    game.end_round()
    assert game[BUSHIDO] == {BLUE: (1, 4), GREEN: (2,), RED: (3,)}
    assert game[WEAPONS] == {BLUE: ("spear",), GREEN: ("yari",), RED: ()}


def test_rs_36_an_empty_pile_is_remade_from_the_cards_set_aside():
    game = ClanScenario()
    game.arrange(BUSHIDO, {RED: (1, 1)})
    game.arrange(BUSHIDO_PILE, {None: (2,)})
    game.arrange(BUSHIDO_ASIDE, {None: (4, 4, 4)})
    game.arrange(WEAPON_PILE, {None: ()})
    game.arrange(WEAPONS_ASIDE, {None: ("tanto",)})
    game.end_round()
    assert (game[BUSHIDO][RED], game[WEAPONS][RED]) == ((1, 1, 2, 4, 4), ("tanto",))
    assert (game.t.value(BUSHIDO_PILE), game.t.value(BUSHIDO_ASIDE)) == ((4,), ())
    assert game.facts(PileRemade) == [PileRemade("bushido", 3), PileRemade("weapon", 1)]


def test_rs_37_final_honor_is_regions_ships_and_honor_won():
    game = ClanScenario(rounds=1)
    game.arrange(CONTROL, {"Tani": RED, "Kiri": RED, "Kumo": RED})  # Blue's ship lies in Kumo
    game.arrange(SHIPS, {RED: ("Kiri", "Kiri", "Sora", "Taka")})
    game.arrange(HONOR, {RED: 2, BLUE: -3})
    game.end_round()
    assert game.t.value(RESULT).scores == (13, -1)
    assert game.facts(HonorCounted)[RED] == HonorCounted(RED, regions=10, ships=1, won=2, coins=7)


@pytest.mark.parametrize(
    ("honor", "coins", "winners", "reason"),
    [
        ((0, 1, 0), (9, 0, 9), (BLUE,), "honor"),
        ((1, 0, 1), (2, 9, 3), (GREEN,), "coins"),
        ((1, 0, 1), (3, 9, 3), (RED, GREEN), "honor"),
    ],
)
def test_rs_38_most_honor_wins_then_most_coins_then_it_is_shared(honor, coins, winners, reason):
    game = ClanScenario(3, rounds=1)
    game.arrange(HONOR, dict(enumerate(honor)))
    game.arrange(COINS, dict(enumerate(coins)))
    game.end_round()
    result = game.t.value(RESULT)
    assert (result.winners, result.reason, result.clause) == (winners, reason, "RS-38")
