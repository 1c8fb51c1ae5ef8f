"""A crowded server has signatures checked in another process, and never depends on it."""

import os
import signal

import pytest

from kifu import Refused, proofs
from kifu.v1 import deals_pb2
from kifu_service.server.commands import acting
from kifu_service.server.live import committer, signatures
from tests.support.serving import client_of, eventually, running, seated

HELLO = deals_pb2.Say(text="Hello.")


@pytest.fixture
def crowded(tmp_path, monkeypatch):
    """Two seats, the checker once it is ready, and the messages that the game itself checked."""
    monkeypatch.setattr(committer, "_BUSY_GAMES", 1)
    monkeypatch.setattr(committer, "_BUSY_SECONDS", 3600)
    monkeypatch.setattr(signatures, "_SILENT_SECONDS", 3600)
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        _, seats = seated(client, "rising-sun", 2)
        checker, inline, signed_by = server.registry._signatures, [], proofs.signed_by
        seats[0].act(HELLO)
        eventually(lambda: checker._is_ready)

        def noted(key, signature, message):
            inline.extend([message] if message.startswith(b"kifu/command") else [])
            return signed_by(key, signature, message)

        monkeypatch.setattr(acting.proofs, "signed_by", noted)
        yield seats, checker, inline


def test_a_true_signature_is_checked_once_and_a_false_one_is_refused(crowded, monkeypatch):
    (red, blue), _, inline = crowded
    assert red.act(HELLO).step == red.view().step
    assert not inline
    monkeypatch.setattr(red._inner, "_key", blue._inner._key)
    with pytest.raises(Refused) as refusal:
        red.act(HELLO)
    assert (refusal.value.reason, len(inline)) == ("BAD_SIGNATURE", 1)


def test_what_was_confirmed_of_another_key_counts_for_nothing(crowded, monkeypatch):
    """A seat's key can change while its command is with the checker."""
    (red, blue), _, _ = crowded
    other, signed_in = blue._inner._key, acting.signed_in
    monkeypatch.setattr(red._inner, "_key", other)
    public = other.public_key().public_bytes_raw()
    monkeypatch.setattr(signatures, "signed_in", lambda *it: signed_in(*it)._replace(key=public))
    with pytest.raises(Refused) as refusal:
        red.act(HELLO)
    assert refusal.value.reason == "BAD_SIGNATURE"


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_commands_go_on_when_the_process_dies_or_hangs(crowded, monkeypatch, how):
    (red, _), checker, inline = crowded
    monkeypatch.setattr(signatures, "_SILENT_SECONDS", 0)
    os.kill(checker._process.get_pid(), how)
    assert red.act(HELLO).step + 1 == red.act(HELLO).step
    assert len(inline) == 2
