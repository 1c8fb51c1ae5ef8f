from collections import Counter

import pytest

from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.goods import Goods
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
from tests.domain.games.res_arcana.scene import LIBRARY, PACK, RICH, Scene, at_openers


def test_ra_1_the_pack_has_its_boards_and_decks():
    assert list(Counter(mage.board for mage in PACK.mages).values()) == [2] * 8
    assert len({(mage.ability, mage.cost, mage.passives) for mage in PACK.mages}) == 16
    assert Counter(deck.kind for deck in PACK.decks) == {"personal": 5, "art": 5}
    assert list(Counter(deck for card in PACK.cards for deck in card.decks).values()) == [26] * 10
    assert len({card.text() for card in PACK.cards}) == len(PACK.cards) >= 70


def test_ra_1_the_art_decks_are_shuffled_into_one():
    t = Scene().t
    central = [*t.value(state.ART_DECK), *t.value(state.ROW)]
    assert len(central) == 130
    assert sorted(central) == sorted(LIBRARY.art_deck)
    assert len({LIBRARY.cards[card].decks[0] for card in central[:26]}) > 2


def test_ra_2_lots_give_no_board_or_deck_twice_and_anyone_can_be_first():
    scenes = [Scene(5, seed) for seed in range(25)]
    for scene in scenes:
        assert len({LIBRARY.mages[mage].board for mage in scene.t[state.MAGE].values()}) == 5
        assert set(scene.t[state.DECK_NAME].values()) == set(LIBRARY.decks)
    assert {scene.me for scene in scenes} == set(range(5))
    assert {mage for scene in scenes for mage in scene.t[state.MAGE].values()} == set(LIBRARY.mages)


def test_ra_2_choosing_goes_in_reverse_turn_order():
    scene, choosers = Scene(3, mages="choose"), []
    for mage, deck in (("Gatekeeper", "Crypt"), ("Tinker", "Forge"), ("Hexer", "Storm")):
        choosers.append(scene.asked)
        scene.do(ChooseMage(mage), ChooseDeck(deck))
        assert (scene.seat(choosers[-1]).mage, scene.seat(choosers[-1]).deck) == (mage, deck)
    assert choosers == scene.order[::-1]
    assert set(scene.seat().hand) <= set(LIBRARY.decks["Storm"])


def test_ra_2_a_board_or_deck_cannot_be_chosen_twice():
    scene = Scene(mages="choose").do(ChooseMage("Gatekeeper"), ChooseDeck("Crypt"))
    scene.refuses(ChooseMage("Wayfarer"), "RA-2", "board is taken")
    scene.refuses(ChooseMage("Tinkr"), "RA-2", "Did you mean Tinker")
    scene.do(ChooseMage("Tinker")).refuses(ChooseDeck("Crypt"), "RA-2")


def test_ra_3_everyone_starts_with_life_alone():
    scene = Scene(4)
    assert [scene.seat(seat).stock for seat in range(4)] == [Goods(life=20)] * 4


def test_ra_4_three_of_eight_cards_are_set_aside_in_secret():
    scene = Scene()
    drawn = scene.seat(0).hand
    assert len(drawn) == 8
    scene.refuses(SetAside(drawn[:2]), "RA-4", "Choose 3")
    scene.refuses(SetAside((*drawn[:2], "Unicorn")), "RA-4")
    step = scene.act(0, SetAside(drawn[1:4]))
    assert step.audience == (0,)
    own, seen = scene.seat(0, viewer=0), scene.seat(0, viewer=1)
    assert own.reserve == drawn[1:4]
    assert sorted(own.hand) == sorted(drawn[:1] + drawn[4:])
    assert (seen.hand, seen.reserve, seen.hand_size, seen.reserve_size) == ((), (), 5, 3)
    assert all(to == (fact.seat,) for fact, to in scene.told if isinstance(fact, facts.CardsSeen))


def test_ra_5_openers_are_free_secret_and_shown_together():
    scene = at_openers().arrange(0, hand=["Master's Seal"]).arrange(1, hand=["Elder Stag"])
    scene.refuses(OpenWith("Cave"), "RA-5")
    assert scene.act(0, OpenWith("Master's Seal")).audience == (0,)
    assert scene.seat(0, viewer=0).opener == ("Master's Seal",)
    for viewer in (1, SPECTATOR):
        assert scene.seat(0, viewer).opener == scene.seat(0, viewer).front == ()
    scene.act(1, OpenWith("Elder Stag"))
    assert [scene.front(seat) for seat in (0, 1)] == [["Master's Seal"], ["Elder Stag"]]
    assert [scene.seat(seat).points for seat in (0, 1)] == [2, 2]
    assert scene.seat(scene.rival).stock == Goods(life=20)


def test_ra_5_on_play_effects_apply_in_turn_order():
    scene = at_openers(3)
    for seat in scene.order:
        scene.arrange(seat, hand=["Mourning Bell"], mage="Tinker")
    scene.next_round()
    assert [fact.seat for fact in scene.facts(facts.Harmed)][::2] == scene.order
    assert [scene.seat(seat).stock.life for seat in range(3)] == [16] * 3


def test_ra_5_an_openers_extra_play_is_lost():
    scene = at_openers().arrange(0, hand=["Quickening"]).arrange(1, hand=["Quickening"])
    scene.next_round()
    assert list(scene.t[WAITING]) == [scene.me]
    assert scene.t.value(state.PLAYS_LEFT) == 1
    assert not scene.facts(facts.PlayGranted)


@pytest.mark.parametrize("seats", range(2, 6))
def test_ra_6_the_row_has_a_card_more_than_there_are_players(seats):
    assert len(Scene(seats).t.seen_by(SPECTATOR).value(state.ROW)) == seats + 1


def opening_with(mine, theirs):
    scene = at_openers().arrange(row=["Griffin"])
    scene.arrange(hand=[mine]).arrange(scene.rival, hand=[theirs])
    scene.act(scene.me, OpenWith(mine))
    scene.act(scene.rival, OpenWith(theirs))
    return scene


def test_ra_5_all_first_cards_are_told_before_any_effect():
    scene = opening_with("Bramble Snare", "Honey Bear")
    assert [fact.card for fact in scene.facts(facts.Opened)] == ["Bramble Snare", "Honey Bear"]
    scene.do(PickRivalCard(scene.rival, "Honey Bear"))
    assert (scene.front(scene.rival), scene.t[state.POINTS][scene.rival]) == ([], 1)


def test_ra_5_the_default_first_card_harms_no_rival_if_another_is_held():
    scene = at_openers().arrange(0, hand=["Mourning Bell", "Plague Cart", "Cave"])
    assert scene.referee.default(0) == OpenWith("Cave")
    assert len(scene.referee.prompt(0).moves) == 3


def test_ra_18_a_card_that_a_first_card_takes_can_be_played_in_the_first_turn():
    scene = opening_with("Crossroads Inn", "Cave")
    scene.do(PickFromRow("Griffin")).arrange(stock=RICH)
    assert scene.do(Play("Griffin")).front() == ["Crossroads Inn", "Griffin"]
