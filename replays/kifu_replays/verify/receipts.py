"""Comparing a record with the receipts that a client kept (D-20)."""

from collections.abc import Collection, Sequence
from pathlib import Path

from google.protobuf import json_format

from kifu import proofs
from kifu.v1.record_pb2 import Receipt
from kifu_domain.kit import counted, plain
from kifu_replays.record import RecordError
from kifu_replays.verify.report import VerifyError

MAX_LINE_BYTES = 4096


def read_receipts(path: Path, game_id: str) -> list[Receipt]:
    """One game's receipts from a file with one a line, or from a folder of `GAME_ID.jsonl`."""
    if path.is_dir():
        path /= f"{Path(game_id).name}.jsonl"
        if not path.exists():
            return []
    receipts, name = [], plain(str(path))
    try:
        with path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
                try:
                    if line.strip():
                        receipts.append(json_format.Parse(line, Receipt()))
                except (json_format.ParseError, ValueError, TypeError):
                    if line.endswith(b"\n") or number == 1 or len(line) == MAX_LINE_BYTES:
                        raise RecordError(f"Line {number} of {name} is not a receipt.") from None
                    # What is left is a last line that a crash cut short.
    except OSError as error:
        raise RecordError(f"Cannot read {name}: {error.strerror}.") from None
    return [receipt for receipt in receipts if receipt.game_id == game_id]


def check_receipts(
    receipts: Sequence[Receipt], heads: Sequence[bytes], length: int, server_keys: Collection[bytes]
) -> str:
    """Fail at the first receipt that names another head. `heads` may stop before `length`."""
    genuine = sorted(filter(proofs.receipt_is_signed, receipts), key=lambda receipt: receipt.step)
    agreed, count = -1, 0
    for receipt in genuine:
        if receipt.step >= len(heads):
            break
        if heads[receipt.step] != receipt.head:
            raise VerifyError(receipt.step, _contradiction(receipt, agreed, server_keys))
        agreed, count = receipt.step, count + 1
    said = [f"It agrees with {counted(count, 'receipt')}, up to step {agreed}."] if count else []
    if later := [receipt.step for receipt in genuine if receipt.step >= length]:
        ends = f"it ends at step {length - 1}, and the game reached step {later[-1]}"
        said.append(f"This export is older than {counted(len(later), 'receipt')}: {ends}.")
    if forged := len(receipts) - len(genuine):
        said.append(f"Left out {counted(forged, 'receipt')} with a bad signature.")
    return " ".join(said)


def _contradiction(receipt: Receipt, agreed: int, server_keys: Collection[bytes]) -> str:
    step = receipt.step
    where = f"at step {step}" if agreed + 1 >= step else f"between steps {agreed + 1} and {step}"
    if receipt.key in server_keys:
        return (
            f"History was rewritten {where}: the server signed a receipt for another step {step}."
        )
    return (
        f"A receipt names another step {step}. Its key, {receipt.key.hex()}, did not seal this "
        f"record: if that key was the server's, history was rewritten {where}."
    )
