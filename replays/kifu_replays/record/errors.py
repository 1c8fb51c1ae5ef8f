"""Why a record cannot be read."""


class RecordError(Exception):
    """A file that is no record, or a record that does not hold what was asked of it."""


class DamagedRecord(RecordError):
    """A record whose bytes make no sense from some step on."""

    def __init__(self, message: str, step: int) -> None:
        super().__init__(message, step)
        self.message, self.step = message, step

    def __str__(self) -> str:
        return self.message
