"""The conformance suite, verification and the audit, on short games with cards by hand."""

import sys

import pytest

from kifu_catalog import games
from kifu_domain.engine.forking import position_of
from kifu_domain.engine.position_checks import check_fork
from kifu_domain.games.l5r.play.by_hand_facts import ProposalAgreed
from kifu_domain.games.l5r.state import BY_HAND_PLAYS
from kifu_domain.kit import ALL_SEEING, SPECTATOR, Refusal, replace
from kifu_domain.kit.common import Parent
from kifu_replays import conformance
from kifu_replays.audit import audit
from kifu_replays.audit.text import lines
from kifu_replays.conformance import harness, imagining, storage, talk
from kifu_replays.record import Chain, seal_record
from kifu_replays.verify import verify
from kifu_replays.verify.text import headline
from tests.domain.games.l5r.printed_cards import ONLY_PRINTED

OPTIONS = (("by_hand", "true"), ("max_turns", "3"))
SPECS = [
    harness.GameSpec("l5r", 2, 1, OPTIONS),
    harness.GameSpec("l5r", 3, 2, OPTIONS, random_deals=True),
]
SAMPLE = 20


@pytest.fixture(scope="module")
def played():
    """Has every check look at these games, and at fewer of their moves."""
    sample_moves, played_games = harness.sample_moves, harness.played_games

    def sample(game, rounds, per_round, only_secret=False):
        return sample_moves(game, rounds, min(per_round, SAMPLE), only_secret)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "content_of", lambda rules: ONLY_PRINTED)
        patch.setattr(harness, "sample_moves", sample)
        patch.setattr(talk, "_STEPS", 100)
        patch.setattr(storage, "_POSITIONS", SAMPLE)
        patch.setattr(imagining, "_IMAGINED", 5)
        found = [harness.PlayedGame(spec) for spec in SPECS]
        for name, module in list(sys.modules.items()):
            is_check = name.startswith(conformance.__name__)
            if is_check and vars(module).get("played_games") is played_games:
                patch.setattr(module, "played_games", lambda game, rounds=1: found)
        yield found


def agreed_steps(game):
    return [s.number for s in game.steps if any(type(f) is ProposalAgreed for f, _ in s.told)]


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_the_suite_passes_with_cards_by_hand(played, check):
    assert all(map(agreed_steps, played))
    check("l5r")


@pytest.mark.parametrize("viewer", [ALL_SEEING, SPECTATOR])
def test_verification_and_the_audit_say_what_was_agreed_and_not_checked(played, viewer):
    game, steps = played[0], agreed_steps(played[0])
    chain = Chain.start("game", game.rules, game.setup.seats)
    chained = [chain.add(step, time_ms=1)[0].encode() for step in game.steps]
    secret = game.secret if viewer == ALL_SEEING else b""
    record = seal_record("game", chained, talk._KEY, secret=secret, viewer=viewer)
    report, audited = verify(record), audit(record)
    assert (report.ok, report.as_json()["agreed_not_checked"]) == (True, steps)
    for said in (headline(report, "game"), audited.proof):
        assert "agreed by the players, not checked" in said
    assert [e.step for e in audited.agreements if e.text.startswith("By agreement")] == steps
    assert "Settled by agreement, and not checked" in lines(audited)


def test_a_game_can_be_forked_while_a_proposal_waits(played):
    game = played[0]
    t = game.before(agreed_steps(game)[0]).table
    setup = replace(game.setup, parent=Parent("game", t.step, bytes(32)))
    check_fork(game.rules, setup, position_of(t))
    t.put(BY_HAND_PLAYS, (replace(t.value(BY_HAND_PLAYS)[0], card="Forgery"),))
    with pytest.raises(Refusal, match=r"Forgery.*out of range"):
        check_fork(game.rules, setup, position_of(t))
