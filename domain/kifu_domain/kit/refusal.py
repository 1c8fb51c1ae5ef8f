"""The error for an action that is not accepted."""

from enum import StrEnum


class Reason(StrEnum):
    """The kind of a refusal, for programs to act on."""

    INVALID = "INVALID"
    ILLEGAL_MOVE = "ILLEGAL_MOVE"
    NOT_ASKED = "NOT_ASKED"
    STALE_PROMPT = "STALE_PROMPT"
    WRONG_PHASE = "WRONG_PHASE"
    FORBIDDEN = "FORBIDDEN"
    LIMIT = "LIMIT"


class Refusal(Exception):
    """An action that the rules do not allow. Its sentence tells the actor nothing secret."""

    def __init__(self, message: str, clause: str = "", reason: Reason = Reason.ILLEGAL_MOVE):
        super().__init__(message, clause, reason)
        self.message = message
        self.clause = clause
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.message} ({self.clause})" if self.clause else self.message


def invalid(message: str, clause: str = "") -> Refusal:
    """The refusal of something that is wrong in itself, whatever the table holds."""
    return Refusal(message, clause, Reason.INVALID)
