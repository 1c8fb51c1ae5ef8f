"""The gRPC server, its storage, and the `kifu` command."""
