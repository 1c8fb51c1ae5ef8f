"""The named promises and outcomes, typed as players type them and judged by the referee."""

import pytest

from kifu_domain import deals
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.moves import (
    Buy,
    Decline,
    PickFromRow,
    PickRival,
    PickRivalCard,
    Play,
    UseMage,
)
from kifu_domain.games.res_arcana.promises import HarmNobody
from kifu_domain.kit import Refusal
from tests.domain.games.res_arcana.scenarios import RICH, first_turn


def promising(text, **arrangement):
    """The first player has made a deal with the second, who is `{rival}` in the text."""
    game = first_turn(3, **{"row": ["Unicorn", "Echo"], "stock": RICH} | arrangement)
    game.stage(game.rival, front=["Mountain"], stock=RICH)
    name = game.t.name(game.rival)
    game.act(game.me, deals.Propose(f"to {name}: {text.format(rival=name)}"))
    game.act(game.rival, deals.Accept(max(game.t[deals.DEALS])))
    return game


def verdict(game):
    judged = game.next_round().facts(deals.TermJudged | deals.TermBroken)
    return judged[0].judgement.verdict


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([Buy("Echo")], "kept"),
        ([Buy("Unicorn")], "broken"),
        ([UseMage(), PickFromRow("Unicorn")], "broken"),
    ],
)
def test_d_6_leaving_a_card(moves, expected):
    assert verdict(promising("I leave Unicorn").play(*moves)) == expected


def test_d_6_one_of_two_copies_can_be_bought():
    assert verdict(promising("I leave Echo", row=["Echo", "Echo"]).play(Buy("Echo"))) == "kept"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([Buy("Unicorn")], "kept"),
        ([Play("Tempest"), PickFromRow("Unicorn")], "kept"),
        ([], "broken"),
    ],
)
def test_d_6_clearing_a_card(moves, expected):
    assert verdict(promising("I clear Unicorn", hand=["Tempest"]).play(*moves)) == expected


@pytest.mark.parametrize(
    ("text", "aimed", "otherwise"),
    [("I keep peace with {rival}", "broken", "kept"), ("I attack {rival}", "kept", "broken")],
)
def test_d_6_peace_and_attack_judge_the_same_moves(text, aimed, otherwise):
    game = promising(text)
    rival, third = game.order[1:]
    assert verdict(game.play_card("Ball Lightning", PickRival(rival))) == aimed
    assert verdict(promising(text).play_card("Unmaking", PickRivalCard(rival, "Mountain"))) == aimed
    assert verdict(promising(text).play_card("Mourning Bell")) == aimed
    assert verdict(promising(text).play_card("Plague Cart")) == aimed
    assert verdict(promising(text).play_card("Ball Lightning", PickRival(third))) == otherwise
    assert verdict(promising(text).play_card("Ball Lightning", Decline())) == otherwise
    mimic = promising(text, mage="Mirror Mage").play(UseMage(), PickRivalCard(rival, "Mountain"))
    assert verdict(mimic) == otherwise


@pytest.mark.parametrize(
    ("text", "expected"), [("I keep peace with {rival}", "kept"), ("I attack {rival}", "excused")]
)
def test_d_6_a_warded_rival_is_out_of_reach(text, expected):
    game = promising(text)
    game.stage(game.rival, front=["Brass Sentinel"])
    assert verdict(game.play_card("Mourning Bell")) == expected


@pytest.mark.parametrize(
    ("outcome", "move"),
    [("get Echo", Buy("Echo")), ("reach 1 points", Play("Cave"))],
)
def test_d_4_an_outcome_makes_a_promise_due(outcome, move):
    text = f"{{rival}} clears Unicorn if I {outcome}"
    assert verdict(promising(text, hand=["Cave"]).play(move)) == "broken"
    assert verdict(promising(text, hand=["Cave"])) == "excused"


def test_d_4_suffering_harm_needs_a_loss():
    text = "I clear Unicorn if {rival} suffers harm"
    assert verdict(promising(text).play_card("Mourning Bell")) == "broken"
    game = promising(text)
    assert verdict(game.stage(game.rival, stock=Goods()).play_card("Mourning Bell")) == "excused"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I leave Griffin", "in the central row"),
        ("{rival} attacks {rival}", "name a rival"),
        ("I leave Echo if I get Cave", "not an art card"),
    ],
)
def test_a_promise_that_makes_no_sense_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        promising(text)


def test_d_11_a_verdict_says_in_plain_words_what_was_chosen():
    game = promising("I keep peace with {rival}")
    (breach,) = game.play_card("Ball Lightning", PickRival(game.rival)).facts(deals.TermBroken)
    me, rival = map(game.t.name, game.order[:2])
    assert breach.judgement.why(game.t) == f"{me} chose {rival} at step {game.t.step}"


@pytest.mark.parametrize(("bought", "expected"), [(1, "broken"), (2, "kept")])
def test_d_6_clearing_a_card_takes_every_copy(bought, expected):
    game = promising("I clear Echo", row=["Echo", "Echo"], hand=["Tempest"])
    game.play(*[Buy("Echo"), Play("Tempest"), PickFromRow("Echo")][: 2 * bought - 1])
    assert verdict(game) == expected


@pytest.mark.parametrize(("first_round", "expected"), [(0, "broken"), (2, "kept")])
def test_d_6_harming_nobody_this_round_or_next(first_round, expected):
    game = first_turn(3, stock=RICH)
    term = deals.Term(game.me, game.rival, "will", promise=HarmNobody(), first_round=first_round)
    game.act(game.rival, deals.Accept(game.act(game.me, deals.Offer((term,))).number))
    game.play_card("Ball Lightning", PickRival(game.order[2]))
    assert verdict(game.next_round()) == expected
