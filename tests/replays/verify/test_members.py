"""A server cannot give a seat to a key that its player or the arbiter did not invite (D-28)."""

import pytest

from kifu_domain.engine import arbiter, before_play, sanctions, takeover, voting
from kifu_domain.engine.seating import Join
from kifu_domain.kit import ALL_SEEING, SPECTATOR, By
from kifu_domain.kit.common import PLAYERS, Player
from kifu_replays.verify import TrustedKeys, verify
from tests.support.signed import SignedGame, key_of, public

ARBITER = -1
ANN, EVE = key_of("Ann"), key_of("Eve")
VIEWERS = pytest.mark.parametrize("viewer", [ALL_SEEING, SPECTATOR])


def table(*, judged=True):
    game = SignedGame(names=("Ann", "Bo"))
    game.keys[ARBITER] = key_of("Judge")
    if judged:
        game.act(ARBITER, arbiter.JoinAsArbiter("Judge", public(key_of("Judge"))), By.ARBITER)
    game.keys, keys = {seat: game.keys[seat] for seat in (0, 1)}, game.keys
    game.start().keys = keys
    return game


def failure(game, viewer):
    found = verify(game.record(viewer)).failure
    return found and (found.check, found.step)


@VIEWERS
@pytest.mark.parametrize("inviter", [0, ARBITER])
def test_d_28_an_invited_takeover_verifies_and_names_both_players(viewer, inviter):
    game = table().play(2)
    game.take_over(0, "Sub", inviter)
    keys = [TrustedKeys(frozenset({public(key_of(name))}), "0") for name in ("Ann", "Sub")]
    report = verify(game.play().record(viewer), keys=keys)
    assert report.ok, report.failure
    assert [each.name for each in report.signers if each.role == "0"] == ["Ann", "Sub"]


@VIEWERS
def test_d_28_a_server_cannot_swap_the_invited_key(viewer):
    game = table()
    accepted = game.invitation(0, "Sub")
    game.keys[0] = EVE
    step = game.act(0, takeover.TakeOver("Sub", public(EVE), accepted.proof))
    assert failure(game, viewer) == ("signatures", step)


@VIEWERS
def test_d_28_a_server_cannot_sign_the_invitation_itself(viewer):
    game = table()
    game.keys[0] = EVE
    step = game.take_over(0, "Eve")
    assert failure(game, viewer) == ("signatures", step - 1)


@VIEWERS
def test_d_28_the_former_players_key_signs_nothing_more(viewer):
    game = table()
    game.take_over(0, "Sub")
    game.keys[0] = ANN
    step = game.act(0, voting.Vote("draw"))
    assert failure(game, viewer) == ("signatures", step)


@VIEWERS
def test_d_27_a_late_arbiter_fails_without_every_seats_signed_consent(viewer):
    game, judge = table(judged=False), Player("Judge", public(key_of("Judge")))
    game.act(0, voting.Vote("arbiter", nominee=judge))
    game.table.set(voting.POLLS, "arbiter", voting.Poll((0, 1), judge, carried=True))
    step = game.act(ARBITER, arbiter.JoinAsArbiter(judge.name, judge.key), By.ARBITER)
    assert failure(game, viewer) == ("signatures", step)


@VIEWERS
def test_d_29_an_ejected_players_step_fails(viewer):
    game = table()
    game.act(ARBITER, sanctions.Eject(0, "Rude.", "random"), By.ARBITER)
    assert failure(game, viewer) is None
    game.table.drop(takeover.UNHELD, 0)
    step = game.act(0, voting.Vote("draw"))
    assert failure(game, viewer) == ("signatures", step)


@VIEWERS
def test_d_25_a_join_cannot_be_used_again_after_leaving(viewer):
    game, join = SignedGame(names=("Ann", "Bo")), Join("Ann", public(ANN))
    command = game.command(0, join)
    game.add(game.referee.act(0, join), command)
    game.act(0, before_play.Leave())
    assert failure(game, viewer) is None
    step = game.add(game.referee.act(0, join), command)
    assert failure(game, viewer) == ("signatures", step)


def test_d_25_a_removed_players_key_vouches_for_nothing():
    game = SignedGame(names=("Eve", "Bo"))
    game.keys[0] = ANN
    game.act(0, Join("Ann", public(ANN)))
    game.act(-1, before_play.RemovePlayer(0), By.HOST)
    game.keys[0] = EVE
    record = game.start().play().record()
    assert game.table[PLAYERS][0].name == "Eve" and "rules" in verify(record).checked
    assert verify(record, keys=[TrustedKeys(frozenset({public(ANN)}), "0")]).failure.check == "keys"
