"""Records made in process, for tests that need no server."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.kit import ALL_SEEING, chance
from kifu_replays.record import Chain, seal_record
from kifu_sim.playout import Playout

SERVER_KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
GAME_ID = "testgame0001"


def playout(game, seats, seed=1, bots="random", options=None, version=None):
    """A game that has been set up. `bots` is a comma list that is dealt round the seats."""
    rules, names = games.find(game), bots.split(",")
    players = [load_bot(names[seat % len(names)], rules, seed * 10 + seat) for seat in range(seats)]
    return Playout(rules, games.content_of(rules), players, seed, options, version=version)


def chained(steps, rules, seats, game_id=GAME_ID):
    """The referee's steps, encoded."""
    chain = Chain.start(game_id, rules, seats)
    return [chain.add(step)[0].encode() for step in steps]


def record_of(game, seats, seed=1, bots="random", options=None, viewer=ALL_SEEING):
    """The sealed record of a whole bot game, whole or redacted for a viewer."""
    play = playout(game, seats, seed, bots, options)
    steps = chained([*play.opening, *play.steps()], play.table.rules, seats)
    secret = chance.fixed_secret(seed) if viewer == ALL_SEEING else b""
    return seal_record(GAME_ID, steps, SERVER_KEY, viewer=viewer, secret=secret)
