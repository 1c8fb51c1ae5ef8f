"""What a job gets as its first argument."""

from functools import cached_property

from kifu_service.server.application import GameApplication
from kifu_service.server.limits import Limits
from kifu_service.storage import open_database


class WorkerContext:
    """The server's limits, and its games as they are stored. It connects when first asked to."""

    def __init__(self, location: str, limits: Limits) -> None:
        self.location, self.limits = location, limits

    @cached_property
    def app(self) -> GameApplication:
        database = open_database(self.location, create=False, seconds=self.limits.store_seconds)
        return GameApplication(database, self.limits)
