from kifu_domain import deals
from kifu_domain.games.rising_sun.moves import Fight, StayOut, Support, Withdraw
from kifu_domain.games.rising_sun.spoils import BattleWon
from kifu_replays.audit import audit
from kifu_replays.replay import Replay
from tests.replays.audit.battles import BLUE, GREEN, RED, Battle, betrayal


def supposed(record, **more):
    found = audit(record, verdict="broken", **more).deals[0].terms[0].evidence
    return found.hypothetical if found.HasField("hypothetical") else None


def ending(game):
    replay = Replay.open(game.record())
    won = [fact for moment in replay.moments for fact in moment.facts if type(fact) is BattleWon]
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
