from typing import get_args

import pytest

from kifu_domain.bots import RandomBot
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join, ShowShare
from kifu_domain.games.l5r import RULES, facts
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.content.decks import Copies, Deck
from kifu_domain.games.l5r.content.schema import HoldingRow, StrongholdRow
from kifu_domain.games.l5r.play import stats
from kifu_domain.kit import ALL_SEEING, BROUGHT, SPECTATOR, Refusal, chance, replace
from kifu_sim.playout import Playout
from tests.domain.games.l5r.scenarios import (
    BLUE,
    BUNDLED,
    DECKS,
    INDEX,
    PACK,
    RED,
    FirstTurn,
    deck_of,
    with_rows,
)


def started(*decks, seed=1, pack=BUNDLED):
    brought = [DECKS.get(deck, deck) for deck in decks]
    return Playout(RULES, pack, [RandomBot(0)] * len(decks), seed, brought=brought).table


def refusal_of(deck):
    with pytest.raises(Refusal) as raised:
        started(deck, "Crab")
    return str(raised.value)


def crab_with(*more):
    return replace(DECKS["Crab"], cards=(*DECKS["Crab"].cards, *(Copies(*each) for each in more)))


def test_l5_1_each_faction_has_a_legal_deck_and_seats_may_share_one():
    factions = [INDEX.cards[deck.stronghold].faction for deck in DECKS.values()]
    assert factions == list(get_args(v.Faction))[:12]  # the rest are of other packs
    assert [deck.faults(INDEX) for deck in DECKS.values()] == [[]] * 12
    assert [family.faction for family in RULES.view(started("Naga", "Naga")).families] == [
        "naga"
    ] * 2


def test_l5_2_a_stronghold_starts_in_play_and_sets_the_family_up():
    family = RULES.view(started(deck_of("Keep"), "Lion", pack=PACK)).families[RED]
    assert (family.faction, family.province_strength, family.gold, family.honor) == (
        "crab",
        5,
        3,
        5,
    )
    assert [card.card for card in family.estate] == ["Keep"]
    assert all(row.abilities for row in BUNDLED.strongholds)


def test_l5_2_province_strength_changes_and_a_strongholds_gold_does_not():
    game = FirstTurn()
    farm, keep = game.put(RED, "Farm"), game[s.STRONGHOLD][RED]
    game.put(RED, "Stone Quarry")
    game.offer(RED, "Bountiful Harvest")
    game.t.set(s.MODIFIERS, keep, (s.Modifier("gold", 4, "game", "Blank"),))
    game.begin("events")
    assert stats.province_strength(game.t, RED) == 6
    assert (stats.gold(game.t, farm), stats.gold(game.t, keep)) == (3, 3)


def test_l5_3_a_stronghold_overrules_the_rules_and_other_cards():
    rules = (
        ab.Override("provinces", 5),
        ab.Override("starting_hand", 2),
        ab.Override("end_draw", 3),
    )
    rival = HoldingRow(
        "Rival", 0, 0, abilities=(ab.Override("end_draw", 0), ab.Adjust("end_draw", 1))
    )
    fort = StrongholdRow("Fort", "crab", 5, 3, 5, rules)
    pack = with_rows(PACK, strongholds=[fort], holdings=[rival])
    family = RULES.view(started(deck_of("Fort"), "Lion", pack=pack)).families[RED]
    assert (len(family.provinces), family.hand_size) == (5, 2)
    game = FirstTurn("Fort", pack=pack)
    game.put(RED, "Rival"), game.put(BLUE, "Rival")
    game.begin("end").next_turn()
    assert [fact.count for fact in game.facts(facts.CardsDrawn)] == [3, 1]


def test_l5_4_each_deck_has_thirty_cards_or_more():
    short = refusal_of(Deck("Library of Embers", (Copies("Rice Terraces", 3),)))
    assert "dynasty deck has 3 cards, and needs 30. (L5-4)" in short
    assert "fate deck has 0 cards, and needs 30. (L5-4)" in short


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (crab_with(("Village Levy", 1)), "is a token"),
        (crab_with(("Rice Terace", 1)), "Did you mean Rice Terraces?"),
        (crab_with(("Rice Terraces", -3)), "count of 1 or more"),
        (crab_with(("Arson", 2**31 - 1)), "may have 300"),
        (crab_with(*[("Arson", 1)] * 700), "different cards at most"),
        (crab_with(("Library of Embers", 1)), "exactly one stronghold"),
        (deck_of("Arson"), "not a stronghold"),
    ],
)
def test_l5_4_a_malformed_deck_is_refused_with_its_cause(deck, cause):
    assert cause in refusal_of(deck)


