"""Finding the steps that rest on the players' agreement, which playing again cannot check."""

from collections.abc import Sequence
from contextlib import suppress

from kifu_domain.kit import Fact, Refusal, Rules
from kifu_replays.codec.steps import StepCodec
from kifu_replays.replay import DECODE_ERRORS
from kifu_replays.verify.links import ChainedStep


def agreed_steps(rules: Rules, steps: Sequence[ChainedStep]) -> list[int]:
    """The steps whose public facts say that agreement was reached."""
    kinds = tuple(k for k in rules.datums if issubclass(k, Fact) and k.agreement == "reached")
    names, found = [kind.__name__.encode() for kind in kinds], []
    for number, step in enumerate(steps):
        public = step.link.bodies[0]
        if any(name in public for name in names):  # a fact is stored under its name
            with suppress(Refusal, *DECODE_ERRORS):  # the check of the rules reports a bad step
                part, _ = StepCodec.of(rules).decode(public)
                if any(isinstance(fact, kinds) for _, fact in part.facts):
                    found.append(number)
    return found
