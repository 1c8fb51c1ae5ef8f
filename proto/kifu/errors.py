"""What the client raises."""


class KifuError(Exception):
    """A call that did not succeed.

    `reason` is a word for programs, such as ILLEGAL_MOVE; `clause` is the rule behind it, if any;
    `code` is the name of the gRPC status.
    """

    def __init__(self, message: str, reason: str = "", clause: str = "", code: str = "") -> None:
        super().__init__(message, reason, clause, code)
        self.message, self.reason, self.clause, self.code = message, reason, clause, code

    def __str__(self) -> str:
        return f"{self.message} ({self.clause})" if self.clause else self.message


class Refused(KifuError):
    """The server said no, and stored nothing."""


class Unavailable(KifuError):
    """No answer came in time. A command may have been stored: send it again with its key."""
