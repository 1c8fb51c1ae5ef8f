"""The personalities of the honest, opportunist and treacherous bots."""

from typing import Literal, NamedTuple

# A bribe pays now for a promise, a reward pays once it is kept, a sale asks coins for one's own
# promise, an exchange is a promise for a promise, and a gift is a promise for nothing.
Shape = Literal["bribe", "reward", "sale", "exchange", "gift"]


class Personality(NamedTuple):
    """How a character negotiates, and what it says."""

    breaks: Literal["never", "behind", "always"]  # its word; "behind" is to a rival that leads
    cost_share: float  # how much of a promise's cost it expects to bear
    shapes: tuple[Shape, ...]
    openers: tuple[str, ...]
    complaint: str


PERSONALITIES = {
    "honest": Personality(
        "never",
        1.0,
        ("bribe", "bribe", "reward", "sale", "exchange"),
        ("We need not cross each other here.", "I keep my word. Hear my offer."),
        "You gave me your word. I will remember this.",
    ),
    "opportunist": Personality(
        "behind",
        0.7,
        ("bribe", "reward", "sale", "exchange"),
        ("There is something in this for both of us.", "Let us talk business."),
        "So that is how we are playing.",
    ),
    "treacherous": Personality(
        "always",
        0.15,
        ("sale", "sale", "gift", "gift", "gift", "reward", "exchange"),
        ("You and I have no quarrel, my friend.", "Have I ever let you down?"),
        "And they call me the liar.",
    ),
}
