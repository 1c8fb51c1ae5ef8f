"""The smart bot."""

import pytest

from kifu_domain.bots import RandomBot
from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.moves import Pass, PlayWeapon
from kifu_domain.games.rising_sun.state import WEAPONS
from kifu_domain.kit import RESULT
from kifu_sim.playout import Playout
from tests.domain.games.rising_sun.scenarios import BLUE, PACK, RED, ClanScenario


def played(bots, seed):
    play = Playout(RULES, PACK, bots, seed)
    list(play.steps())
    return play.table


def test_smart_wins_at_least_80_percent_against_random():
    wins = 0
    for seed in range(60):
        seat = seed % 2
        bots = [RandomBot(seed)] * 2
        bots[seat] = RULES.smart_bot(seed)
        wins += played(bots, seed).value(RESULT).winners == (seat,)
    assert wins >= 48


@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_smart_bots_contest_a_battle_a_round_or_so(seats):
    tables = [
        played([RULES.smart_bot(seed + 9 * n) for n in range(seats)], seed) for seed in range(6)
    ]
    assert sum(RULES.feats(t)["contested battles"] for t in tables) >= 4 * len(tables)


@pytest.mark.parametrize(
    ("opposed", "move"), [(2, Pass()), (4, PlayWeapon("katana")), (5, PlayWeapon("katana"))]
)
def test_smart_spends_a_weapon_only_when_it_is_behind(opposed, move):
    game = ClanScenario()
    game.arrange(WEAPONS, {RED: ("upgrade", "katana")})
    game.fight({RED: 3, BLUE: opposed})
    assert RULES.smart_bot(1).choose(game.prompt(RED)) == move
