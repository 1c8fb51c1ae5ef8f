"""The gRPC service: from requests to jobs on a game, and from their results to messages."""
