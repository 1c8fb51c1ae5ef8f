"""Signed games in which every kind of shared action is taken, at random."""

from contextlib import suppress
from random import Random

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.deals.state import due_payments, open_deals
from kifu_domain.engine import arbiter, hearing, seating, voting
from kifu_domain.kit import PHASE, SPECTATOR, WAITING, By, Refusal, replace
from kifu_domain.kit.common import BOTS
from kifu_replays.conformance.random_deals import random_action
from tests.support.signed import SignedGame, key_of, public

NAMES = ("Ann", "Bo", "Cy", "Di")


def busy_game(name, seed=1, moves=None, seats=3, version=None, talk=0.35):
    """A game with an arbiter and a deadline. With a limit on `moves`, it is still in play."""
    seats = min(games.find(name).seat_counts, key=lambda count: abs(count - seats))
    game = SignedGame(name, NAMES[:seats], {"deadline": "30"}, seed, version=version)
    random, t, judge = Random(seed), game.table, key_of("Judge")
    game.keys[-1] = judge
    game.act(-1, arbiter.JoinAsArbiter("Judge", public(judge)), By.ARBITER)
    del game.keys[-1]
    game.start().keys[-1] = judge
    while t[WAITING] and moves != 0:
        while random.random() < talk:
            with suppress(Refusal):
                _act_unasked(game, random)
        seat = random.choice(sorted(t[WAITING]))
        if t.resigned(seat) or random.random() < 0.04:
            by = By.RESIGNED if t.resigned(seat) else By.CLOCK
            game.act(seat, game.referee.default(seat), by)
        else:
            move = game.bots[seat].choose(game.referee.prompt(seat))
            game.act(seat, move, By.BOT if t[BOTS][seat] else By.SEAT)
        moves = moves and moves - 1
    return game


def finish(game):
    """Take each of the actions that end a seat's part in a game, or the game."""
    t = game.table
    if t.value(PHASE) == "playing":
        game.act(0, seating.Resign())
    if t.value(PHASE) == "playing":
        game.act(-1, arbiter.Abort("Time is up."), By.ARBITER)
    game.act(-1, arbiter.Unseal(), By.ARBITER)
    for number in [*t[deals.state.PAST_DEALS]][:3]:
        game.act(-1, deals.Ruling("So be it.", deal=number, number=1, verdict="kept"), By.ARBITER)
    return game


def _act_unasked(game, random):
    t, roll = game.table, random.random()
    seat = random.choice(t.seats)
    sight, other = t.seen_by(seat), random.choice(t.around(seat)[1:])
    own = [deal for deal in open_deals(sight) if seat in deal.parties]
    if roll < 0.02:
        game.act(-1, arbiter.Pause(), By.ARBITER)
        game.act(-1, arbiter.Resume(), By.ARBITER)
    elif roll < 0.05:
        made = max([*sight[deals.state.PAST_DEALS], *(d.id for d in own if not d.awaiting), 0])
        raised = game.act(seat, deals.Dispute("Unfair!", made, random.randrange(t.step)))
        game.act(-1, deals.Ruling("It stands.", raised), By.ARBITER)
    elif roll < 0.07:
        game.act(seat, seating.HandToBot(seat, "" if t[BOTS][seat] else "random"))
    elif roll < 0.08:
        game.act(seat, seating.ReplaceToken(seat))
    elif roll < 0.11 and (orders := t.rules.standing_orders(sight, seat)):
        game.act(seat, random.choice([*orders.values()]))
    elif roll < 0.14 and seat:  # seat 0 never agrees
        game.act(seat, voting.Vote("draw", decline=random.random() < 0.3))
    elif roll < 0.15:
        game.act(-1, hearing.AskSeat(seat, "Why?"), By.ARBITER)
        game.act(seat, hearing.TellArbiter("Because."))
        game.act(-1, hearing.Announce("Play on."), By.ARBITER)
    elif roll < 0.22:
        debts = [(term.creditor, left) for _, _, term, left in due_payments(sight, seat)]
        game.act(seat, deals.Pay(*random.choice([*debts, (other, 1)])))
    elif roll < 0.26 and own:
        game.act(seat, deals.Betray(random.choice(own).id))
    elif roll < 0.4:
        text = random.choice(deals.examples(t.seen_by(SPECTATOR), seat, other))
        counters = random.choice([0, *(deal.id for deal in own if seat in deal.awaiting)])
        game.act(seat, deals.Propose(text, counters))
    else:
        action = random_action(sight, seat, random)
        if t.rules.stakes and isinstance(action, deals.Offer | deals.Accept):
            action = replace(action, secure=random.random() < 0.25)
        game.act(seat, action)
