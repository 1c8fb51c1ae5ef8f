"""Honest records of every shape verify, and say what was skipped."""

import pytest

import bluff
from kifu_catalog import games
from kifu_domain.engine.arbiter import Abort, JoinAsArbiter, Unseal
from kifu_domain.engine.seating import Join, UpgradeRules, WithholdShare
from kifu_domain.kit import SPECTATOR, By
from kifu_domain.kit.common import Parent
from kifu_replays.verify import TrustedKeys, verify
from tests.support.recording import SERVER_KEY, record_of
from tests.support.signed import SignedGame, key_of, public

GAME = SignedGame().start().play()


def said(report, check):
    return next(finding.detail for finding in report.findings if finding.check == check)


def trusting(*keys, role=""):
    return TrustedKeys(frozenset(map(public, keys)), role)


@pytest.mark.parametrize("game", games.names())
def test_d_23_a_bot_game_of_every_game_is_played_again(game):
    report = verify(record_of(game, games.find(game).seat_counts[0]).encode())
    assert report.failure is None
    assert "rules" in report.checked
    assert "fixed seed" in said(report, "seed")


@pytest.mark.parametrize("viewer", [SPECTATOR, 0, 2])
def test_d_23_a_redacted_export_verifies_and_skips_the_rules(viewer):
    report = verify(GAME.record(viewer))
    assert report.ok
    assert report.checked == ["chain", "seal", "signatures"]
    assert said(report, "rules").endswith("without the seed and the redacted parts.")
    hidden = 3 if viewer == 0 else 6
    assert f"The signatures of {hidden} steps are redacted" in said(report, "signatures")


def test_d_23_an_unfinished_export_verifies_at_every_length():
    game = SignedGame()
    assert verify(game.record()).ok
    game.start()
    while not game.play(1).table.over:
        report = verify(game.record())
        assert report.ok
        assert report.skipped[:2] == ["seed", "rules"]


def test_d_18_an_arbiters_export_verifies_with_its_unsealed_steps():
    game = SignedGame()
    game.keys[-1] = judge = key_of("Judge")
    game.act(-1, JoinAsArbiter("Judge", public(judge)), By.ARBITER)
    del game.keys[-1]
    game.start().play(2).keys[-1] = judge
    whole = game.act(-1, Unseal(), By.ARBITER) + 1
    report = verify(game.play(1).record(SPECTATOR, whole_steps=whole), keys=[trusting(judge)])
    assert report.ok
    assert said(report, "seal").endswith(f"for the public from step {whole} on.")
    assert said(report, "keys") == "You trust 1 key in it: the arbiter."
    game.act(-1, Abort("Late"), By.ARBITER)
    assert "rules" in verify(game.record()).checked


def test_d_21_a_withheld_share_is_reported():
    game = SignedGame(names=("guest 1", "guest 2"))
    game.act(0, Join("guest 1", share_commitment=bytes(32)))
    game.act(1, Join("guest 2"))
    game.act(0, WithholdShare(), By.CLOCK)
    report = verify(game.play().record())
    assert report.ok
    assert said(report, "seed").endswith("It was made without the share of seat 0.")


def test_d_19_a_fork_is_played_from_its_position():
    parent = SignedGame().start().play(4)
    own = (bluff.STATE.vars.keys() | {"$round", "$questions", "$agenda"}) & parent.table.keys()
    position = [(v, key, value) for v in sorted(own) for key, value in parent.table[v].items()]
    fork = SignedGame(seed=2, parent=Parent("elder", 9, bytes(32)), position=position)
    report = verify(fork.start().play().record())
    assert report.ok
    assert "It is a fork of elder at step 9" in said(report, "rules")


def test_d_23_rules_of_another_version_are_skipped(monkeypatch):
    monkeypatch.setattr(bluff.RULES, "version", 2)
    report = verify(GAME.record())
    assert report.ok
    assert "rules" in report.skipped
    assert "under version 1 of the rules, and this release plays version 2" in said(report, "rules")


def test_d_23_an_upgraded_game_is_played_from_the_upgrade_and_skips_the_rules(monkeypatch):
    game = SignedGame().start().play(4)
    monkeypatch.setattr(bluff.RULES, "version", 2)
    upgrade = game.act(-1, UpgradeRules(2), By.HOST)
    report = verify(game.play().record())
    assert report.ok
    assert "rules" in report.skipped
    assert said(report, "rules").startswith(f"Its first {upgrade + 1} steps were played under")
    assert [proof.extent for proof in report.proofs] == ["unplayed"] * (upgrade + 1) + [
        "played"
    ] * 5


def test_a_game_that_is_not_installed_has_all_but_its_rules_checked(monkeypatch):
    monkeypatch.delitem(games._registered, "bluff")
    monkeypatch.setattr(games, "_installed", dict)
    report = verify(GAME.record())
    assert report.checked == ["chain", "seal", "signatures", "seed"]
    assert said(report, "rules") == 'The game "bluff" is not installed.'


def test_d_24_the_report_says_whose_keys_signed_and_which_are_trusted():
    report = verify(GAME.record(), keys=[trusting(key_of("Bo"))])
    assert [(s.role, s.name, s.key, s.trusted, s.signed) for s in report.signers] == [
        ("server", "", public(SERVER_KEY), False, 0),
        ("0", "Ann", public(key_of("Ann")), False, 5),
        ("1", "Bo", public(key_of("Bo")), True, 5),
        ("2", "guest", b"", False, 0),
    ]
    assert [signer.vouches_through for signer in report.signers] == [14, 11, 12, None]


def test_d_24_a_seal_by_another_key_fails_only_on_a_trusted_one():
    record = GAME.record(key=key_of("Mallory"))
    assert verify(record).ok
    assert verify(record, keys=[trusting(SERVER_KEY)]).failure.check == "keys"
    assert not verify(GAME.record(), keys=[trusting(key_of("Ann"), role="server")]).ok


def test_old_records_and_receipts_verify_after_the_servers_key_is_rotated():
    new = key_of("rotated")
    trust = {
        "keys": [trusting(SERVER_KEY, new)],
        "receipts": [GAME.receipt(6), GAME.receipt(9, new)],
    }
    for record in (GAME.record(), GAME.record(key=new)):
        report = verify(record, **trust)
        assert (report.ok, report.skipped) == (True, [])
        assert said(report, "receipts") == "It agrees with 2 receipts, up to step 9."


def test_d_20_an_export_older_than_a_receipt_is_reported_as_that():
    game = SignedGame().start()
    older = game.record()
    report = verify(older, receipts=[game.play(3).receipt(8)])
    assert report.ok
    assert said(report, "receipts").startswith("This export is older than 1 receipt")


def test_d_20_a_receipt_that_nobody_signed_proves_nothing():
    forged = GAME.receipt(6)
    forged.head = bytes(32)
    assert "receipts" in verify(GAME.record(), receipts=[forged]).skipped
    report = verify(GAME.record(), receipts=[forged, GAME.receipt(7)])
    assert report.ok
    assert said(report, "receipts").endswith("Left out 1 receipt with a bad signature.")


def test_d_20_a_receipt_by_an_unknown_key_is_not_called_proof():
    stranger = SignedGame(seed=2).start().receipt(3, key_of("Mallory"))
    assert (
        "if that key was the server's" in verify(GAME.record(), receipts=[stranger]).failure.detail
    )
