import ast
from pathlib import Path

import pytest

import bluff
from kifu_domain.kit import SPECTATOR
from kifu_replays.replay import Replay
from tests.replays.verify import independent
from tests.replays.verify.forgery import with_header
from tests.support.recording import record_of
from tests.support.signed import SignedGame

GAME = SignedGame().start().play()


def rejection(data):
    with pytest.raises(independent.Rejected) as caught:
        independent.verify(data)
    return caught.value.args


def test_it_imports_nothing_of_ours_but_generated_messages():
    tree = ast.parse(Path(independent.__file__).read_text())
    imported = [
        f"{getattr(node, 'module', '')}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    ours = [name for name in imported if "kifu" in name or "tests" in name]
    assert ours == ["kifu.v1.record_pb2", "kifu.v1.seating_pb2"]


@pytest.mark.parametrize("record", [GAME.record(), record_of("bluff", 3)], ids=["shares", "fixed"])
def test_d_21_it_deals_the_same_cards_from_the_seed(record):
    deck = independent.shuffle(independent.verify(record.encode()), bluff.CARDS)
    assert Replay.open(record).table[bluff.DECK][None] == tuple(deck[:6])


@pytest.mark.parametrize("viewer", [SPECTATOR, 1])
def test_it_accepts_redacted_records(viewer):
    assert independent.verify(GAME.record(viewer).encode()) is None


def test_it_rejects_a_broken_chain_signature_seal_and_seed():
    data = GAME.record().encode()
    assert rejection(data.replace(b"Ann", b"Amy")) == (1, "chain")
    assert rejection(with_header(GAME, 8, time_ms=1).encode()) == (9, "signature")
    assert rejection(data[:-1] + bytes([data[-1] ^ 1])) == (15, "seal")
    assert rejection(GAME.record(secret=bytes(32)).encode()) == (0, "seed")
