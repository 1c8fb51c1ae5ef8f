"""Why a call is refused, in the terms of the API."""

from typing import Self

from kifu_domain.kit import Refusal
from kifu_service.logs import log
from kifu_service.storage.database import cause_of

# Each reason, with the name of its gRPC status.
CODES = {
    "INVALID": "INVALID_ARGUMENT",
    "ILLEGAL_MOVE": "FAILED_PRECONDITION",
    "NOT_ASKED": "FAILED_PRECONDITION",
    "WRONG_PHASE": "FAILED_PRECONDITION",
    "NEWER_RULES": "FAILED_PRECONDITION",
    "GAME_STOPPED": "FAILED_PRECONDITION",
    "STALE_PROMPT": "ABORTED",
    "STALE_PAGE": "ABORTED",
    "FORBIDDEN": "PERMISSION_DENIED",
    "BAD_TOKEN": "UNAUTHENTICATED",
    "BAD_SIGNATURE": "UNAUTHENTICATED",
    "UNKNOWN_GAME": "NOT_FOUND",
    "UNKNOWN_LEAGUE": "NOT_FOUND",
    "NO_SUCH_STEP": "OUT_OF_RANGE",
    "KEY_REUSED": "ALREADY_EXISTS",
    "LIMIT": "RESOURCE_EXHAUSTED",
    "TOO_FAST": "RESOURCE_EXHAUSTED",
    "STALLED": "RESOURCE_EXHAUSTED",
    "STORE_UNAVAILABLE": "UNAVAILABLE",
    "SHUTTING_DOWN": "UNAVAILABLE",
    "DAMAGED_GAME": "DATA_LOSS",
    "STEPS_LOST": "DATA_LOSS",
    "SERVER_FAULT": "INTERNAL",
}


class ApiError(Exception):
    """A refusal by the rules or by the server. Its sentence tells the caller nothing secret."""

    def __init__(self, reason: str, message: str, clause: str = "") -> None:
        super().__init__(message)
        self.reason, self.code, self.message, self.clause = reason, CODES[reason], message, clause

    def __reduce__(self) -> tuple[type[Exception], tuple[str, str, str]]:
        return ApiError, (self.reason, self.message, self.clause)

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        return cls(refusal.reason.value, refusal.message, refusal.clause)


class GameStopped(ApiError):
    """The refusal of a game whose rules ran away. The game can still be read, and ended."""

    def __init__(self, cause: str) -> None:
        advice = "It can still be viewed and exported, its seats can resign, and its arbiter abort."
        super().__init__("GAME_STOPPED", f"This game is stopped. {cause} {advice}")


def unknown_game(game_id: str) -> ApiError:
    return ApiError("UNKNOWN_GAME", f"There is no game {game_id} on this server.")


def steps_lost(game_id: str, step: int) -> ApiError:
    return ApiError(
        "STEPS_LOST",
        f"The store has lost steps of game {game_id}, up to step {step}, as after a failover or a"
        " restore. The game goes on from the last step that it has: open it again.",
    )


def shutting_down() -> ApiError:
    return ApiError("SHUTTING_DOWN", "The server is shutting down. Reconnect.")


def server_fault() -> ApiError:
    return ApiError("SERVER_FAULT", "The server failed at that, and stored nothing. See its log.")


def store_unavailable(
    error: Exception, game: str | None, step: int | None, request: int | None = None
) -> ApiError:
    cause = cause_of(error)
    log.error("store failed", game=game, step=step, request=request, cause=cause)
    is_full = any(words in cause for words in ("is full", "No space", "too large", "quota"))
    problem = "is full" if is_full else "is not available"
    return ApiError("STORE_UNAVAILABLE", f"The database {problem}. Send the same request again.")
