"""How the twelve ready-made decks fare under the smart bot."""

import argparse
import json
from collections import Counter
from itertools import cycle, islice, permutations
from random import Random

from kifu_catalog import games
from kifu_domain.bots import RandomBot
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r.content.wording import OCCASIONS
from kifu_domain.games.l5r.moves import PASS
from kifu_domain.games.l5r.play.orders import StandingOrders
from kifu_domain.games.l5r.state import TURN
from kifu_domain.kit import RESULT
from kifu_sim.playout import Playout


def play(decks, seed, random_seat=None):
    """The result and the turns of one game."""
    pack = games.content_of(RULES)
    known = RULES.ready_made(RULES.prepared(pack))
    makers = [RandomBot if seat == random_seat else RULES.smart_bot for seat in range(len(decks))]
    bots = [make(seed * 10 + seat) for seat, make in enumerate(makers)]
    game = Playout(RULES, pack, bots, seed, brought=[known[deck] for deck in decks])
    for _ in game.steps():
        pass
    return game.table.value(RESULT), game.table.value(TURN)


def passes(seats, orders, count=25):
    """How often one seat passes by hand in a game, with every standing order or with none."""
    passed = 0
    for seed in range(count):
        bots = [RULES.smart_bot(seed * 10 + seat) for seat in range(seats)]
        game = Playout(RULES, games.content_of(RULES), bots, seed)
        game.referee.act(0, StandingOrders(tuple(OCCASIONS) if orders else ()))
        passed += sum(step.seat == 0 and step.action == PASS for step in game.steps())
    return round(passed / count)


def _summary(results):
    return {
        "games": len(results),
        "endings": dict(Counter(result.reason for result, _ in results).most_common()),
        "mean_turns": round(sum(turns for _, turns in results) / len(results), 1),
    }


def measure(duels=528, crowds=50, against_random=132, seed=0):
    """132 two-seat games are one for each ordered pair of decks."""
    names = list(RULES.ready_made(RULES.prepared(games.content_of(RULES))))
    pairs = list(islice(cycle(permutations(names, 2)), max(duels, against_random)))
    results = [play(pair, seed + n) for n, pair in enumerate(pairs[:duels])]
    played = Counter(deck for pair in pairs[:duels] for deck in pair)
    ways = {name: Counter() for name in names}
    for pair, (result, _) in zip(pairs, results, strict=False):
        for seat in result.winners:
            ways[pair[seat]][result.reason] += 1
    rates = {name: round(ways[name].total() / played[name], 2) for name in played}
    figures = {"2 seats": _summary(results), "win_rates": rates, "wins": ways}
    for seats in range(3, 7) if crowds else ():
        tables = [Random(seed + n).sample(names, seats) for n in range(crowds)]
        figures[f"{seats} seats"] = _summary([play(t, seed + n) for n, t in enumerate(tables)])
    for seats in (2, 4) if crowds else ():
        counts = {"no_orders": passes(seats, False), "all_orders": passes(seats, True)}
        figures[f"{seats} seats"]["passes_by_hand"] = counts
    if against_random:
        results = [play(pairs[n], seed + n, n % 2)[0] for n in range(against_random)]
        wins = sum(result.winners == (1 - n % 2,) for n, result in enumerate(results))
        figures["smart_against_random"] = round(wins / against_random, 2)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--duels", "--crowds", "--against-random", "--seed"):
        parser.add_argument(option, type=int, default=argparse.SUPPRESS)
    print(json.dumps(measure(**vars(parser.parse_args())), indent=2))
