"""What an imagined game remembers, and what it draws anew. The conformance suite has the rest."""

from collections import Counter
from random import Random

import pytest

import bluff
from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.bots import CannotImagine, RandomBot
from kifu_domain.games.l5r import facts as l5r_facts
from kifu_domain.games.l5r import state as l5r
from kifu_domain.games.l5r.content.decks import Deck
from kifu_domain.games.l5r.play.orders import switches
from kifu_domain.games.lacrimosa import facts as lacrimosa_facts
from kifu_domain.games.lacrimosa import state as lacrimosa
from kifu_domain.games.res_arcana import state as res_arcana
from kifu_domain.games.rising_sun import state as rising_sun
from kifu_domain.games.rising_sun.moves import GiveCard
from kifu_domain.imagining import Knowledge
from kifu_domain.kit import ALL_SEEING, BROUGHT
from kifu_domain.kit.common import AGENDA, QUESTIONS
from kifu_sim import Game


def after(name, seats, happened, seeds=range(60), steps=400, **settings):
    """A random game just after a step of which something is true, and that something."""
    for seed in seeds:
        game, bot = Game(name, seats, seed=seed, **settings), RandomBot(seed)
        while not game.over and game.step < steps:
            game.act(bot.choose(game.prompt()))
            if not game.over and (found := happened(game._history.steps[-1])):
                return game, found
    raise AssertionError("It never happened.")


def told(kind):
    return lambda step: next((fact for fact, _ in step.told if isinstance(fact, kind)), None)


def worlds(game, seat, count=30):
    return [game.imagine(seat, seed=seed).sight(ALL_SEEING) for seed in range(count)]


def test_a_sealed_pick_is_any_of_the_four_as_often():
    game = Game("rising-sun", 3, seed=1)
    game.act("Pick War")
    picks = Counter(t[rising_sun.SEALED_PICK][0] for t in worlds(game, 1, 200))
    assert len(picks) == 4 and min(picks.values()) > 30
    assert {t[rising_sun.SEALED_PICK][0] for t in worlds(game, 0)} == {"war"}


def test_every_unseen_card_can_be_the_one_that_a_rival_has_laid():
    game = Game("bluff", 2, seed=1)
    game.act(game.legal_moves()[0])
    laid = Counter(t[bluff.LAID][0][0] for t in worlds(game, 1, 360))
    assert set(laid) == set(bluff.CARDS) - set(game.observe(1).hand) and min(laid.values()) > 12


def test_a_promise_is_judged_by_the_imagined_move():
    game, verdicts = Game("bluff", 2, seed=1), set()
    game.act(deals.Propose("I bid low"), 0)
    game.act(deals.Accept(game.step), 1)
    game.act(game.legal_moves()[0])
    for seed in range(20):
        world = game.imagine(1, seed=seed)
        (card,) = world.sight(0)[bluff.LAID][0]
        world.act(world.legal_moves()[0])
        (past,) = world.sight(1)[deals.state.PAST_DEALS].values()
        assert past.verdicts == ("kept" if card <= 7 else "broken",)
        verdicts.update(past.verdicts)
    assert len(verdicts) == 2


def test_a_rival_keeps_a_secured_promise_in_its_sealed_move():
    game = Game("rising-sun", 2, seed=1)
    game.act(deals.Propose("secured: I will not pick with mandate war"), 0)
    game.act(deals.Accept(game.step), 1)
    game.act("Pick Buy")
    assert {t[rising_sun.SEALED_PICK][0] for t in worlds(game, 1)} == {"buy", "gods", "emperor"}


def test_a_card_that_was_given_is_in_the_winners_hand():
    game, step = after("rising-sun", 3, lambda s: isinstance(s.action, GiveCard) and s)
    (winner,) = {key for var, key, *_ in step.edits if var is rising_sun.BUSHIDO} - {step.seat}
    hands = {tuple(sorted(t[rising_sun.BUSHIDO][winner])) for t in worlds(game, step.seat)}
    assert len(hands) > 3 and all(step.action.bushido in hand for hand in hands)


