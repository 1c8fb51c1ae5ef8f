"""Pieces and set-up: RS-1 to RS-10."""

from collections import Counter

import pytest

from kifu_domain.bots import RandomBot
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join
from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.facts import MandateUnused
from kifu_domain.games.rising_sun.moves import BuySamurai, BuyShip, CallGod, MovePiece
from kifu_domain.games.rising_sun.play.setup import ClanChoice
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    BUSHIDO_PILE,
    COINS,
    CONTROL,
    FIRST,
    LEADER,
    NOBODY,
    SAMURAI,
    SHIPS,
    WEAPON_PILE,
    WEAPONS,
)
from kifu_domain.games.rising_sun.view import Garrison
from kifu_domain.kit import SPECTATOR, Refusal
from kifu_sim.playout import Playout
from tests.domain.games.rising_sun.scenarios import BLUE, PACK, RED, ClanScenario


def started(seats, seed=1, brought=None):
    return Playout(RULES, PACK, [RandomBot(0)] * seats, seed, brought=brought).table


def test_rs_1_a_player_chooses_a_clan_that_nobody_else_has():
    referee, _ = Referee.create(RULES, new_setup(RULES, 3, PACK, bytes(32)), bytes(32))
    t = referee.table
    referee.act(1, Join("Ann", bring=RULES.ready_made(t.content)["green"]))
    assert [t.seen_by(SPECTATOR).name(seat) for seat in t.seats] == ["Seat0", "Green", "Seat2"]
    with pytest.raises(Refusal, match=r"green clan is taken. Choose red, blue, yellow or.*RS-1"):
        referee.act(0, Join("Bob", bring=ClanChoice("green")))
    with pytest.raises(Refusal, match="A player brings a clan"):
        referee.act(0, Join("Bob", bring=ClanChoice("pink")))
    referee.act(0, Join("Bob", bring=ClanChoice("purple")))
    referee.act(2, Join("Cy", bring=ClanChoice("red")))
    assert [t.name(seat) for seat in t.seats] == ["Purple", "Green", "Red"]


@pytest.mark.parametrize(("move", "left"), [(BuySamurai("Yuki"), 8), (BuyShip("Yuki"), 3)])
def test_rs_1_a_clan_has_10_samurai_and_4_ships_and_never_more(move, left):
    game = ClanScenario(rounds=10)
    game.arrange(COINS, {RED: 99})
    for _ in range(left):
        game.pick("buy", "gods")
        game.act(RED, move)
        game.end_round()
    game.pick("buy", "gods")
    assert game.refused(move, RED).clause == "RS-1"
    assert (len(game[SAMURAI][RED]), len(game[SHIPS][RED])) in [(10, 1), (2, 4)]


def test_rs_2_regions_are_worth_1_to_4_and_each_clan_starts_at_its_own_home():
    assert {region.worth for region in PACK.regions} == {1, 2, 3, 4}
    t = started(5)
    assert sorted(t[CONTROL].values()) == [0, 1, 2, 3, 4]
    for home, seat in t[CONTROL].items():
        (harbor,) = t[SHIPS][seat]
        assert harbor in t.content.neighbors[home]
        assert harbor in t.content.coast


def test_rs_3_a_clan_starts_with_a_leader_two_samurai_and_a_ship():
    game = ClanScenario(5)
    assert len(PACK.regions) >= 15
    assert (game[LEADER][RED], game[SAMURAI][RED]) == (("Yuki",), ("Yuki", "Yuki"))
    assert (game[CONTROL]["Yuki"], game[SHIPS][RED]) == (RED, ("Kiri",))
    assert not any(game[SHIPS][seat][0] in game[CONTROL] for seat in game.t.seats)


def test_rs_3_seats_that_name_no_clan_draw_one():
    tables = [started(2, seed, [None, ClanChoice("blue")]) for seed in range(30)]
    assert {t.name(0) for t in tables} == {"Red", "Green", "Yellow", "Purple"}
    assert {t.name(1) for t in tables} == {"Blue"}


@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_rs_4_each_clan_starts_with_7_public_coins_that_carry_over(seats):
    game = ClanScenario(seats)
    assert [clan.coins for clan in game.view(SPECTATOR).clans] == [7] * seats
    game.pick()
    game.act(RED, BuySamurai("Yuki"))
    game.end_round()
    assert (game[COINS][RED], game[COINS][BLUE]) == (4, 7)


@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_rs_5_five_of_25_bushido_cards_are_dealt_in_secret(seats):
    t = started(seats)
    assert Counter(t.items_in(BUSHIDO, BUSHIDO_PILE)) == dict.fromkeys((1, 2, 3, 4, 5), 5)
    view = RULES.view(t.seen_by(0))
    assert [clan.bushido_count for clan in view.clans] == [5] * seats
    assert [len(clan.bushido) for clan in view.clans] == [5] + [0] * (seats - 1)
    assert view.bushido_pile == 25 - 5 * seats


def test_rs_6_two_of_20_weapons_are_dealt_in_secret():
    t = started(3)
    kinds = ("upgrade", "katana", "spear", "tanto", "yari")
    assert Counter(t.items_in(WEAPONS, WEAPON_PILE)) == dict.fromkeys(kinds, 4)
    clans = RULES.view(t.seen_by(1)).clans
    assert [(clan.weapon_count, len(clan.weapons)) for clan in clans] == [(2, 0), (2, 2), (2, 0)]


@pytest.mark.parametrize(("seats", "each"), [(2, 5), (3, 3), (4, 2), (5, 2)])
def test_rs_7_betrayal_cards_are_handed_out_once_by_player_count(seats, each):
    game = ClanScenario(seats)
    assert [clan.betrayal_cards for clan in game.view(SPECTATOR).clans] == [each] * seats
    game.end_round()
    assert [clan.betrayal_cards for clan in game.view(SPECTATOR).clans] == [each] * seats


def test_rs_8_honor_won_in_play_is_a_public_number():
    game = ClanScenario()
    game.pick("gods")
    game.play_defaults("call a god")
    game.act(RED, CallGod("daikoku"))
    assert [clan.honor for clan in game.view(SPECTATOR).clans] == [1, 0]


def test_rs_9_the_first_seat_is_drawn_by_lot_and_moves_on_each_round():
    assert {started(3, seed).value(FIRST) for seed in range(20)} == {0, 1, 2}
    game = ClanScenario(3)
    for _ in range(4):
        game.end_round()
    order = [fact.seat for fact in game.facts(MandateUnused)]
    assert order == [0, 1, 2, 1, 2, 0, 2, 0, 1, 0, 1, 2]


def test_rs_10_a_piece_takes_an_empty_region_unless_another_clan_has_a_piece_there():
    game = ClanScenario()
    game.pick()
    game.act(RED, BuySamurai("Tani"))
    game.act(BLUE, BuySamurai("Kiri"))  # where Red's ship lies
    assert (game[CONTROL]["Tani"], game[CONTROL]["Kiri"]) == (RED, NOBODY)
    kiri = next(region for region in game.view(SPECTATOR).regions if region.name == "Kiri")
    assert kiri.garrisons == (Garrison(RED, 0, 1, False), Garrison(BLUE, 1, 0, False))


def test_rs_10_control_outlasts_the_pieces_and_is_not_taken_by_walking_in():
    game = ClanScenario()
    game.arrange(CONTROL, {"Mori": BLUE})
    game.pick("gods")
    game.play_defaults("call a god")
    game.act(RED, CallGod("hachiman"), MovePiece("samurai", "Yuki", "Mori"))
    assert "Mori" in game[SAMURAI][RED]
    assert game[CONTROL]["Mori"] == BLUE
