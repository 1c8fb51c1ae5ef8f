"""How much one step may do. The bundled games stay far below these limits."""

from kifu_domain.kit import Reason, Refusal, Table

MOST_TASKS = 2_000
MOST_VALUES = 200_000  # that a step sets, tells or queues, counting each item of a tuple
UNWATCHED_TASKS = 16  # a step that runs no more is only counted at its end


class Runaway(Refusal):
    """A step that the rules would not bring to an end. It is taken back."""

    def __init__(self, message: str, clause: str = "", reason: Reason = Reason.LIMIT) -> None:
        super().__init__(message, clause, reason)


def check_size(t: Table, items: int = 0) -> None:
    if items + len(t.edits) + len(t.told) + len(t.agenda) + len(t.queued) > MOST_VALUES:
        raise Runaway(f"A step makes at most {MOST_VALUES:,} values, and the rules went past that.")


class StepWatch:
    """Stops a long step once it passes a limit."""

    def __init__(self) -> None:
        self._edits = self._items = 0

    def check(self, t: Table, tasks: int) -> None:
        if tasks > MOST_TASKS:
            raise Runaway(
                f"A step runs at most {MOST_TASKS:,} tasks, and the rules went past that."
            )
        self._items += sum(len(new) for *_, new in t.edits[self._edits :] if type(new) is tuple)
        self._edits = len(t.edits)
        check_size(t, self._items)
