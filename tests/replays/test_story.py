import pytest

from bluff import RoundWon
from kifu_domain.kit import SPECTATOR, Weight, plain
from kifu_replays.record import RecordError
from kifu_replays.replay import CHECKPOINT_STEPS, Replay
from kifu_replays.story import Story, narrate
from tests.replays.sample_records import GAMES, WHISPER, bot_game, disputed_game
from tests.support.signed import SignedGame


def told(viewer, step):
    record, at = disputed_game()
    return " ".join(line.text for line in Story(Replay.open(record, viewer)).told[at[step]])


def test_a_secret_move_is_told_to_its_seat_alone():
    assert told(0, "bid").startswith("Red, in secret: Bid ")
    assert told(1, "bid") == told(SPECTATOR, "bid") == "Red chooses in secret."


def test_a_whisper_is_told_to_its_parties_alone():
    assert WHISPER in told(1, "whisper")
    assert told(2, "whisper") == "Red does something in private."


def test_no_line_holds_what_a_terminal_would_obey():
    lines = list(narrate(Story(Replay.open(disputed_game()[0])), Weight.DETAIL))
    assert any("\\x1b[2J" in line for line in lines)
    assert all(line == plain(line) for line in lines)


def test_marks_lead_to_the_deal_and_its_breach():
    record, at = disputed_game()
    story = Story(Replay.open(record))
    assert story.marked("deal", 0) == at["deal"]
    assert story.marked("betrayal", len(story.told), forward=False) == at["breach"]
    assert story.marked("betrayal", at["breach"]) is None
    assert [story.rounds[step] for step in story.marks["round"]] == [1, 2, 3]


def test_the_deal_history_gives_each_deal_as_it_stood():
    record, at = disputed_game()
    history = Story(Replay.open(record)).deals

    def states(step):
        return [(each.deal, each.state, each.verdicts) for each in history.at(step)]

    deal = at["offer"]
    assert states(at["talk"]) == []
    assert states(at["refused"] + 1) == [(at["refused"], "declined", ())]
    assert states(deal) == [(deal, "offered", ())]
    assert states(at["bid"]) == [(deal, "open", ("open",))]
    assert states(at["dispute"]) == [(deal, "broken", ("broken",))]
    assert states(at["ruling"] + 1) == [(deal, "ended", ("excused",))]


def test_a_fact_that_makes_no_sense_does_not_stop_the_story():
    game = SignedGame().start()
    step = game.referee.act(0, game.referee.prompt(0).moves[0])
    game.add(step._replace(told=[(RoundWon(-99, ()), None)]))
    assert Story(Replay.open(game.record())).told[-1][-1].text == "(unreadable: round won)"


@pytest.mark.parametrize("game", GAMES)
def test_a_story_that_grows_is_the_story_of_the_whole(game):
    record = bot_game(game, 2)
    growing = Story(Replay(record.game_id, record.steps[:1], 0))
    for step in record.steps[1:]:
        growing.replay.add(step)
        growing.catch_up()
    whole = Story(Replay.open(record, 0))
    assert (growing.told, growing.scores, growing.marks) == (whole.told, whole.scores, whole.marks)
    assert not any("unreadable" in line.text for line in whole.lines(Weight.DETAIL))


def test_a_jump_gives_the_table_that_a_walk_does():
    replay = Replay.open(bot_game("rising-sun", 5))
    assert len(replay) > 2 * CHECKPOINT_STEPS
    for step, table in replay.walk():
        if step.number % CHECKPOINT_STEPS in (0, 1, CHECKPOINT_STEPS - 1):
            assert replay.at(step.number) == table
    with pytest.raises(RecordError, match="There is no step -1"):
        replay.at(-1)
