"""Checking a record with no server and no database. docs/record.md says what that proves."""

from kifu_replays.verify.checks import verify
from kifu_replays.verify.receipts import read_receipts
from kifu_replays.verify.report import Finding, Report, Signer
from kifu_replays.verify.trust import TrustedKeys

__all__ = ["Finding", "Report", "Signer", "TrustedKeys", "read_receipts", "verify"]
