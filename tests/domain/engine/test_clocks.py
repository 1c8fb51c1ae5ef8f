"""Deadlines, time banks and grace, on times that the test gives (D-31, D-32)."""

import pytest

from kifu_catalog import games
from kifu_domain.engine.clocks import Clocks, GiveGrace
from kifu_domain.engine.referee import new_setup
from kifu_domain.kit import WAITING, Refusal
from kifu_domain.kit.common import PAUSED
from kifu_domain.kit.step import GONE

ASK, ANSWER = [(WAITING, 0, (1, "bid"))], [(WAITING, 0, GONE)]


def setup(version=None, **options):
    return new_setup(games.find("bluff"), 2, None, bytes(32), options, version=version)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("90", 90), ("90s", 90), ("5m", 300), ("12H", 43_200), ("1d", 86_400), ("1d 2h", 93_600)],
)
def test_a_deadline_takes_units_and_is_stored_in_seconds(text, seconds):
    assert dict(setup(deadline=text).options)["deadline"] == str(seconds)


@pytest.mark.parametrize("text", ["0s", "31d", "1.5h", "h", "", "2h1d", "-1s", "9" * 5000 + "s"])
def test_a_bad_deadline_is_refused(text):
    with pytest.raises(Refusal, match="none or 1s to 30d"):
        setup(deadline=text)


def test_d_31_a_bank_is_spent_only_past_the_deadline_and_never_refills():
    clocks = Clocks.of(setup(deadline="10s", time_bank="1m"))
    clocks.add(1000, None, ASK)
    assert (clocks.bank_from(0), clocks.deadline(0)) == (11_000, 71_000)
    clocks.add(5000, None, ASK)
    assert clocks.banks == [60_000, 60_000]
    clocks.add(40_000, None, ANSWER)
    assert (clocks.banks, clocks.deadline(0)) == ([35_000, 60_000], 0)
    clocks.add(50_000, None, ASK)
    clocks.add(500_000, None, ASK)
    assert (clocks.banks[0], clocks.deadline(0)) == (0, 510_000)
    with pytest.raises(Refusal, match="set `deadline` too"):
        setup(time_bank="1h")


def test_d_31_a_pause_spends_no_bank_and_gives_none_back():
    clocks = Clocks.of(setup(deadline="10s", time_bank="1m"))
    clocks.add(0, None, ASK)
    clocks.add(15_000, None, [(PAUSED, None, True)])
    assert clocks.deadline(0) == 0
    clocks.add(900_000, None, [(PAUSED, None, False)])
    assert clocks.deadline(0) == 900_000 + 10_000 + 55_000


def test_d_32_grace_gives_back_just_the_outage_and_only_once():
    clocks = Clocks.of(setup(deadline="10s"))
    clocks.add(1000, None, ASK)
    assert clocks.owes_grace(100_000) and not clocks.owes_grace(900)
    clocks.add(100_500, GiveGrace(4000, 100_000), [])
    assert clocks.deadline(0) == 107_000 and not clocks.owes_grace(100_000)
    old = Clocks.of(setup(version=1, deadline="10"))
    old.add(1000, None, ASK)
    assert not old.owes_grace(100_000)
