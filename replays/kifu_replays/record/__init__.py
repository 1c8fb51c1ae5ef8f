"""Records: chaining steps, redacting them, and the file that holds them. See docs/record.md."""

from kifu_replays.codec.framing import Link
from kifu_replays.record.chain import Chain, redact
from kifu_replays.record.file import DamagedRecord, Record, RecordError, seal_record

__all__ = ["Chain", "DamagedRecord", "Link", "Record", "RecordError", "redact", "seal_record"]
