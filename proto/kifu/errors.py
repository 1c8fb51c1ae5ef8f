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


class Tampered(KifuError):
    """The server sent a `step` that cannot be true: it is not chained, signed or told as it was."""

    step: int

    @classmethod
    def of(cls, step: int, problem: str) -> "Tampered":
        error = cls(f"The server cannot be trusted. {problem}", "TAMPERED", "D-22")
        error.step = step
        return error

    @classmethod
    def at(cls, step: int, predicate: str) -> "Tampered":
        return cls.of(step, f"Step {step} {predicate}.")
