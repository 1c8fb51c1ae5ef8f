"""The contract of kifu: its messages (`kifu.v1`) and the Python client."""
