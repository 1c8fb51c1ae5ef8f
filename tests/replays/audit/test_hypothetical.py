import re

from kifu_domain import deals
from kifu_domain.games.l5r.state import DUEL, printed
from kifu_domain.games.rising_sun.facts import BattleWon
from kifu_domain.games.rising_sun.moves import Fight, StayOut, Support, Withdraw
from kifu_domain.kit import WAITING
from kifu_replays.audit import audit
from kifu_replays.replay import Replay
from tests.replays.audit.battles import BLUE, GREEN, RED, Battle, betrayal
from tests.support.signed import SignedGame


def supposed(record, **more):
    found = audit(record, verdict="broken", **more).deals[0].terms[0].evidence
    return found.hypothetical if found.HasField("hypothetical") else None


def ending(game):
    replay = Replay.open(game.record())
    won = [fact for step in replay.steps for fact in step.facts if type(fact) is BattleWon]
    return won[0].story(replay.table)


def three_way(blues_stance):
    """Red and Green fight with their best cards, and all play every weapon that they hold."""
    game = Battle(joiners=(BLUE, GREEN))
    game.deal(RED, "blue supports me", BLUE)
    for seat, move in ((BLUE, blues_stance), (GREEN, Fight()), (RED, Fight())):
        game.act(seat, move)
    game.act(GREEN, deals.Say("Good luck."))
    while game.asked("commit a bushido card") or game.asked("play a weapon or pass"):
        seat = next(seat for seat in game.table.seats if game.referee.prompt(seat))
        game.act(seat, game.referee.prompt(seat).moves[-1])
    return game


def test_d_15_had_it_withdrawn_the_other_would_have_won():
    game = betrayal().defaults()
    found = supposed(game.record())
    assert found.move == "Withdraw"
    assert found.would[0].startswith("Red wins") and found.would[0].endswith("unopposed.")
    assert found.did[0] == ending(game)
    assert found.did[0].startswith("Blue wins")


def test_d_15_it_is_what_really_happens_when_the_promise_is_kept_with_the_same_choices():
    found = supposed(three_way(Fight()).record())
    assert found.would[0] == ending(three_way(Support(RED)))
    assert found.would != found.did


def test_d_15_it_is_left_out_where_the_change_would_raise_a_new_prompt():
    assert supposed(three_way(Withdraw()).record()) is None  # a supporter is asked for weapons
    game = Battle(stop_at="join or stay out")
    game.deal(RED, "blue supports me", BLUE)
    game.act(BLUE, StayOut())  # it would have had to choose a stance
    assert supposed(game.defaults().record()) is None


def test_d_15_it_waits_for_the_battles_end_and_for_every_secret():
    assert supposed(betrayal().record()) is None
    game = betrayal().defaults()
    assert supposed(game.record(RED)) is None
    assert supposed(game.record(), viewer=RED) is None
    assert supposed(game.record(secret=b"")) == supposed(game.record()) is not None


def duel():
    """A game of L5R, played at random until a seat can focus a card in a duel."""
    for seed in range(50):
        game = SignedGame("l5r", ("guest 1", "guest 2"), seed=seed).start()
        while len(game.links) < 300 and not game.table.over:
            prompt = game.referee.prompt(min(game.table[WAITING]))
            if prompt.question.kind == "focus or strike":
                return game, prompt.seat
            game.play(1)
    raise AssertionError("No game came to a duel.")


def test_d_15_a_duel_is_fought_again_without_the_card_that_was_focused():
    game, seat = duel()
    promise = game.act(seat, deals.Propose(f"to {game.table.name(1 - seat)}: I strike at once"))
    game.act(1 - seat, deals.Accept(promise))
    cards = game.referee.prompt(seat).moves[1:]
    card = max(cards, key=lambda move: printed(game.table, move.card).focus)
    focus = printed(game.table, card.card).focus
    game.act(seat, card)
    while game.table.value(DUEL):
        asked = min(game.table[WAITING])
        game.act(asked, game.referee.default(asked))
    found = supposed(game.record(secret=game.secret))
    would, did = (sum(map(int, re.findall(r" at (\d+)", e[0]))) for e in (found.would, found.did))
    assert (found.move.startswith("Strike"), did - would) == (True, focus)
