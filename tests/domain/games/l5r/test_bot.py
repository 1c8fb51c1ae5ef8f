import pytest

from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r.play import turn
from tests.benchmarks.l5r_balance import measure, play
from tests.domain.games.l5r.scenarios import BLUE, GREEN, RED, FirstTurn, send


def choice(game):
    return RULES.smart_bot(0).choose(game.prompt())


def test_the_smart_bot_beats_the_random_one():
    assert measure(duels=1, crowds=0, against_random=10)["smart_against_random"] >= 0.8


@pytest.mark.parametrize(
    ("decks", "reason"),
    [
        (("Junzo", "Unicorn"), "military"),
        (("Crane", "Phoenix"), "honor"),
        (("Brotherhood", "Brotherhood"), "enlightenment"),
    ],
)
def test_each_victory_happens_in_bot_play(decks, reason):
    assert any(play(decks, seed)[0].reason == reason for seed in range(10))


@pytest.mark.parametrize(("guard", "move"), [("Hero", m.Attack(BLUE)), ("Champion", m.StayHome())])
def test_it_attacks_only_the_weaker(guard, move):
    game = FirstTurn()
    game.put(RED, "Champion"), game.put(BLUE, guard)
    assert choice(game.begin("attack")) == move


def test_it_plays_a_card_that_turns_the_battle():
    game = FirstTurn()
    guard = game.put(BLUE, "Rider")
    game.hold(BLUE, "Cheer")
    game.attack([game.put(RED, "Soldier")], [guard])
    assert choice(game) == m.Play("Cheer", target=guard)


def test_it_sends_the_unit_that_it_promised():
    game = FirstTurn(seats=3)
    game.put(BLUE, "Champion"), game.put(GREEN, "Hero")
    game.begin("attack").play(m.Attack(BLUE), m.Invite((GREEN,)), m.Invite(()), m.Ally(RED), send())
    assert choice(game).postings


def test_it_sheds_down_to_the_hand_limit():
    game = FirstTurn(hand_limit=1)
    game.hold(RED, "Three", "Ring of the Silent Void")
    game.resume(turn.BeginPhase("end"))
    assert set(choice(game).cards) == {"Three", "Blank"}


@pytest.mark.parametrize(("raiders", "sent"), [(["Champion"], 1), (["Champion"] * 3, 0)])
def test_it_gives_up_a_unit_only_if_that_saves_the_province(raiders, sent):
    game = FirstTurn()
    game.put(BLUE, "Soldier")
    units = [game.put(RED, title) for title in raiders]
    game.begin("attack").play(m.Attack(BLUE)).play(send(*units))
    assert len(choice(game).postings) == sent


def test_it_saves_two_provinces_at_once():
    game = FirstTurn()
    game.put(BLUE, "Soldier"), game.put(BLUE, "Soldier")
    raid = tuple(m.Posting(game.put(RED, "Champion"), province) for province in (1, 2))
    game.begin("attack").play(m.Attack(BLUE)).play(m.Assign(raid))
    assert sorted(posting.province for posting in choice(game).postings) == [1, 2]
