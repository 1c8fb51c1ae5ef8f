"""The named cards, each word of the vocabulary, and every card and mage of the pack."""

from collections import Counter

import pytest

from kifu_domain.games.res_arcana import RULES, facts, state
from kifu_domain.games.res_arcana.content.effects import (
    Effect,
    Gain,
    GainOneOf,
    Ready,
    Recall,
    Withdraw,
    flattened,
)
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.content.passives import Passive
from kifu_domain.games.res_arcana.content.scores import Score
from kifu_domain.games.res_arcana.moves import (
    Activate,
    Buy,
    Channel,
    Convert,
    Decline,
    EndTurn,
    PickFromRow,
    PickGoods,
    PickHidden,
    PickOwn,
    PickRival,
    PickRivalCard,
    Play,
    UseMage,
)
from tests.domain.games.res_arcana.scenarios import INDEX, PACK, RICH, first_turn


def test_mountain_produces_a_gold():
    assert first_turn(front=["Mountain"]).next_round().seat().stock == Goods(1, 0, 0, 1, 20)


def test_alchemist_turns_an_elixir_into_a_gold():
    game = first_turn(front=["Alchemist"], stock=Goods(elixir=1)).play(Activate("Alchemist"))
    assert game.seat().stock == Goods(gold=1)


def test_cave_converts_to_a_gold():
    assert first_turn(front=["Cave"]).play(Convert("Cave")).seat().stock == Goods(gold=1, life=20)


def test_gatekeeper_is_offered_the_whole_row_and_can_decline():
    game = first_turn(row=["Echo", "Unicorn", "Echo"]).play(UseMage())
    assert game.moves() == [Decline(), PickFromRow("Echo"), PickFromRow("Unicorn")]
    game.refuses(PickFromRow("Griffin"), "RA-12")
    assert game.play(Decline()).seat().bought == ()


def test_clockwork_twin_allows_a_second_play_in_every_turn():
    game = first_turn(front=["Clockwork Twin"], stock=RICH).next_round()
    assert game.play_card("Cave").play_card("Cave").seat().points == 2


def test_bramble_snare_moves_a_rivals_creature_when_played():
    game = first_turn(stock=RICH)
    game.stage(game.rival, front=["Cave", "Griffin"], printed=3).play_card("Bramble Snare")
    assert game.moves() == [Decline(), PickRivalCard(game.rival, "Griffin")]
    rival = game.play(game.moves()[1]).seat(game.rival)
    assert (game.front(game.rival), rival.retired, rival.points) == (["Cave"], ("Griffin",), 3)


@pytest.mark.parametrize(
    ("card", "arrangement", "points"),
    [
        ("Great Oak", {"front": ["Alchemist", "Cave", "Griffin"]}, 2),
        ("Great Oak", {"front": ["Alchemist"] * 4}, 3),
        ("Border Stones", {"front": ["Cave"]}, 2),
        ("Eye of the Gale", {"front": ["Echo"]}, 1),
        ("Hall of Wonders", {"front": ["Echo", "Cave", "Cave"]}, 1 + 1),
        ("Ossuary", {"converted": ["Cave"] * 5}, 2),
        ("Hall of Ancestors", {"retired": ["Cave"] * 3, "reserve": ["Cave"]}, 3),
        ("Locked Coffer", {"stock": Goods(gold=13)}, 2),
        ("Scar Tally", {"stock": Goods(0, 2, 2, 1, life=8)}, 2),
        ("Chimera", {"front": ["Cave", "Echo"]}, 1),
        ("Chimera", {"front": ["Cave", "Echo", "Orrery"]}, 1 + 2),
    ],
)
def test_a_card_scores_for_what_it_counts(card, arrangement, points):
    assert first_turn(**{"stock": RICH} | arrangement).play_card(card).seat().points == points


def test_a_lead_is_lost_when_a_rival_draws_level():
    game = first_turn(stock=RICH).play_card("Pack Leader")
    assert game.seat().points == 1 + 2
    assert game.end_turn().play_card("Alchemist").seat().points == 1


