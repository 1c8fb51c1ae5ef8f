"""How the characters answer offers, and what a hustler can get out of them."""

from collections import Counter

import pytest

from kifu_domain import deals
from kifu_domain.bots import RandomBot
from kifu_domain.bots.characters import CHARACTERS, character
from kifu_domain.bots.personalities import PERSONALITIES
from kifu_domain.bots.valuation import Valuation
from kifu_domain.games.lacrimosa.promises import LeavePile
from kifu_domain.games.rising_sun.state import BETRAYAL_CARDS, COINS, HONOR
from kifu_domain.kit import Move, Refusal
from kifu_sim import Game
from tests.domain.deals import hustlers
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation, pays


class Fighter(RandomBot):
    """A bot that fights whenever it can, and otherwise plays its default."""

    def choose(self, prompt):
        return FIGHT if FIGHT in prompt.moves else prompt.moves[0]


@pytest.mark.parametrize(
    ("name", "blue_leads", "stance"),
    [
        ("honest", False, WITHDRAW),
        ("opportunist", True, WITHDRAW),
        ("opportunist", False, FIGHT),
        ("treacherous", True, FIGHT),
    ],
)
def test_a_character_takes_a_good_bribe_and_acts_in_character(name, blue_leads, stance):
    s, bot = Negotiation(), character(name, Fighter(), 1)
    s.battle(BLUE)
    s.arrange(HONOR, {BLUE if blue_leads else RED: 5})
    offer = s.offer(RED, "I pay blue 4; blue withdraws")
    assert bot.negotiate(s.t.seen_by(BLUE), BLUE) == deals.Accept(offer)
    s.act(BLUE, deals.Accept(offer))
    assert (bot.choose(s.prompt(BLUE)) == WITHDRAW) == (stance == WITHDRAW)


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_character_turns_down_a_bad_offer(name):
    s = Negotiation()
    offer = s.offer(RED, "blue pays me 5")
    assert character(name, Fighter(), 1).negotiate(s.t.seen_by(BLUE), BLUE) == deals.Decline(offer)


def test_characters_that_are_made_afresh_for_each_step_stop_talking():
    s = Negotiation()
    s.battle(BLUE)
    start = s.t.step
    for seed in range(300):
        seat = seed % 3
        bot = character(CHARACTERS[seat], Fighter(), seed)
        if action := bot.negotiate(s.t.seen_by(seat), seat):
            s.act(seat, action)
    assert start < s.t.step < start + 30 and s.waiting == [RED, BLUE]


def test_an_unknown_character_is_refused():
    with pytest.raises(Refusal, match="honest, opportunist and treacherous"):
        character("sly", Fighter())


def answer(s, name, text, seed=1):
    """What Blue, as a character, says to Red's offer. The answer is made."""
    s.offer(RED, text)
    action = character(name, Fighter(), seed).negotiate(s.t.seen_by(BLUE), BLUE)
    s.act(BLUE, action)
    return action


def battle_with_no_cards(*joiners):
    s = Negotiation()
    s.arrange(BETRAYAL_CARDS, {RED: 0})
    s.battle(*joiners)
    return s


@pytest.mark.parametrize("name", CHARACTERS)
@pytest.mark.parametrize("first", ["I withdraw; blue pays me 1", "blue pays me 1 if I withdraw"])
def test_a_character_buys_a_promise_once(name, first):
    s = battle_with_no_cards(BLUE)
    assert isinstance(answer(s, name, first), deals.Accept)
    for again in ("I withdraw", "I keep peace with blue", "I support blue"):
        assert isinstance(answer(s, name, f"{again}; blue pays me 1"), deals.Decline)
    assert isinstance(answer(s, name, "blue pays me 1 if I withdraw"), deals.Decline)


def test_a_character_pays_no_more_for_copies_in_one_offer():
    s = battle_with_no_cards(BLUE)
    action = answer(s, "honest", "I withdraw; I withdraw; I withdraw; blue pays me 4")
    assert sum(term.coins for term in action.terms) <= 2


@pytest.mark.parametrize("name", CHARACTERS)
@pytest.mark.parametrize(
    ("joiner", "empty"),
    [
        (BLUE, "I will not commit bushido 9 or more"),
        (BLUE, "I withdraw if I commit bushido 9 or more"),
        (BLUE, "I keep peace with green"),
        (BLUE, "I will not support blue"),
        (BLUE, "I pay blue 5 if I commit bushido 9 or more"),
        (BLUE, 'I promise "my friendship"'),
        (GREEN, "I withdraw"),
    ],
)
def test_a_character_pays_nothing_for_an_empty_promise(name, joiner, empty):
    s = battle_with_no_cards(joiner)
    assert isinstance(answer(s, name, f"to blue: {empty}; blue pays me 1"), deals.Decline)


