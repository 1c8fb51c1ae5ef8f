"""The numbers that the bots' estimates rest on."""

from typing import NamedTuple


class Style(NamedTuple):
    """One way to weigh things. The defaults are the smart bot's."""

    point: float = 4.5  # in gold
    power: float = 1.15  # in gold
    ample: float = 0.8  # of a good's rate, if the hand does not lack it
    scarce: float = 1.25  # and if it does
    pace: float = 1.6  # points that the leader gains in a turn
    lasting: float = 0.9  # of what a card brings in each turn to come
    end_points: float = 0.4  # of points that count only at the end
    cost: float = 0.7  # of a card's cost
    delay: float = 0.75  # what is left of a card's worth for each turn spent saving up for it
    held: float = 0.65  # of the best card in hand, which a purchase must beat
    price: float = 0.5  # of a purchase's price
    conversion: float = 0.3  # for each card converted to pay for another
    saving: float = 0  # of what a play takes from the worth of the rest of the hand


SMART = Style()
# Found by playing styles against each other.
EXPERT = Style(
    point=5.5,
    power=1.35,
    scarce=1.55,
    lasting=0.8,
    cost=0.45,
    delay=0.86,
    price=0.35,
    conversion=0.7,
    saving=0.4,
)
