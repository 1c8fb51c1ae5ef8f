"""A seat's prompt, cut down to what its secured deals allow."""

from kifu_domain import deals
from kifu_domain.kit import Sight
from kifu_domain.kit.common import PHASE, QUESTIONS
from kifu_domain.kit.prompt import Prompt

__all__ = ["Prompt", "prompt_of"]


def prompt_of(sight: Sight, seat: int, *, secured: bool = True) -> Prompt | None:
    """What a seat is asked on a table that it can see, if anything.

    A caller that knows that no deal is open passes `secured=False` to skip looking for one.
    """
    question = sight[QUESTIONS][seat]
    if question is None or sight[PHASE][None] != "playing":
        return None
    prompt = Prompt(sight, seat, question)
    if secured:
        deals.narrow(prompt)
    return prompt
