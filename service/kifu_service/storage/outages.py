"""The times in which no server ran on a database, found as gaps in their heartbeat (D-32)."""

import msgspec

from kifu_replays.record.chain import now_ms
from kifu_service.storage.database import Database

BEAT_MS = 2000
GAP_MS = 3 * BEAT_MS  # a longer silence of all servers is an outage
_KEPT = 200
HEARTBEAT = "heartbeat"  # the setting that holds the last beat, and the outages

Outage = tuple[int, int]  # since and until, in milliseconds


class Outages:
    """One server's heartbeat, and the outages that it knows of, the oldest first."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.known: list[Outage] = []
        self._beat_ms = 0

    @property
    def is_current(self) -> bool:
        """Whether no outage can have ended that this server has yet to learn of."""
        return now_ms() - self._beat_ms < GAP_MS

    def beat(self) -> None:
        """Note that a server runs, if that is due. It blocks."""
        database = self._database
        if 0 <= now_ms() - self._beat_ms < BEAT_MS:
            return
        with database.transaction(commit=True) as sql:
            # The update holds the row, so that two servers do not both find one gap.
            sql.run("UPDATE kifu_settings SET value = value WHERE name = ?", HEARTBEAT)
            stored, now = database.read_setting(sql, HEARTBEAT), now_ms()
            last, known = msgspec.json.decode(stored or b"[0,[]]", type=tuple[int, list[Outage]])
            known = [each for each in known if each[1] < now + GAP_MS]  # if the time was set back
            is_restart = not (self._beat_ms or database.shared)
            if last and now - last > (0 if is_restart else GAP_MS):
                known = [*known[1 - _KEPT :], (last, now)]
            database.write_setting(sql, HEARTBEAT, msgspec.json.encode((now, known)))
        self.known, self._beat_ms = known, now
