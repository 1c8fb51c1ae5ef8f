"""The expert's forecasts and plans."""

from random import Random

import pytest

from kifu_domain.bots import RandomBot
from kifu_domain.bots.expert import Expert
from kifu_domain.games.res_arcana import RULES, state
from kifu_domain.games.res_arcana.bot import planner
from kifu_domain.games.res_arcana.bot.forecast import Forecaster
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.content.passives import Whenever
from kifu_domain.games.res_arcana.moves import EndTurn, Play
from kifu_domain.games.res_arcana.play.targets import WhichTarget
from kifu_domain.games.res_arcana.play.turn import WhichAction
from kifu_domain.kit import RESULT, replace
from kifu_sim import Game
from kifu_sim.playout import Playout
from tests.domain.games.res_arcana.scenarios import PACK, first_turn


@pytest.fixture
def narrow(monkeypatch):
    monkeypatch.setattr(planner, "WIDTH", 3)


def follow(game, seat, plan):
    """Make a plan's moves up to its turn's end. Say if nothing was asked that it leaves out."""
    for move in plan.moves[: plan.moves.index(EndTurn())]:
        question = game.prompt(seat).question
        if isinstance(question, WhichTarget) and move not in game.legal_moves(seat):
            return False
        game.act(move, seat)
    return isinstance(game.prompt(seat).question, WhichAction)


def test_a_forecast_of_a_turn_comes_true(narrow, monkeypatch):
    monkeypatch.setattr(planner, "TURNS", 1)
    compared = 0
    for seed in range(6):
        game, bot = Game("res-arcana", seats=3, seed=seed), RULES.smart_bot(seed)
        while not game.over:
            seat, prompt = game.turn, game.prompt()
            if isinstance(prompt.question, WhichAction) and not prompt.table.value(state.ACTIONS):
                rules, trial = Forecaster(prompt.table, seat), game.clone()
                plan = planner.Planner(rules).best([rules.now()], in_turn=True)
                if follow(trial, seat, plan):
                    real = Forecaster(trial.sight(seat), seat).now()
                    assert (real.stock, real.front) == (plan.stock, plan.front)
                    assert (real.printed, real.bought) == (plan.printed, plan.bought)
                    compared += 1
            game.act(bot.choose(prompt))
    assert compared > 100


def test_it_converts_and_channels_to_win():
    game = first_turn(front=["Cave"], printed=8).next_round().stage(hand=["Tempest"], row=())
    game.stage(stock=Goods(gold=1, power=5))
    while (move := Expert(0).choose(game.prompt())) != EndTurn():
        game.play(move)
    assert game.t.value(state.REACHED) == (game.me,)


def test_it_makes_only_a_move_that_it_is_shown():
    game = first_turn(printed=8).next_round().stage(hand=["Tempest"], stock=Goods(9, 9, 9, 9, 9))
    prompt = game.prompt()
    prompt.moves = [move for move in prompt.moves if move != Play("Tempest")]
    assert Expert(0).choose(prompt) in prompt.moves


@pytest.mark.parametrize("options", [{"mages": "choose", "activation": "unlimited"}, {}])
def test_it_beats_random_bots_on_points(options, narrow):
    play = Playout(RULES, PACK, [Expert(1), RandomBot(1), RandomBot(2)], 1, options)
    for _ in play.steps():
        pass
    result = play.table.value(RESULT)
    assert (result.winners, result.reason) == ((0,), "points")


def with_triggers(seed):
    """The pack, in which each mage and card also answers some action with any card's effects."""
    random = Random(seed)
    effects = [each for card in PACK.cards for each in (card.on_play, card.activation) if each]

    def changed(row):
        event = random.choice(["convert", "convert", "channel", "play", "buy"])
        return replace(row, passives=(*row.passives, Whenever(event, random.choice(effects))))

    return replace(
        PACK, cards=tuple(map(changed, PACK.cards)), mages=tuple(map(changed, PACK.mages))
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_it_finishes_a_game_whose_triggers_move_cards_about(seed, narrow, monkeypatch):
    monkeypatch.setattr(planner, "MOST_CONVERSIONS", 300)
    game = Game("res-arcana", seats=2, seed=seed, pack=with_triggers(seed))
    assert game.play_out(Expert(seed)).reason == "points"
