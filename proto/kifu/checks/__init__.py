"""The checks of steps that need no game's rules: the chain, signatures and deals' facts."""

from kifu.checks.stream import StreamCheck

__all__ = ["StreamCheck"]
