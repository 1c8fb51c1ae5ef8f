"""The named promises as players type them, judged by the deal mechanism."""

import pytest

from kifu_domain import deals
from kifu_domain.games.lacrimosa.moves import BuyCard, DeclineCost, MovePawn, Plan
from kifu_domain.kit import Refusal
from tests.domain.games.lacrimosa.scenarios import IDLE, LacrimosaScenario


def promised(text, coins=10, **arranged):
    """Red is bound by a term that Blue typed."""
    game = LacrimosaScenario().stage(coins=coins, **arranged).offer("Bach").offer("The Widow")
    game.act(1, deals.Propose(text))
    game.act(0, deals.Accept(game.t.step))
    return game


def verdicts(game):
    return [fact.judgement.verdict for fact in game.facts((deals.TermJudged, deals.TermBroken))]


@pytest.mark.parametrize(
    ("text", "card", "move", "if_made", "if_not"),
    [
        ("red will leave Bach in the market", IDLE, BuyCard("Bach"), "broken", "kept"),
        ("red will leave the patrons alone", IDLE, BuyCard("The Widow"), "broken", "kept"),
        ("red will buy The Widow", IDLE, BuyCard("The Widow"), "kept", "broken"),
        ("red will keep off Munich", "Move 2", MovePawn(0, 2), "broken", "kept"),
        ("red will move off space 12", "Move 1", MovePawn(12, 13), "kept", "broken"),
        ("red will stay short of the end", "Move 1", MovePawn(12, 13), "broken", "kept"),
    ],
)
def test_a_named_promise_is_judged(text, card, move, if_made, if_not):
    assert verdicts(promised(text, pawns=[12]).execute(card).play(move).finish_round()) == [if_made]
    assert verdicts(promised(text, pawns=[12]).plan().finish_round()) == [if_not]


def test_lack_of_coins_excuses_no_purchase():
    assert verdicts(promised("red will buy Bach", coins=0).plan().finish_round()) == ["broken"]


def test_a_promise_about_a_plan_is_judged_only_when_all_of_it_is_shown():
    game = promised("red will not plan").stage(hand=[IDLE] * 5).play(Plan((IDLE,) * 3))
    game.play(game.moves()[0]).next_turn()
    assert verdicts(game) == []
    assert verdicts(game.next_turn()) == ["broken"]


@pytest.mark.parametrize(("card", "verdict"), [("Mail Coach", "broken"), ("Commission", "excused")])
def test_declining_a_card_passes_up_the_moves_that_it_asks_for(card, verdict):
    game = promised("red will move pawn").execute(card).play(DeclineCost(card)).finish_round()
    assert verdicts(game) == [verdict]


def test_coins_do_not_change_hands():
    with pytest.raises(Refusal) as refused:
        promised("red pays me 2")
    assert refused.value.clause == "D-7"
