"""Worker processes, for all work that grows with a game, searches, or reads what a caller sent."""

from kifu_service.server.workers.context import WorkerContext
from kifu_service.server.workers.pool import WorkerPool, Workers

__all__ = ["WorkerContext", "WorkerPool", "Workers"]
