"""What a debtor could have done instead of a breach. It never names a way that did not exist."""

from typing import NamedTuple

from kifu_domain import deals
from kifu_domain.deals.judging.conduct import bearing_of
from kifu_domain.deals.state import CARDS_OUT
from kifu_domain.kit import Bearing, Sight, listed, plain
from kifu_domain.kit.common import VERSION
from kifu_domain.prompt import prompt_of
from kifu_replays.replay import Replay

_NONE = "No legal move then would have kept it, which is no excuse (D-10)."
_UNKNOWN = (
    "Whether any legal move would have kept it depends on what only the debtor could see. "
    "That waits for disclosure (D-14)."
)
_ENOUGH_COINS = (
    "It held enough coins for this debt. Whether older debts left enough waits for disclosure "
    "(D-14)."
)


class WaysOut(NamedTuple):
    """A sentence on what else was possible, the moves that it lists, and how many it leaves out."""

    sentence: str
    labels: tuple[str, ...] = ()
    more: int = 0
    withheld: bool = False


def ways_out(
    replay: Replay, breach: deals.TermBroken, ways: deals.WaysToKeep | None, seen: Sight | None
) -> WaysOut:
    """The ways out of a breach. `seen` is the debtor's sight as it chose, if the replay has it."""
    judgement = breach.judgement
    if breach.betrayal_card:
        return WaysOut("It could have left the card unplayed, and the term would have stayed open.")
    if ways is not None:
        return _recorded(replay, judgement, ways, seen)
    if not judgement.move_step:
        return WaysOut(_NONE)
    if judgement.cause != "unpaid":
        return WaysOut(_UNKNOWN, withheld=True)
    own = (each for each in judgement.payments if each.number == judgement.number)
    paid = sum(each.coins for each in own if each.step <= judgement.move_step)
    if breach.coins_held < judgement.term.coins - paid:
        return WaysOut(_NONE)
    return WaysOut(_ENOUGH_COINS, withheld=True)


def _recorded(
    replay: Replay, judgement: deals.Judgement, ways: deals.WaysToKeep, seen: Sight | None
) -> WaysOut:
    """The recorded ways, less those that a secured deal barred or that only put the promise off.

    The record lists both kinds, since leaving out a barred move would tell of a private deal.
    """
    term, labels = judgement.term, dict(zip(ways.moves, map(plain, ways.labels), strict=True))
    more, last_chance = ways.count - len(labels), judgement.cause == "scope_ended"
    if not labels or not term.binds_moves:
        return _listing(tuple(labels.values()), more)
    playable = seen is not None and seen.rules.plays(seen.value(VERSION))
    prompt = prompt_of(seen, term.debtor) if seen is not None and playable else None
    if prompt is None:
        doubts = " That would have kept it, or at least left it open." if last_chance else ""
        if any(replay.at(ways.step - 1)[CARDS_OUT].values()):
            doubts += " A secured deal that this record does not show may have barred that."
        return _listing(tuple(labels.values()), more, doubts)
    if last_chance and all(bearing_of(prompt, move, term) is Bearing.NONE for move in labels):
        return WaysOut(f"{_NONE} Some would only have put it off.")
    barred = [label for move, label in labels.items() if move in (prompt.barred or ())]
    legal = tuple(label for move, label in labels.items() if move not in (prompt.barred or ()))
    if not prompt.barred:
        return _listing(legal, more)
    bars = f" A secured deal barred: {listed(barred)} (D-8)." if barred else ""
    if more:
        chosen = f"It could have chosen: {listed(legal, 'or')}." if legal else ""
        rest = f" The record does not list {more} more, which a secured deal may have barred."
        return WaysOut(f"{chosen}{bars}{rest}".strip(), legal)
    return _listing(legal, 0, bars)


def _listing(labels: tuple[str, ...], more: int, remark: str = "") -> WaysOut:
    choices = listed([*labels, f"{more} more"] if more else labels, "or")
    return WaysOut(
        (f"It could have chosen: {choices}." if labels else _NONE) + remark, labels, more
    )
