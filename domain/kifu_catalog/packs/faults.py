"""What is wrong with a pack, and where."""

from collections.abc import Iterable
from typing import NamedTuple

from kifu_catalog.packs import limits
from kifu_domain.kit import Reason, Refusal, counted, plain, quoted

MANIFEST = "pack.toml"


class PackFault(NamedTuple):
    """A fault in a pack, and its place. Lines count from 1; a pack that was sent has none."""

    file: str
    line: int | None
    card: str
    message: str

    def __str__(self) -> str:
        line = f":{self.line}" if self.line else ""
        card = f" {excerpt(self.card)}:" if self.card else ""
        return plain(f"{self.file}{line}:{card} {self.message}")


class PackError(Refusal):
    """A pack that cannot be played. Its message lists all of its `faults`, one on a line."""

    def __init__(self, faults: Iterable[PackFault]) -> None:
        self.faults = tuple(faults)
        lines = [str(fault) for fault in self.faults]
        if len(lines) > 1:
            lines.insert(0, f"The pack has {counted(len(lines), 'fault')}:")
        super().__init__("\n".join(lines), reason=Reason.INVALID)
        self.args = (self.faults,)


class UnreadablePack(PackError):
    """A path where there is no pack to check."""


class Faults(list[PackFault]):
    """The faults found so far."""

    def add(self, file: str, line: int | None, card: str, message: str) -> None:
        if len(self) == limits.FAULTS:
            raise self.fatal(file, f"Checking stopped after {limits.FAULTS:,} faults.")
        self.append(PackFault(file, line, card, message))

    def fatal(self, file: str, message: str) -> PackError:
        """The error for these faults and one more, after which reading cannot go on."""
        return PackError([*self, PackFault(file, None, "", message)])

    def error(self) -> PackError:
        return PackError(sorted(self, key=lambda fault: (fault.file, fault.line or 0)))

    def raise_any(self) -> None:
        if self:
            raise self.error()


class CellError(Exception):
    """A value that is not what its place takes. Each argument is a sentence."""


def excerpt(text: str) -> str:
    """Enough of an author's text, in quotes, to find it by."""
    return quoted(text if len(text) <= 60 else f"{text[:60]}…")
