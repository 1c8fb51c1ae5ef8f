"""Who promised what, and who broke it, from a record's facts. See docs/arbiter.md."""

from kifu_replays.audit.outcomes import PlayerOutcome, outcomes_of
from kifu_replays.audit.report import VERDICTS, audit
from kifu_replays.audit.seat_view import sighting

__all__ = ["VERDICTS", "PlayerOutcome", "audit", "outcomes_of", "sighting"]
