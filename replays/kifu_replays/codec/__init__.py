"""The generic mapping between the domain's values and protobuf."""

from kifu_replays.codec.messages import Codec

__all__ = ["Codec"]
