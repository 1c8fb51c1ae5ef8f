"""What a server counts, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from kifu_service.server.errors import CODES


class Metrics:
    """One server's counters and gauges, in a registry of their own."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.steps = Counter("kifu_steps", "Steps stored by this server.", registry=registry)
        self.calls = Counter("kifu_calls", "Calls begun.", ["method"], registry=registry)
        self.refusals = Counter("kifu_refusals", "Refusals.", ["reason"], registry=registry)
        for reason in CODES:  # an alert on a rise needs the zero before it
            self.refusals.labels(reason)
        self.losses = Counter(
            "kifu_losses", "Games found to have lost confirmed steps.", registry=registry
        )
        self.conflicts = Counter(
            "kifu_conflicts", "Races lost to another server, and decided again.", registry=registry
        )
        self.commit_seconds = Histogram(
            "kifu_commit_seconds",
            "How long a group of steps takes to reach the disk.",
            buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5),
            registry=registry,
        )
        self.games = Gauge("kifu_games_in_memory", "Games in memory.", registry=registry)
        self.streams = Gauge("kifu_streams", "Open Play and Watch streams.", registry=registry)
        self.store_up = Gauge("kifu_store_up", "1 while the database works.", registry=registry)
