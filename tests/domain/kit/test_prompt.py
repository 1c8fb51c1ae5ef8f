from random import Random

import pytest

from kifu_domain import kit
from kifu_domain.bots import RandomBot
from kifu_domain.prompt import prompt_of
from tests.domain.kit import tiny
from tests.domain.kit.tiny import COINS, HAND, Discard, Pass, Spend, Turn


class Jump(kit.Move, frozen=True):
    pass


@pytest.fixture
def t():
    t = tiny.new_table()
    t.step = 4
    t.put(kit.PHASE, "playing")
    t.set(COINS, 0, 1)
    t.fill(HAND, 0, [5, 6])
    t.ask(0, Turn())
    return t


@pytest.fixture
def prompt(t):
    return prompt_of(t.seen_by(0), 0)


def test_a_prompt_has_the_step_that_asked_and_the_moves(prompt):
    assert (prompt.id, prompt.text, prompt.moves) == (4, "Take a turn.", [Pass(), Spend(1)])


def test_only_the_seat_that_is_asked_has_a_prompt_and_only_in_play(t):
    assert prompt_of(t.seen_by(1), 1) is None
    assert prompt_of(t.seen_by(1), 0) is None
    t.put(kit.PHASE, "aborted")
    assert prompt_of(t.seen_by(0), 0) is None


@pytest.mark.parametrize(
    ("move", "refusal"),
    [
        (
            Jump(),
            "You are asked to take a turn, which takes Pass, Spend or Discard, not Jump. (T-2)",
        ),
        (Spend(2), "You have too few coins. (T-3)"),
        (Spend(0), "That Spend is not one of the legal ways to take a turn. (T-2)"),
        (Discard(), "Choose 1 to 2 items, not 0. (T-2)"),
        (Discard((5,), True), "That Discard is not one of the legal ways to take a turn. (T-2)"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(prompt, move, refusal):
    with pytest.raises(kit.Refusal) as raised:
        prompt.check(move)
    assert (str(raised.value), raised.value.reason) == (refusal, kit.Reason.ILLEGAL_MOVE)


def test_a_barred_move_gets_the_refusal_that_bars_it(prompt):
    prompt.moves, prompt.barred = [Pass()], {Spend(1): kit.Refusal("You promised.")}
    with pytest.raises(kit.Refusal, match="You promised"):
        prompt.check(Spend(1))


def test_every_legal_move_is_sampled_and_accepted(prompt):
    random = Random(1)
    moves = {prompt.sample(random) for _ in range(200)}
    discards = map(Discard, [(5,), (6,), (5, 6), (6, 5)])
    assert moves == {Pass(), Spend(1), *discards}
    for move in moves:
        prompt.check(move)


def test_a_random_bot_follows_its_seed(prompt):
    bots = RandomBot(1), RandomBot(1), RandomBot(2)
    first, again, other = ([bot.choose(prompt) for _ in range(20)] for bot in bots)
    assert first == again != other
