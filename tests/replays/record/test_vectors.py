import re
from hashlib import sha256
from pathlib import Path

import bluff
from kifu import proofs
from kifu.v1 import record_pb2
from kifu_domain.engine.referee import new_setup
from kifu_domain.kit import Table, chance
from tests.support.recording import SERVER_KEY

PAGE = Path(__file__).parents[3] / "docs" / "record.md"


def test_the_vectors_in_the_docs_are_what_the_code_gives():
    rows = PAGE.read_text().partition("## Test vectors")[2]
    first = proofs.first_head("example")
    head = proofs.next_head(first, b"header", [sha256(p).digest() for p in (b"public", b"secret")])
    command = record_pb2.Command(
        action={"type_url": "type.googleapis.com/kifu.v1.Resign"},
        idempotency_key="k1",
        signature={"seen_head": head},
    )
    secret = chance.fixed_secret(1)
    table = Table(bluff.RULES, new_setup(bluff.RULES, 2, None, secret))
    table.key = chance.seed_key(secret, [b"\1" * 32, b"\2" * 32])
    clone = table.clone()
    assert proofs.share_commitment(secret) == chance.commitment(secret)
    assert dict(re.findall(r"^\| ([a-z ]+) \|.*\| `([0-9a-f ]+)` \|$", rows, re.MULTILINE)) == {
        "public key": SERVER_KEY.public_key().public_bytes_raw().hex(),
        "first head": first.hex(),
        "next head": head.hex(),
        "receipt": SERVER_KEY.sign(proofs.receipt_bytes("example", 0, head)).hex(),
        "seal": SERVER_KEY.sign(proofs.seal_bytes(b"statement")).hex(),
        "command": SERVER_KEY.sign(proofs.command_bytes("example", 2, command)).hex(),
        "replacement key": proofs.replacement_key("token"),
        "secret": secret.hex(),
        "commitment": chance.commitment(secret).hex(),
        "generator key": table.key.hex(),
        "draws": " ".join(str(table.roll(1000)) for _ in range(5)),
        "shuffle": " ".join(map(str, clone.shuffled(range(10)))),
    }
