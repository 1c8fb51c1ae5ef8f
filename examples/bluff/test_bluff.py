from collections.abc import Callable

import pytest

from bluff import HAND, Bid, RoundWon
from kifu_replays import conformance
from kifu_sim.testing import Scenario


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_bluff_conforms(check: Callable[[str], int]) -> None:
    if not check("bluff"):
        pytest.skip("Bluff has nothing that this checks.")


def test_bl_2_the_highest_bid_scores() -> None:
    game = Scenario("bluff", seats=2).arrange(HAND, {0: (1, 2, 9), 1: (4, 5, 6)})
    assert game.refused(Bid(4)).clause == "BL-2"
    game.play(Bid(9), Bid(4))
    assert game.facts(RoundWon) == [RoundWon(0, (9, 4))]
    assert game.view(1).points == (1, 0)


def test_a_high_bid_breaks_a_promise_to_bid_low() -> None:
    game = Scenario("bluff", seats=2).arrange(HAND, {0: (1, 2, 9), 1: (4, 5, 6)})
    deal = game.deal(0, "I bid low")
    game.play(Bid(9)).end_round()
    assert game.judgements(deal)[1].verdict == "broken"