def test_the_hand_counts_bought_cards():
    game = first_turn(front=["Foresight"], hand=["Cave"] * 2, row=["Echo"], stock=RICH)
    assert game.seat(viewer=game.rival).end_points == 0
    assert game.play(Buy("Echo")).seat(viewer=game.rival).end_points == 1


def test_gain_per_stops_at_its_limit():
    game = first_turn(converted=["Cave"] * 6, stock=Goods(death=3)).play_card("Last Rites")
    assert game.seat().stock == Goods(death=4)


@pytest.mark.parametrize(("others", "plays_left"), [(1, 0), (2, 1)])
def test_when_needs_its_count(others, plays_left):
    game = first_turn(front=["Alchemist"] * others, stock=RICH).play_card("Fox Litter")
    assert game.t.value(state.PLAYS_LEFT) == plays_left


def test_gain_one_of_cannot_be_declined():
    game = first_turn(front=["Spark Jar"], stock=RICH).play(Activate("Spark Jar"))
    game.refuses(Decline(), "RA-12")
    game.refuses(PickGoods(Goods(gold=9)), "RA-12")


def test_a_gift_reaches_every_rival_and_a_drain_those_with_no_ward():
    game = first_turn(4, stock=RICH)
    game.stage(game.order[2], front=["Brass Sentinel"]).stage(game.order[3], mage="Warden")
    game.play_card("Golden Rain").play_card("Mourning Bell").next_round().play_card("Harvest Fair")
    stocks = [game.seat(seat).stock for seat in game.order[1:]]
    assert [(stock.elixir, stock.life) for stock in stocks] == [(1, 18), (1, 20), (1, 20)]


@pytest.mark.parametrize("card", ["Ball Lightning", "Unmaking"])
def test_a_ward_cannot_be_chosen(card):
    game = first_turn(3, stock=RICH)
    game.stage(game.rival, front=["Shell Tortoise"]).stage(game.order[2], front=["Cave"])
    assert [move.rival for move in game.play_card(card).moves()[1:]] == [game.order[2]]


def test_steal_takes_only_what_the_rival_has():
    game = first_turn(front=["Thieving Magpie"], stock=Goods(power=1))
    game.stage(game.rival, stock=Goods(gold=3, death=1))
    game.play(Activate("Thieving Magpie"), PickRival(game.rival))
    assert (game.seat().stock, game.seat(game.rival).stock) == (Goods(1, 0, 1), Goods(gold=2))


def test_bury_and_strike_are_asked_one_after_the_other():
    game = first_turn(row=["Echo", "Unicorn"], stock=Goods(4, 0, 1, 2))
    game.stage(game.rival, stock=Goods(gold=3))
    game.play_card("Siege Engine", PickFromRow("Unicorn"), PickRival(game.rival))
    assert (game.t.value(state.ROW), game.t.value(state.ART_DECK)[0]) == (("Echo",), "Unicorn")
    assert (game.seat().stock, game.seat(game.rival).stock) == (Goods(), Goods(gold=1))


def test_shelve_and_retrieve_swap_cards_in_secret():
    game = first_turn(mage="Archivist", hand=["Cave"], reserve=["Tempest"]).play(UseMage())
    steps = [game.act(game.me, PickHidden(card)) for card in ("Cave", "Tempest")]
    seat = game.seat()
    assert (seat.hand, seat.reserve, seat.stock.gold) == (("Tempest",), ("Cave",), 1)
    assert [step.audience for step in steps] == [(game.me,)] * 2
    public = " ".join(fact.story(game.t) for fact, to in game.told if to is None)
    assert "Cave" not in public and "Tempest" not in public


def test_withdraw_pays_only_for_a_card_of_its_kind():
    game = first_turn(front=["Cave", "Orrery"], stock=Goods(power=2)).play_card("Recasting")
    assert game.moves() == [Decline(), PickOwn("Orrery")]
    seat = game.play(PickOwn("Orrery")).seat()
    assert (seat.stock, seat.retired) == (Goods(gold=4), ("Orrery",))


