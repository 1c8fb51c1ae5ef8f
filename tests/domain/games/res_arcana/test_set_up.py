from collections import Counter

import pytest

from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.moves import (
    ChooseDeck,
    ChooseMage,
    OpenWith,
    PickFromRow,
    PickRivalCard,
    Play,
    SetAside,
)
from kifu_domain.kit import SPECTATOR, WAITING
from tests.domain.games.res_arcana.scenarios import INDEX, PACK, RICH, ResArcanaScenario, at_openers


def test_ra_1_the_pack_has_its_boards_and_decks():
    assert list(Counter(mage.board for mage in PACK.mages).values()) == [2] * 8
    assert len({(mage.ability, mage.cost, mage.passives) for mage in PACK.mages}) == 16
    assert Counter(deck.kind for deck in PACK.decks) == {"personal": 5, "art": 5}
    assert list(Counter(deck for card in PACK.cards for deck in card.decks).values()) == [26] * 10
    assert len({card.text() for card in PACK.cards}) == len(PACK.cards) >= 70


def test_ra_1_the_art_decks_are_shuffled_into_one():
    t = ResArcanaScenario().t
    central = [*t.value(state.ART_DECK), *t.value(state.ROW)]
    assert len(central) == 130
    assert sorted(central) == sorted(INDEX.art_deck)
    assert len({INDEX.cards[card].decks[0] for card in central[:26]}) > 2


def test_ra_2_lots_give_no_board_or_deck_twice_and_anyone_can_be_first():
    games = [ResArcanaScenario(5, seed=seed) for seed in range(25)]
    for game in games:
        assert len({INDEX.mages[mage].board for mage in game.t[state.MAGE].values()}) == 5
        assert set(game.t[state.DECK_NAME].values()) == set(INDEX.decks)
    assert {game.me for game in games} == set(range(5))
    assert {mage for game in games for mage in game.t[state.MAGE].values()} == set(INDEX.mages)


def test_ra_2_choosing_goes_in_reverse_turn_order():
    game, choosers = ResArcanaScenario(3, mages="choose"), []
    for mage, deck in (("Gatekeeper", "Crypt"), ("Tinker", "Forge"), ("Hexer", "Storm")):
        choosers.append(game.asked)
        game.play(ChooseMage(mage), ChooseDeck(deck))
        assert (game.seat(choosers[-1]).mage, game.seat(choosers[-1]).deck) == (mage, deck)
    assert choosers == game.order[::-1]
    assert set(game.seat().hand) <= set(INDEX.decks["Storm"])


def test_ra_2_a_board_or_deck_cannot_be_chosen_twice():
    game = ResArcanaScenario(mages="choose").play(ChooseMage("Gatekeeper"), ChooseDeck("Crypt"))
    game.refuses(ChooseMage("Wayfarer"), "RA-2", "board is taken")
    game.refuses(ChooseMage("Tinkr"), "RA-2", "Did you mean Tinker")
    game.play(ChooseMage("Tinker")).refuses(ChooseDeck("Crypt"), "RA-2")


def test_ra_3_everyone_starts_with_life_alone():
    game = ResArcanaScenario(4)
    assert [game.seat(seat).stock for seat in range(4)] == [Goods(life=20)] * 4


def test_ra_4_three_of_eight_cards_are_set_aside_in_secret():
    game = ResArcanaScenario()
    drawn = game.seat(0).hand
    assert len(drawn) == 8
    game.refuses(SetAside(drawn[:2]), "RA-4", "Choose 3")
    game.refuses(SetAside((*drawn[:2], "Unicorn")), "RA-4")
    step = game.act(0, SetAside(drawn[1:4]))
    assert step.audience == (0,)
    own, seen = game.seat(0, viewer=0), game.seat(0, viewer=1)
    assert own.reserve == drawn[1:4]
    assert sorted(own.hand) == sorted(drawn[:1] + drawn[4:])
    assert (seen.hand, seen.reserve, seen.hand_size, seen.reserve_size) == ((), (), 5, 3)
    assert all(to == (fact.seat,) for fact, to in game.told if isinstance(fact, facts.CardsSeen))


def test_ra_5_openers_are_free_secret_and_shown_together():
    game = at_openers().stage(0, hand=["Master's Seal"]).stage(1, hand=["Elder Stag"])
    game.refuses(OpenWith("Cave"), "RA-5")
    assert game.act(0, OpenWith("Master's Seal")).audience == (0,)
    assert game.seat(0, viewer=0).opener == ("Master's Seal",)
    for viewer in (1, SPECTATOR):
        assert game.seat(0, viewer).opener == game.seat(0, viewer).front == ()
    game.act(1, OpenWith("Elder Stag"))
    assert [game.front(seat) for seat in (0, 1)] == [["Master's Seal"], ["Elder Stag"]]
    assert [game.seat(seat).points for seat in (0, 1)] == [2, 2]
    assert game.seat(game.rival).stock == Goods(life=20)


def test_ra_5_on_play_effects_apply_in_turn_order():
    game = at_openers(3)
    for seat in game.order:
        game.stage(seat, hand=["Mourning Bell"], mage="Tinker")
    game.next_round()
    assert [fact.seat for fact in game.facts(facts.Harmed)][::2] == game.order
    assert [game.seat(seat).stock.life for seat in range(3)] == [16] * 3


def test_ra_5_an_openers_extra_play_is_lost():
    game = at_openers().stage(0, hand=["Quickening"]).stage(1, hand=["Quickening"])
    game.next_round()
    assert list(game.t[WAITING]) == [game.me]
    assert game.t.value(state.PLAYS_LEFT) == 1
    assert not game.facts(facts.PlayGranted)


@pytest.mark.parametrize("seats", range(2, 6))
def test_ra_6_the_row_has_a_card_more_than_there_are_players(seats):
    assert len(ResArcanaScenario(seats).t.seen_by(SPECTATOR).value(state.ROW)) == seats + 1


def opening_with(mine, theirs):
    game = at_openers().stage(row=["Griffin"])
    game.stage(hand=[mine]).stage(game.rival, hand=[theirs])
    game.act(game.me, OpenWith(mine))
    game.act(game.rival, OpenWith(theirs))
    return game


def test_ra_5_all_first_cards_are_told_before_any_effect():
    game = opening_with("Bramble Snare", "Honey Bear")
    assert [fact.card for fact in game.facts(facts.Opened)] == ["Bramble Snare", "Honey Bear"]
    game.play(PickRivalCard(game.rival, "Honey Bear"))
    assert (game.front(game.rival), game.t[state.POINTS][game.rival]) == ([], 1)


def test_ra_5_the_default_first_card_harms_no_rival_if_another_is_held():
    game = at_openers().stage(0, hand=["Mourning Bell", "Plague Cart", "Cave"])
    assert game.referee.default(0) == OpenWith("Cave")
    assert len(game.moves(0)) == 3


def test_ra_18_a_card_that_a_first_card_takes_can_be_played_in_the_first_turn():
    game = opening_with("Crossroads Inn", "Cave")
    game.play(PickFromRow("Griffin")).stage(stock=RICH)
    assert game.play(Play("Griffin")).front() == ["Crossroads Inn", "Griffin"]
