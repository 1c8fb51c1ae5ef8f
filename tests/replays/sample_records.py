"""Records for the tests of the story, the boards, the viewer and the page."""

import pkgutil
from functools import cache

import kifu_domain.games
from kifu_catalog import games
from kifu_domain.deals.disputes import Dispute, Ruling
from kifu_domain.deals.offers.actions import Accept, Decline
from kifu_domain.deals.parsing.parser import Propose
from kifu_domain.deals.talk import Say
from kifu_domain.engine.arbiter import JoinAsArbiter, Unseal
from kifu_domain.kit import By
from kifu_domain.kit.flow import NO_SEAT
from tests.support.recording import record_of
from tests.support.signed import SignedGame

GAMES = [
    module.name.replace("_", "-") for module in pkgutil.iter_modules(kifu_domain.games.__path__)
]
# Each game at its fewest seats and at its most.
TABLES = [(game, games.find(game).seat_counts[at]) for game in GAMES for at in (0, -1)]
NASTY_NAMES = (
    "<img src=x onerror=hit()>",
    "</script><script>hit()</script>",
    "[b]\x1b[2J\u202e&lt;",
)
NASTY_TEXT = '</script><!--<svg onload=hit()> "{{7*7}}" [@click=app.quit]x[/] \x1b[31m\u2028 end'
WHISPER = "a whisper for Blue alone"


@cache
def bot_game(game, seats):
    options = {"max_turns": "24"} if game == "l5r" else None  # six seats can take 2,000 steps
    return record_of(game, seats, bots="treacherous,honest,opportunist", options=options)


@cache
def disputed_game():
    """A game of Bluff with awkward names and talk, and the numbers of its steps that matter.

    Red breaks a private promise to Blue, who disputes it; the arbiter excuses it.
    """
    game, at = SignedGame("bluff", NASTY_NAMES), {}
    game.act(NO_SEAT, JoinAsArbiter("<b>judge</b>"), By.ARBITER)
    game.start()
    at["talk"] = game.act(2, Say(NASTY_TEXT))
    at["whisper"] = game.act(0, Say(WHISPER, (1,)))
    at["refused"] = game.act(1, Propose("green bids low"))
    game.act(2, Decline(at["refused"]))
    at["offer"] = game.act(1, Propose("red bids low"))
    at["deal"] = game.act(0, Accept(at["offer"]))
    high = game.referee.prompt(0).moves[-1]
    assert high.card > 7
    at["bid"] = game.act(0, high)
    at["breach"] = len(game.play(2).links) - 1
    at["dispute"] = game.act(1, Dispute(NASTY_TEXT, at["offer"]))
    game.act(NO_SEAT, Unseal(), By.ARBITER)
    ruling = Ruling(NASTY_TEXT, at["dispute"], at["offer"], 1, "excused")
    at["ruling"] = game.act(NO_SEAT, ruling, By.ARBITER)
    return game.play().record(), at