def test_mimic_copies_a_rivals_produce_and_takes_nothing():
    game = first_turn(mage="Mirror Mage")
    game.stage(game.rival, front=["Deep Mine", "Brass Sentinel"], stock=Goods(gold=2))
    game.play(UseMage(), PickRivalCard(game.rival, "Deep Mine"))
    assert game.seat().stock.gold == game.seat(game.rival).stock.gold == 2


def test_ready_gives_one_more_activation_but_not_to_its_like():
    game = first_turn(front=["Winding Key", "Winding Key", "Coin Press"], stock=Goods(power=5))
    game.play(Activate("Coin Press"), Activate("Winding Key"))
    assert game.moves() == [Decline(), PickOwn("Coin Press")]
    game.play(PickOwn("Coin Press"), Activate("Coin Press")).refuses(
        Activate("Coin Press"), "RA-15"
    )


def test_discounts_add_up_by_kind_and_stop_at_nothing():
    game = first_turn(front=["Bellows Hand"] * 3, hand=["Coin Press", "Tool Wall"], stock=RICH)
    sight = game.t.seen_by(game.me)
    assert Play("Tool Wall").label(sight) == "Play Tool Wall for 2 gold and 2 power"
    assert game.stage(stock=Goods()).play(Play("Coin Press")).seat().stock == Goods()


def test_a_bargain_lowers_prices():
    game = first_turn(front=["Guild Charter"], row=["Orrery"], stock=Goods(gold=1))
    assert game.play(Buy("Orrery")).seat().stock == Goods()


@pytest.mark.parametrize(
    ("card", "move", "gains"),
    [
        ("Gilded Anvil", Play("Coin Press"), [Goods(gold=1)]),
        ("Gilded Anvil", Play("Cave"), []),
        ("Cave", Play("Gilded Anvil"), []),
        ("Toll Bridge", Buy("Echo"), [Goods(gold=1, power=1)]),
        ("Bone Picker", Convert("Spring"), [Goods(death=1)]),
        ("Bone Picker", Convert("Bone Picker"), []),
        ("Weather Vane", Channel(), [Goods(power=1)]),
    ],
)
def test_a_trigger_answers_its_event_for_other_cards(card, move, gains):
    hand = ["Coin Press", "Cave", "Gilded Anvil"]
    game = first_turn(front=[card, "Spring"], hand=hand, row=["Echo"], stock=Goods(5, 5, 5, 5))
    assert [fact.goods for fact in game.play(move).facts(facts.Gained)] == gains


def busy_table(**arrangement):
    """A table on which every effect has a target."""
    game = first_turn(
        front=["Honey Bear", "Alchemist", "Coin Press", "Echo"],
        retired=["Cave", "Griffin"],
        reserve=["Spring"],
        converted=["Cave"],
        row=["Unicorn", "Orrery", "Echo"],
        stock=Goods(12, 12, 12, 9, 12),
    )
    game.stage(**arrangement).stage(game.rival, front=["Moss Hare"], stock=Goods(5, 5, 5, 5, 15))
    return game.play(Activate("Coin Press"))


def choose_all(game):
    """Take the first target of each effect, and make room with the oldest card."""
    while (first := game.moves()[0]) != EndTurn():
        game.play(game.moves()[1] if first == Decline() else game.moves()[-1])


