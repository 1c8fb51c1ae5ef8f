"""Records: chaining steps, redacting them, and the file that holds them. See docs/record.md."""

from kifu_replays.record.chain import Chain, Link, redact
from kifu_replays.record.errors import DamagedRecord, RecordError
from kifu_replays.record.file import Record, seal_record

__all__ = ["Chain", "DamagedRecord", "Link", "Record", "RecordError", "redact", "seal_record"]
