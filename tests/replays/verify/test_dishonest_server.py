"""A server that records lies beside true signatures. `tests/benchmarks/lies.py` tries them all."""

from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.games.lacrimosa.moves import ChooseEffect
from kifu_domain.games.rising_sun.facts import StancesShown
from kifu_domain.games.rising_sun.moves import Fight, Withdraw
from kifu_domain.kit import ALL_SEEING, SPECTATOR, replace
from kifu_replays.audit import audit
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.verify import verify
from kifu_replays.verify.text import details, headline
from tests.replays.audit.battles import BLUE, GREEN, RED, Battle, betrayal
from tests.support import lies
from tests.support.busy_games import busy_game, finish
from tests.support.signed import SignedGame

FORGED = Path(__file__).parent / "forged"
BUNDLED = [name for name in games.names() if games.is_bundled(name)]


@cache
def short_game(name):
    return finish(busy_game(name, seed=2, moves=16, talk=0.65))


@pytest.mark.parametrize("name", BUNDLED)
def test_d_23_a_sample_of_lies_is_caught_or_marked_as_the_servers_word(name):
    game, random, found = short_game(name), Random(1), Counter()
    for true in lies.first_of_each_kind(game):
        for lie in random.sample([*lies.lies_about(true, game.chain.codec)], 3):
            export = random.choice(lies.EXPORTS)
            outcome = lies.outcome(game, true, lie, export)
            assert outcome != "missed", (true.step.action, lie.about, lie.what, export)
            found[outcome] += 1
    assert found["caught"] > 30


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("version", [1, 2])
def test_d_23_an_honest_game_of_every_action_verifies_in_every_export(name, version):
    game = finish(busy_game(name, seed=version, moves=70, version=version))
    unsealed = {"viewer": SPECTATOR, "whole_steps": len(game.links) // 2}
    for export in ({"viewer": SPECTATOR}, {"viewer": 1}, {"secret": b""}, unsealed):
        report = verify(game.record(**export))
        assert report.failure is None
        assert "rules" in report.skipped


@pytest.mark.parametrize(
    ("file", "problem"),
    [("talk-as-acceptance", "accepts offer 6"), ("version-up-and-back", "changes the version")],
)
def test_d_23_a_forged_record_fails_and_its_audit_says_so(file, problem):
    data = (FORGED / f"{file}.kifu").read_bytes()
    report = verify(data)
    assert problem in report.failure.detail
    assert "rules" not in report.checked
    audited = audit(Record.decode(data))
    assert not audited.verified
    entries = [entry for deal in audited.deals for entry in deal.timeline]
    assert {e.basis for e in entries if e.step >= report.first_bad_step} <= {"unproven"}


def stances(*moves):
    """Blue is paid to withdraw, and then the stances are chosen."""
    game = Battle()
    game.deal(RED, "public: I pay blue 3; blue withdraws", BLUE)
    for seat, move in moves:
        game.act(seat, move)
    return game


@pytest.mark.parametrize("viewer", [SPECTATOR, RED, BLUE, GREEN])
def test_d_23_a_verdict_that_the_shown_stances_decide_is_worked_out_again(viewer):
    game = stances((BLUE, Withdraw()), (RED, Fight()))
    *_, true = lies.true_steps(game)
    number, told = true.step.number, true.step.told
    (at,) = [at for at, (fact, _) in enumerate(told) if isinstance(fact, deals.TermJudged)]
    assert verify(game.record(viewer)).proves(number, told[at][0])

    broken = deals.TermBroken(replace(told[at][0].judgement, verdict="broken", move=Fight()))
    step = true.step._replace(told=[*told[:at], (broken, None), *told[at + 1 :]])
    link = lies.false_link(game, lies.Lie("fact", "", step, true.command), viewer)
    assert verify(lies.false_record(game, link, number, "live", viewer)).first_bad_step == number


def test_d_23_a_seats_own_sealed_move_cannot_be_shown_as_another():
    game = stances((BLUE, Withdraw()))
    rigged = stances((BLUE, Fight()))
    step = rigged.referee.act(RED, Fight())
    assert any(isinstance(fact, StancesShown) for fact, _ in step.told)
    number = game.add(step, game.command(RED, Fight(), step.prompt_id))
    failure = verify(game.record(BLUE)).failure
    assert (failure.step, "another move than Blue made" in failure.detail) == (number, True)
    assert verify(game.record(RED)).proofs[number - 1].extent == "hidden"


def test_d_23_the_report_says_what_is_only_the_servers_word():
    game = betrayal()
    report = verify(game.record(RED))
    assert headline(report, "live").endswith("skipped the seed and the rules.")
    assert report.proofs[game.made].extent == "played"
    word = {each["step"]: each for each in report.as_json()["servers_word"]}
    assert game.made not in word
    assert word[game.fought]["extent"] == "hidden"
    assert "StancesShown" in word[game.fought + 1]["facts"]
    assert "TermBroken" not in word[game.fought + 1]["facts"]
    assert "Facts that are only the server's word: " in "\n".join(details(report))
    assert verify(game.defaults().record()).as_json()["servers_word"] == []


@pytest.mark.parametrize("viewer", [ALL_SEEING, RED])
def test_d_22_the_audit_calls_signed_only_what_was_signed(viewer):
    game = betrayal().defaults()
    bases = {(e.kind, e.basis) for e in audit(game.record(viewer)).deals[0].timeline}
    assert {kind for kind, basis in bases if basis == "signed"} <= {
        "talk",
        "offer",
        "answer",
        "move",
    }
    assert {("offer", "signed"), ("payment", "rules"), ("verdict", "rules")} <= bases
    assert ("move", "signed" if viewer == ALL_SEEING else "hidden") in bases


@pytest.mark.parametrize("viewer", [SPECTATOR, BLUE])
def test_d_23_an_unpaid_debt_is_proved_though_the_refusal_is_secret(viewer):
    game = Battle()
    game.deal(RED, "public: I pay blue 2 if blue withdraws", BLUE)
    record = game.defaults().record(viewer)
    report, steps = verify(record), Replay.open(record).steps
    (breach,) = [(s.number, f) for s in steps for f in s.facts if isinstance(f, deals.TermBroken)]
    assert report.ok
    assert report.proves(*breach)


def test_d_23_a_rivals_answer_is_tried_against_each_question_that_the_pack_allows():
    game = busy_game("lacrimosa", seed=2, moves=40, talk=0.55)
    true = next(t for t in lies.true_steps(game) if isinstance(t.step.action, ChooseEffect))
    others = [lie for lie in lies.lies_about(true, game.chain.codec) if lie.about == "move"]
    assert {lies.outcome(game, true, lie, "public") for lie in others} == {"caught"}


def test_d_23_an_offer_that_lapses_at_once_is_still_held_to_its_command():
    game = Battle()
    game.act(BLUE, Fight())
    game.act(RED, deals.Propose("blue withdraws"))
    *_, true = lies.true_steps(game)
    assert true.step.told[-1][0].end == "lapsed"
    assert verify(game.record(RED)).ok
    changes = [lie for lie in lies.lies_about(true, game.chain.codec) if lie.about == "change"]
    assert {lies.outcome(game, true, lie, "actor") for lie in changes} - {None} == {"caught"}


def test_d_16_a_dispute_about_a_private_deal_verifies_for_those_who_cannot_see_it():
    game = SignedGame("rising-sun", ("Ann", "Bo", "Cy")).start()
    deal = game.act(0, deals.Propose(f'to {game.table.name(1)}: I promise "to be kind"'))
    game.act(1, deals.Accept(deal))
    game.act(1, deals.Dispute("That was unkind.", deal))
    for viewer in (SPECTATOR, 0, 1, 2):
        assert audit(game.play(2).record(viewer)).verified
