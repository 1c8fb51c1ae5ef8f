"""The conformance suite, which every game must pass. docs/new-game.md shows how to run it.

Each check takes the name of a game in the catalog, and returns how many things it checked, or
raises an `AssertionError` that names the game, its seed and the step. More `rounds` play more.
A check that returns 0 found nothing to run on, and so shows nothing.
"""

from collections.abc import Callable

from kifu_replays.conformance import (
    cards,
    choices,
    clauses,
    determinism,
    imagining,
    loopholes,
    play,
    storage,
    talk,
)
from kifu_replays.conformance.clauses import clauses_have_tests
from kifu_replays.conformance.harness import Failure

CHECKS: tuple[Callable[..., int], ...] = (
    play.games_finish,
    play.defaults_finish,
    play.pieces_are_conserved,
    play.listed_moves_are_accepted,
    play.other_moves_are_refused,
    storage.steps_fold_to_the_table,
    storage.messages_survive_the_codec,
    storage.everything_has_words,
    clauses.cited_clauses_exist,
    determinism.games_repeat_in_another_process,
    cards.hidden_cards_stay_hidden,
    choices.secret_moves_stay_secret,
    choices.what_is_brought_stays_secret,
    talk.private_deals_stay_private,
    talk.redacted_records_tell_no_more,
    choices.hidden_parts_tell_nothing,
    imagining.imagined_games_play_on,
    imagining.imagined_games_hold_no_secret,
    loopholes.deals_have_no_loopholes,
)

__all__ = ["CHECKS", "Failure", "clauses_have_tests"]