def test_a_character_pays_nothing_for_a_promise_that_a_third_seat_holds():
    s = battle_with_no_cards(BLUE, GREEN)
    s.act(GREEN, deals.Accept(s.offer(RED, "public, to green: I withdraw")))
    assert isinstance(answer(s, "honest", "I withdraw; blue pays me 1"), deals.Decline)


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_character_does_not_lend_against_a_sure_thing(name):
    s = battle_with_no_cards(BLUE)
    action = answer(s, name, "I pay blue 4; blue pays me 5 if I do not commit bushido 9 or more")
    assert isinstance(action, deals.Decline)


def test_a_character_pays_a_seat_with_a_betrayal_card_only_once_it_has_withdrawn():
    s = Negotiation()
    s.battle(BLUE)
    (term,) = answer(s, "honest", "I withdraw; blue pays me 1").terms
    assert (term.debtor, term.coins, term.condition.seat) == (BLUE, 1, RED)


def test_a_character_makes_a_truce_with_a_seat_that_holds_a_card_for_a_deposit():
    s = Negotiation()
    deposit, *truce = answer(s, "honest", "I keep peace with blue; blue keeps peace with me").terms
    assert (deposit.debtor, deposit.coins, len(truce)) == (RED, 2, 2)


@pytest.mark.parametrize("version", [1, None])
@pytest.mark.parametrize("name", CHARACTERS)
def test_a_farmer_gets_no_honor_from_a_character_before_the_first_pick(name, version):
    assert honor_at_the_first_pick(name, version) == 0


def test_a_farmer_plays_five_cards_on_gifts_under_version_1_alone():
    assert [honor_at_the_first_pick(None, version) for version in (1, None)] == [5, 0]


def honor_at_the_first_pick(rival, version):
    game, seat = hustlers.playout(hustlers.Farmer, rival, 2, 0, version)
    next(step for step in game.steps() if isinstance(step.action, Move))
    return game.table[HONOR][seat]


@pytest.mark.parametrize("kind", [hustlers.Reseller, hustlers.EmptySeller])
@pytest.mark.parametrize("name", CHARACTERS)
def test_a_hustler_does_not_drain_a_character_in_whole_games(kind, name):
    taken = 0
    for seed in range(4):
        game, seat = hustlers.playout(kind, name, 2, seed)
        paid = [f for step in game.steps() for f, _ in step.told if isinstance(f, deals.CoinsPaid)]
        taken += sum(each.coins for each in paid if each.payee == seat)
    assert taken <= 4


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("blue pays me 5", "That does nothing for my chances."),
        (
            "I withdraw; blue pays me 4 if I commit bushido 9 or more; blue pays me 7",
            "enough coins",
        ),
    ],
)
def test_a_character_tells_the_offerer_why_it_declines(text, reason):
    s, bot = battle_with_no_cards(GREEN), character("honest", Fighter(), 1)
    s.offer(RED, f"to blue: {text}")
    s.act(BLUE, bot.negotiate(s.t.seen_by(BLUE), BLUE))
    said = bot.negotiate(s.t.seen_by(BLUE), BLUE)
    assert reason in said.text and said.to == (RED,)


def prices(s):
    return Valuation(s.t.seen_by(BLUE), BLUE, None, PERSONALITIES["honest"], Fighter(), Counter())


def test_a_coin_paid_to_the_likeliest_winner_costs_the_most():
    s = Negotiation().arrange(HONOR, {RED: 9})
    to_red, to_green = (prices(s).gain([pays(2, BLUE, each)], False) for each in (RED, GREEN))
    assert to_red < 1.2 * to_green < 0


def test_a_bribe_buys_less_from_a_seat_that_has_coins_to_spare():
    poor, rich = (Negotiation(seats=2).arrange(COINS, {BLUE: coins}) for coins in (1, 60))
    assert 0 < prices(rich).gain([pays(3)], False) < 0.7 * prices(poor).gain([pays(3)], False)


def test_with_no_coins_a_character_asks_for_a_promise_in_return():
    game, bot = Game("lacrimosa", seats=3, seed=1), character("opportunist", Fighter(), 1)
    wanted = deals.Term(BLUE, RED, "will", promise=LeavePile("work"))
    game.act(deals.Offer((wanted,)), RED)
    counter = bot.negotiate(game.sight(BLUE), BLUE)
    game.act(counter, BLUE)
    assert counter.counters and [term.debtor for term in counter.terms] == [BLUE, RED]
