"""Playing a live game's steps again as they come, for the clients that have its rules."""

from kifu.errors import Tampered
from kifu_domain.kit.versions import SHARED_VERSION
from kifu_replays.codec.steps import Header
from kifu_replays.record import Link
from kifu_replays.replay import Replay
from kifu_replays.verify.partial import PartialCheck
from kifu_replays.verify.report import VerifyError


class LiveCheck:
    """Follows a growing replay, up to its first false step or the first under unknown rules."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._next = replay, 1
        self._check: PartialCheck | None = None
        setup, first = replay.setup, Link.decode(replay.encoded_steps[0])
        if replay.rules.plays(setup.version) and setup.shared_version <= SHARED_VERSION:
            self._check = PartialCheck(replay.rules, setup, replay.viewer, first.bodies)

    def catch_up(self) -> None:
        """Check the steps that were added, and raise `Tampered` at a false one."""
        replay = self._replay
        while self._check and self._next < len(replay):
            link = Link.decode(replay.encoded_steps[self._next])
            header, self._next = Header.decode(link.header), self._next + 1
            try:
                self._check.add(header, link.bodies, replay.viewer)
            except VerifyError as error:
                self._check = None
                raise Tampered.of(error.step, error.message) from None
            if not replay.rules.plays(self._check.version):
                self._check = None
