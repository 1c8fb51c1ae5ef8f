"""The rules: the table kit, deals, bots and the games. No I/O and no protobuf."""

from kifu_domain import deals  # noqa: F401  (every table holds the variables that it declares)
