import pytest

from kifu_domain.bots import RandomBot
from kifu_domain.games.res_arcana import RULES
from kifu_domain.games.res_arcana.content.goods import Goods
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
from tests.domain.games.res_arcana.scenarios import PACK, RICH, first_turn


def result_of(bots, seed, options=None):
    play = Playout(RULES, PACK, bots, seed, options)
    for _ in play.steps():
        pass
    return play.table.value(RESULT)


def smart_move(game):
    move = RULES.smart_bot(0).choose(game.prompt())
    game.play(move)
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
    game = first_turn(front=["Cave"], printed=8).next_round().stage(hand=["Tempest"], row=())
    game.stage(stock=Goods(gold=1, power=5))
    assert [smart_move(game) for _ in range(3)] == [Convert("Cave"), Channel(), Play("Tempest")]


def test_it_banishes_the_card_that_scores():
    game = first_turn(stock=RICH)
    game.stage(game.rival, front=["Cave", "Border Stones", "Spring"]).play_card("Unmaking")
    assert smart_move(game) == PickRivalCard(game.rival, "Border Stones")


def test_it_keeps_goods_that_score():
    game = first_turn(front=["Locked Coffer"], printed=7, row=(), stock=Goods(gold=12, power=2))
    game.stage(hand=["Deep Mine"]).play(UseMage())
    assert smart_move(game) == EndTurn()
