"""The rules: the table kit, deals, bots and the games. No I/O and no protobuf."""
