from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from kifu_catalog import games
from kifu_domain.deals import DealMade
from kifu_domain.kit import Refusal
from kifu_sim import Game
from kifu_sim.pettingzoo import env
from kifu_sim.pettingzoo.spelling import Speller, move_paths

GAMES = games.names()
# It advises a plain array, and exempts only its own board games, which have a mask as these do.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("deals", [False, True])
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_tests_pass(name, deals):
    api_test(env(name, seats=2 + deals, deals=deals), num_cycles=20 if deals else 40)
    seed_test(lambda: env(name, seats=2, deals=deals), num_cycles=20)


def endings(paths, tokens=()):
    speller = Speller(paths())
    for token in tokens:
        speller.add(token)
    if speller.is_done:
        yield speller.action
    for token in speller.options:
        yield from endings(paths, (*tokens, token))


@pytest.mark.parametrize("name", GAMES)
def test_every_listed_move_has_a_spelling_with_ids_of_its_own(name):
    game, random = env(name, seats=3), Random(1)
    game.reset(seed=1)
    for _ in range(120):
        seen, _, ended, _, _ = game.last()
        if ended:
            break
        legal, prompt = seen["action_mask"].nonzero()[0], game.game.prompt()
        assert not [n for n in legal if game.action_names[n].startswith("other")]
        if not prompt.selection:
            assert set(endings(lambda p=prompt: move_paths(p))) == set(prompt.moves)
        game.step(random.choice(legal))


def test_an_observation_has_the_seats_own_cards_and_nothing_hidden():
    game = env("lacrimosa", seats=2)
    game.reset(seed=3)
    seen, hand = game.observe("seat_0")["observation"], game.game.observe(0).players[0].hand
    named = dict(zip(game.feature_names, seen, strict=True))
    assert all(named[f"view.players[0].hand={card}"] == hand.count(card) for card in hand)
    assert (named["view.players[1].hand_size"], named["view.players[1].hand.length"]) == (5, 0)
    assert not game.observe("seat_1")["action_mask"].any()
    game.game = game.game.imagine(0, seed=1)
    assert np.array_equal(seen, game.observe("seat_0")["observation"])
    with pytest.raises(Refusal, match="masked out"):
        game.step(game.action_names.index("Accept"))


def test_agents_make_deals_and_the_winner_is_rewarded():
    game, random, rewards = env("rising-sun", 3, deals=True, options={"rounds": 4}), Random(1), {}
    game.reset(seed=1)
    for agent in game.agent_iter():
        seen, rewards[agent], ended, _, _ = game.last()
        game.step(None if ended else random.choice(seen["action_mask"].nonzero()[0]))
    assert isinstance(game.game, Game)
    assert any(isinstance(fact, DealMade) for step in game.game.steps(0) for fact in step.facts)
    assert rewards == {f"seat_{s}": 1 if s in game.game.result.winners else -1 for s in range(3)}
