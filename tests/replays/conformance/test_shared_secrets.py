"""The kit's own variables, which could tell what a game's hidden ones hold."""

import pytest

from kifu_domain.kit import ALL_SEEING, SPECTATOR
from kifu_domain.kit.common import AGENDA, BROUGHT, DRAWS, QUESTIONS
from kifu_replays.replay import Replay
from tests.support.signed import SignedGame


@pytest.fixture(scope="module")
def record():
    return SignedGame("l5r", ("Ann", "Bo")).start().play(3).record()


def keys_seen(record, viewer, var):
    """The keys under which a viewer was ever sent a value."""
    return {key for _, t in Replay.open(record, viewer).walk() for key in t[var]}


@pytest.mark.parametrize("var", [AGENDA, DRAWS], ids=["agenda", "draws"])
def test_what_comes_next_and_the_count_of_draws_are_the_referees(record, var):
    assert keys_seen(record, ALL_SEEING, var)
    assert not any(keys_seen(record, viewer, var) for viewer in (SPECTATOR, 0, 1))


@pytest.mark.parametrize("var", [BROUGHT, QUESTIONS], ids=["brought", "questions"])
def test_a_deck_and_the_details_of_a_question_are_the_seats_own(record, var):
    assert [keys_seen(record, viewer, var) for viewer in (SPECTATOR, 0)] == [set(), {0}]
