import pytest

from kifu_catalog import packs
from kifu_domain.bots import RandomBot
from kifu_domain.games.lacrimosa import RULES, facts, state
from kifu_domain.games.lacrimosa.content.bonuses import Matching, Sets, Suites
from kifu_domain.games.lacrimosa.content.effects import (
    Advance,
    Either,
    Gain,
    GainPer,
    Learn,
    Purchase,
    Recall,
    Refresh,
    Repeat,
    Revisit,
    Sell,
    Shed,
    Take,
)
from kifu_domain.games.lacrimosa.content.schema import ActionCard, Content, ScoreCard, Space
from kifu_domain.games.lacrimosa.content.terms import PILES
from kifu_domain.games.lacrimosa.moves import MovePawn
from kifu_domain.kit import RESULT, replace
from kifu_sim.playout import Playout
from tests.domain.games.lacrimosa.scenarios import PACK, LacrimosaScenario

ONE, TWO = Gain(1), Gain(2)


@pytest.mark.parametrize(
    ("table", "row", "words"),
    [
        ("actions", ActionCard("Rest"), "needs an effect"),
        ("actions", ActionCard("move 1", effects=(ONE,)), "Another card has this name"),
        ("actions", ActionCard("Leap", effects=(Advance(14),)), "overshoots the whole track"),
        ("actions", ActionCard("Dither", effects=(Either((ONE, ONE)),)), "same effect twice"),
        ("actions", ActionCard("Nest", effects=(Either((ONE, Either((ONE, TWO)))),)), "another"),
        ("actions", ActionCard("Rent", effects=(Learn("income", 1, "work"),)), "takes no pile"),
        ("score_cards", ScoreCard("Talent", "work", 1), "Another card has this name"),
        ("score_cards", ScoreCard("Duke", "patron", 1), "A patron's bonus is matching"),
        ("score_cards", ScoreCard("Ode", "work", 1, bonus=Matching(1, 1)), "Only a patron"),
        ("score_cards", ScoreCard("Ode", "work", 1, tags=("work",)), "name of a pile"),
        ("score_cards", ScoreCard("Ode", "work", 1, bonus=Sets(1, 1, "sacrd")), "mean sacred?"),
        ("score_cards", ScoreCard("Ode", "work", 1, bonus=Suites(1, ("work",) * 2)), "once"),
        ("track", Space("Graz", "extra_move", 2), "overshoots the end"),
        ("track", Space("paris", "coins"), "Another space has this name"),
        ("track", Space("3", "coins"), "cannot be a number"),
        ("track", Space("Graz", "score_card", 4), "at most 3"),
    ],
)
def test_a_faulty_row_is_named(table, row, words):
    rows = getattr(PACK, table)
    [fault] = RULES.check_content(replace(PACK, **{table: (*rows, row)}))
    assert (fault.table, fault.row) == (table, len(rows))
    assert words in fault.message


def test_a_pack_needs_enough_of_everything():
    small = Content("Small", 5, (ActionCard("Earn", 19, 0, (ONE,)),), (), ())
    assert [fault.message for fault in RULES.check_content(small)] == [
        "A pack has 20 to 300 action cards, not 19.",
        *(f"A pack has 3 to 100 {pile}s, not 0." for pile in PILES),
        "A pack has 1 to 60 spaces, not 0.",
    ]


def test_extra_moves_chain_and_can_finish_a_pawn():
    hop = Space("Hop", "extra_move", 1)
    game = (
        LacrimosaScenario(pack=replace(PACK, track=(hop,) * 6))
        .execute("Move 1")
        .play(MovePawn(0, 1))
    )
    assert [fact.space for fact in game.facts(facts.PawnMoved)] == [1, 2, 3, 4, 5, 6, 7]
    assert game.score() == 16


def test_coins_for_each_ability():
    wisdom = ActionCard("Wisdom", effects=(Learn("income", 1), GainPer("ability", 3)))
    assert (
        LacrimosaScenario(pack=replace(PACK, actions=(*PACK.actions, wisdom)))
        .execute("Wisdom")
        .coins()
        == 3
    )


def chained_pack():
    """A pack in which nearly every card leads to others."""
    chain = (Take(among=2), Repeat("own"), Purchase(9), Either((Advance(1), Revisit(), Sell())))
    actions = (
        ActionCard("Spark", 10, 0, (Take(), Advance(1), Refresh(), Shed())),
        ActionCard("Again", 10, 0, (Repeat("rival"), Recall(), Revisit())),
    )
    cards = tuple(
        ScoreCard(pile, pile, 0, 1, (), Matching(1, 1) if pile == "patron" else None, chain, 20)
        for pile in PILES
    )
    track = (Space("Gift", "score_card", 3), Space("Hop", "extra_move", 1))
    return Content("Chained", 9, actions, cards, track)


@pytest.mark.parametrize("bot", [RandomBot, RULES.smart_bot], ids=["random", "smart"])
def test_a_game_ends_however_cards_lead_to_each_other(bot):
    pack = chained_pack()
    packs.check(RULES, pack)
    playout = Playout(RULES, pack, [bot(seat) for seat in range(4)], 1)
    census = RULES.census(playout.table)
    for _ in playout.steps():
        assert max(len(playout.table[state.HELD][seat]) for seat in range(4)) <= 11
    assert playout.table.value(RESULT).winners
    assert RULES.census(playout.table) == census


@pytest.mark.parametrize(
    ("tag", "words"),
    [("viennese", "mean Viennese?"), ("Vienese", "mean Viennese?"), ("Czech, blind", "semicolons")],
)
def test_a_tag_that_just_misses_being_counted_is_a_fault(tag, words):
    added = ScoreCard("New", "composer", 1, 1, (tag, "Bohemian"))
    (fault,) = RULES.check_content(replace(PACK, score_cards=(*PACK.score_cards, added)))
    assert fault.row == len(PACK.score_cards) and words in fault.message