@pytest.mark.parametrize("card", PACK.cards, ids=lambda card: card.name)
def test_every_card_is_played_and_does_what_it_prints(card):
    game = busy_table(hand=[card.name, "Barrow"])
    census = RULES.census(game.t)

    def acts(move, effects):
        """Each effect leaves a fact of its own, after that of the move."""
        game.steps.clear()
        game.play(move)
        choose_all(game)
        traces = (facts.Drew, facts.Retired)
        told = [fact for fact, _ in game.told]
        own = [f for f in told if isinstance(f, traces) or getattr(f, "source", "") == card.name]
        assert len(own) >= len(effects)
        assert not game.facts(facts.Lapsed)
        assert all(fact.story(game.t).endswith(".") for fact in told)
        return told[0]

    before = game.seat().stock
    played = acts(Play(card.name), card.on_play)
    assert played == facts.Played(game.me, card.name, card.cost, card.points)
    assert card.on_play or game.seat().stock == before - card.cost
    assert game.seat().printed_points == card.points
    game.end_turn().stage(stock=Goods(12, 12, 12, 2, 12))
    acts(EndTurn(), card.each_turn)
    assert game.facts(facts.Collected)[0].goods.covers(card.produces + Goods(power=1))
    if card.activation:
        game.play(Activate("Coin Press"))
        assert acts(Activate(card.name), card.activation).paid == card.activation_cost
    if not card.once_only:
        game.stage(stock=Goods())
        assert acts(Convert(card.name), ()).goods == card.converts
    assert RULES.census(game.t) == census


@pytest.mark.parametrize("mage", PACK.mages, ids=lambda mage: mage.name)
def test_every_mage_is_used(mage):
    game = busy_table(mage=mage.name, hand=["Barrow"])
    game.steps.clear()
    choose_all(game.play(UseMage()))
    assert game.told[0][0] == facts.MageUsed(game.me, mage.name, mage.cost)
    assert len(game.told) > len(mage.ability)
    assert not game.facts(facts.Lapsed)


def test_the_pack_uses_the_whole_vocabulary():
    used = {type(e) for card in PACK.cards for e in (*card.effects(), *card.passives, *card.scores)}
    words = [kind for kind in RULES.datums if issubclass(kind, Effect | Passive | Score)]
    assert used == {kind for kind in words if not kind.__subclasses__()}


def test_few_cards_differ_from_another_in_numbers_alone():
    def shape(card):
        parts = (card.on_play, card.each_turn, card.activation, card.passives, card.end_scores)
        counted = tuple((type(score), score.tally) for score in card.scores)
        plain = (card.kind, bool(card.points), bool(card.produces))
        return (*plain, counted, *(tuple(map(type, part)) for part in parts))

    assert len(Counter(map(shape, PACK.cards))) >= 90


def test_ra_15_no_loop_in_the_pack_gains_without_end():
    """Whatever can be repeated at will uses up a card, or adds nothing to a weighted stock.

    Nothing repeatable resets a limit, since readying and recalling have limits of their own.
    """

    def weight(goods):
        return 4 * (goods.gold + goods.elixir + goods.death) + 8 * goods.power + goods.life

    repeatable = [c for c in PACK.cards if c.activation and not c.uses and not c.once_only]
    assert len(repeatable) >= 4
    for card in repeatable:
        (effect,) = card.activation
        assert isinstance(effect, Gain | GainOneOf | Withdraw), card.name
        if not isinstance(effect, Withdraw):
            gains = effect.choices if isinstance(effect, GainOneOf) else [effect.goods]
            assert max(map(weight, gains)) <= weight(card.activation_cost), card.name
    assert all(INDEX.cards[name].uses for name in INDEX.readiers)
    for card in PACK.cards:
        triggered = [effect for p in card.passives for effect in getattr(p, "then", ())]
        assert not any(isinstance(e, Recall) for e in flattened([*card.activation, *triggered]))
        assert not any(isinstance(e, Ready) for e in flattened(triggered))


def test_printed_text_is_made_from_the_data():
    glossary = RULES.glossary(INDEX)
    assert glossary["Coin Press"] == (
        "Artifact. Cost: 2 gold. Activate (pay 1 power, once a turn): gain 3 gold."
        " Converts to 2 gold."
    )
    assert "Whenever you play another artifact" in glossary["Gilded Anvil"]
    assert "Whenever you play a spell" in glossary["Hexer"]
    assert set(glossary) == {*INDEX.cards, *INDEX.mages}
