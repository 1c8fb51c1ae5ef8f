"""The replay viewer for a terminal."""

from kifu_replays.viewer.app import Viewer

__all__ = ["Viewer"]
