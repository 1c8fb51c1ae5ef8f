"""How much an audit may spend on background, so that it stays under twice its record's size.

Verdicts and evidence are always whole. Talk and what each debtor saw are background.
"""

import html
import json
from dataclasses import dataclass

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_replays.replay import Replay

# A client that asks for no pages takes at most 64 MiB in one message.
_MOST_BYTES = 32 << 20
_DIGEST_BYTES = 32
_ENTRY_BYTES = 270  # a timeline entry with no text, in indented JSON
_WRAPPING = 1.7  # how much the text report's margin adds to a long sentence
_VIEW_AS_JSON = 12  # how many times larger a view is in indented JSON


@dataclass
class Budget:
    """The bytes that are left, counted in whichever form of the audit is the largest."""

    left: float

    def spend(self, cost: int) -> bool:
        """Take some bytes if there are that many. After one refusal it refuses all."""
        self.left -= cost
        return self.left >= 0


def budgets(replay: Replay) -> tuple[Budget, Budget]:
    """The budgets for talk and for sightings."""
    size = _least_record_bytes(replay)
    return Budget(min(1.25 * size, _MOST_BYTES)), Budget(min(0.25 * size, _MOST_BYTES / 2))


def _least_record_bytes(replay: Replay) -> int:
    """A lower bound on the record's size from what the viewer sees, so that it tells no secret."""
    hashes = _DIGEST_BYTES * (len(replay.table.seats) + 2) * len(replay)
    facts = (fact for step in replay.steps for fact in step.facts)
    talk = sum(len(fact.text.encode()) for fact in facts if isinstance(fact, deals.Said))
    return hashes + talk + sum(len(step.command) for step in replay.steps)


def entry_cost(entry: Audit.Entry) -> int:
    text = entry.text
    forms = len(json.dumps(text)), len(html.escape(text).encode()), _WRAPPING * len(text.encode())
    return _ENTRY_BYTES + int(max(forms))


def sighting_cost(seen: Audit.Sighting) -> int:
    return _VIEW_AS_JSON * seen.view.ByteSize() + len(json.dumps([*seen.deals, *seen.talk]))
