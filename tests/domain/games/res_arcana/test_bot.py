import pytest

from kifu_domain.bots import RandomBot
from kifu_domain.games.res_arcana import RULES
from kifu_domain.games.res_arcana.goods import Goods
from kifu_domain.games.res_arcana.moves import (
    Channel,
    Convert,
    EndTurn,
    PickRivalCard,
    Play,
    UseMage,
)
from kifu_domain.kit import RESULT
from kifu_sim.playout import Playout
from tests.domain.games.res_arcana.scene import PACK, RICH, first_turn


def result_of(bots, seed, options=None):
    play = Playout(RULES, PACK, bots, seed, options)
    for _ in play.steps():
        pass
    return play.table.value(RESULT)


def smart_move(scene):
    move = RULES.smart_bot(0).choose(scene.referee.prompt(scene.asked))
    scene.do(move)
    return move


def test_it_beats_the_random_bot():
    results = [result_of([RULES.smart_bot(seed), RandomBot(seed)], seed) for seed in range(30)]
    assert sum(result.winners == (0,) for result in results) >= 24


@pytest.mark.parametrize("options", [{}, {"mages": "choose", "activation": "unlimited"}])
@pytest.mark.parametrize("seats", range(2, 6))
def test_its_games_end_on_points(seats, options):
    bots = [RULES.smart_bot(seat) for seat in range(seats)]
    assert result_of(bots, seats, options).reason == "points"


def test_it_converts_and_channels_to_pay_for_the_winning_card():
    scene = first_turn(front=["Cave"], printed=8).next_round().arrange(hand=["Tempest"], row=())
    scene.arrange(stock=Goods(gold=1, power=5))
    assert [smart_move(scene) for _ in range(3)] == [Convert("Cave"), Channel(), Play("Tempest")]


def test_it_banishes_the_card_that_scores():
    scene = first_turn(stock=RICH)
    scene.arrange(scene.rival, front=["Cave", "Border Stones", "Spring"]).play("Unmaking")
    assert smart_move(scene) == PickRivalCard(scene.rival, "Border Stones")


def test_it_keeps_a_hoard_that_scores():
    scene = first_turn(front=["Locked Coffer"], printed=7, row=(), stock=Goods(gold=12, power=2))
    scene.arrange(hand=["Deep Mine"]).do(UseMage())
    assert smart_move(scene) == EndTurn()