def test_l5_4_a_deck_stays_secret_and_a_seat_without_one_gets_a_ready_made_one():
    t = started("Crane", None)
    assert t.seen_by(RED)[BROUGHT][RED] == DECKS["Crane"]
    assert t.seen_by(BLUE)[BROUGHT][RED] is None
    assert RULES.view(t).families[BLUE].stronghold in {deck.stronghold for deck in DECKS.values()}


@pytest.mark.parametrize(
    ("card", "most"),
    [
        ("Arson", 3),
        ("Spring Floods", 1),
        ("Ring of the Silent Void", 1),
        ("The Grand Bazaar", 1),
        ("Plain Katana - exp", 1),
    ],
)
def test_l5_5_copies_are_limited(card, most):
    assert crab_with((card, most)).faults(INDEX) == []
    assert f"of {card}; the limit is {most}" in refusal_of(crab_with((card, most), (card, 1)))


def test_l5_6_decks_are_shuffled_apart_and_an_opponents_share_cuts_them():
    def decks(share):
        secret = chance.fixed_secret(1)
        referee, _ = Referee.create(RULES, new_setup(RULES, 2, BUNDLED, secret), secret)
        referee.act(RED, Join("a", bring=DECKS["Crab"]))
        referee.act(BLUE, Join("b", b"", chance.commitment(share), DECKS["Crab"]))
        referee.act(BLUE, ShowShare(share))
        return referee.table[s.DYNASTY_DECK][RED], referee.table[s.FATE_DECK][RED]

    dynasty, fate = decks(bytes(32))
    assert {INDEX.cards[card].deck for card in dynasty} == {"dynasty"}
    assert {INDEX.cards[card].deck for card in fate} == {"fate"}
    assert decks(bytes(32)) == (dynasty, fate)
    cut = decks(bytes([1] * 32))
    assert cut[0] != dynasty and cut[1] != fate


def test_l5_7_face_down_cards_are_hidden_from_their_owner_too_and_hands_from_others():
    t = started("Lion", "Crab")  # the Crab has not had a turn yet
    seen = {who: RULES.view(t.seen_by(who)).families[BLUE] for who in (RED, BLUE, ALL_SEEING)}
    assert [(p.card, p.face_down) for p in seen[BLUE].provinces] == [("", True)] * 4
    assert t.seen_by(BLUE)[s.FACE_DOWN][BLUE] == ()
    assert all(province.card for province in seen[ALL_SEEING].provinces)
    assert (len(seen[BLUE].hand), seen[RED].hand, seen[RED].hand_size) == (5, (), 5)


def test_l5_8_honor_and_discards_are_public_and_tokens_come_and_go():
    game = FirstTurn()
    soldier = game.put(RED, "Soldier")
    game.hold(RED, "Muster the Villages", "Slay")
    game.offer(RED, "Mine")
    census = RULES.census(game.t)
    game.begin().play(m.Play("Muster the Villages"))
    assert stats.unit_force(game.t, soldier) == 4
    game.play(m.Play("Slay", target=soldier))
    game.play_defaults("buy from the provinces")
    game.play(m.Dismiss(1, "Mine"))
    family = game.view(SPECTATOR).families[RED]
    assert (family.honor, family.dynasty_discards) == (5, ("Mine",))
    assert family.fate_discards == ("Muster the Villages", "Slay")
    assert RULES.census(game.t) == census


def test_l5_9_the_most_honored_goes_first_by_lot_among_equals():
    firsts = {started("Lion", "Junzo", "Lion", seed=seed).value(s.FIRST) for seed in range(12)}
    assert firsts == {0, 2}


def test_l5_9_an_empty_deck_is_not_remade():
    game = FirstTurn()
    game.t.fill(s.FATE_DECK, RED, ()), game.t.fill(s.DYNASTY_DECK, RED, ())
    game.t.place(s.FATE_DISCARDS, RED, "Blank")
    game.offer(RED, "Farm")
    game.begin("dynasty").play(m.Dismiss(1, "Farm"))
    family = game.view(RED).families[RED]
    assert (game.asked, family.hand, family.provinces[0].face_down) == (BLUE, (), False)
