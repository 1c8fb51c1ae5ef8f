"""What a player brings to a table, from the name of something ready-made or from a list."""

from typing import Any

from kifu_domain.kit import Bring, Reason, Refusal, Rules, invalid, listed, quoted, suggestion

MAX_LIST = 100_000  # characters


def is_name(text: str) -> bool:
    """Whether a text can only name something ready-made, and is no list."""
    return "\n" not in text.strip()


def takes_lists(rules: Rules) -> bool:
    return type(rules).read_list is not Rules.read_list


def read_bring(rules: Rules, content: Any, text: str) -> Bring:
    if len(text) > MAX_LIST:
        raise Refusal(f"A list has at most {MAX_LIST:,} characters.", reason=Reason.LIMIT)
    ready, name = rules.ready_made(content), text.strip()
    for known, bring in ready.items():
        if known.casefold() == name.casefold():
            return bring
    if is_name(name):
        choices = f"the choices are {listed(ready)}" if ready else f"{rules.title} takes nothing"
        message = f"There is no {quoted(name[:40])} to bring: {choices}.{suggestion(name, ready)}"
        raise invalid(message)
    listing = rules.read_list(content, text)
    if listing.faults or listing.bring is None:
        raise Refusal("\n".join(listing.faults))
    return listing.bring
