"""Talk, offers, promises and verdicts: one mechanism for every game."""

from kifu_domain.deals.hooks import (
    DEALS,
    Settle,
    after_step,
    close_all,
    close_scope,
    narrow,
    observe,
    open_scope,
    record_promise,
    reveal,
    staked,
)

__all__ = [
    "DEALS",
    "Settle",
    "after_step",
    "close_all",
    "close_scope",
    "narrow",
    "observe",
    "open_scope",
    "record_promise",
    "reveal",
    "staked",
]