def test_cards_put_under_a_pile_stay_there():
    game, cleared = after("lacrimosa", 4, told(lacrimosa_facts.MarketCleared))
    stack = lacrimosa.STACKS[cleared.pile]
    piles = {t.value(stack) for t in worlds(game, 0)}
    real = game.sight(ALL_SEEING).value(stack)
    assert len(piles) > 3 and {pile[:2] for pile in piles} == {real[:2]}


def test_a_remade_pile_holds_the_cards_that_were_set_aside():
    def set_aside(step):
        edits = (each for each in step.edits if each[0] is rising_sun.BUSHIDO_ASIDE)
        return next((Counter(old) for _, _, old, new in edits if not new), None)

    game, aside = after("rising-sun", 4, set_aside, options={"rounds": 12})
    piles = {t.value(rising_sun.BUSHIDO_PILE) for t in worlds(game, 0)}
    assert len(piles) > 3 and all(Counter(pile) <= aside for pile in piles)


def test_a_card_that_was_bought_stays_in_the_hand_or_the_reserve():
    def bought(step):
        edits = (e for e in step.edits if e[0] is res_arcana.BOUGHT and e[1] == 0 and not e[3])
        return step.number > 20 and next((old[0] for _, _, old, _ in edits), None)

    game, card = after("res-arcana", 2, bought)
    seen = worlds(game, 1)
    assert all(card in t[res_arcana.HAND][0] + t[res_arcana.RESERVE][0] for t in seen)
    assert len({frozenset(t[res_arcana.HAND][0]) for t in seen}) > 3


def ready_made(name):
    rules = games.find("l5r")
    index = rules.prepared(games.content_of(rules))
    return index, rules.ready_made(index)[name]


def test_a_hand_that_was_spied_on_is_known():
    scorpions = [ready_made("Scorpion")[1]] * 2
    game, look = after("l5r", 2, told(l5r_facts.HandSeen), brought=scorpions)
    spied, real = 1 - look.seat, game.sight(ALL_SEEING)
    seen = worlds(game, look.seat)
    assert all(Counter(look.cards) <= Counter(t[l5r.HAND][spied]) for t in seen) and look.cards
    assert real[l5r.FATE_DECK][spied] not in {t[l5r.FATE_DECK][spied] for t in seen}


def test_a_deck_of_ones_own_and_standing_orders_are_guessed():
    (index, crane), (_, crab) = ready_made("Crane"), ready_made("Crab")
    mixed = Deck(crane.stronghold, crab.cards)
    game, bot = Game("l5r", 3, seed=2, brought=[crab, mixed, crab]), RandomBot(1)
    rules = games.find("l5r")
    for move in range(150):
        if move % 25 == 0:
            seat = 1 + move // 25 % 2
            game.act(bot.random.choice([*switches(game.sight(seat), seat).values()]), seat)
        if move == 10:
            for seat in (1, 2):
                game.act(next(iter(switches(game.sight(seat), seat).values())), seat)
        game.act(bot.choose(game.prompt()))
        real, t = game.sight(ALL_SEEING), game.imagine(0, seed=move).sight(ALL_SEEING)
        assert (t[AGENDA], t[QUESTIONS]) == (real[AGENDA], real[QUESTIONS])
        assert rules.census(t) == sum((deck.counts() for deck in t[BROUGHT].values()), Counter())
    assert t[BROUGHT][1] != mixed and not t[BROUGHT][1].faults(index)
    assert rules.census(t).total() == rules.census(real).total()


def test_a_seat_that_missed_a_step_is_told_so():
    game, knowledge = Game("bluff", 2, seed=1), Knowledge()
    first, _, *rest = game.steps(0)
    for step in (first, *rest):
        knowledge.hear(step)
    with pytest.raises(CannotImagine, match="has not heard step 1"):
        knowledge.imagine(game.sight(0), Random(0))
    for step in game.steps(0):
        knowledge.hear(step)
    assert knowledge.imagine(game.sight(0), Random(0)).table.step == game.step
    game.act(game.legal_moves()[0])
    with pytest.raises(CannotImagine, match="heard step 2 last, not step 3"):
        knowledge.imagine(game.sight(0), Random(0))
