"""The gRPC server: its API, its games in memory and its background jobs."""
