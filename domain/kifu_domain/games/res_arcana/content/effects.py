"""The effects that a pack can print, as data with their text. `play` carries them out."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from kifu_domain import kit
from kifu_domain.games.res_arcana.content.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.content.tallies import TALLIES, Kind, Positive, Tally, a_card
from kifu_domain.kit import counted, listed


class Effect(kit.Effect, frozen=True):
    """One order on a card or a mage. Its text is in lower case, such as "gain 1 gold"."""

    # Whether what follows has to wait for a question or a task that this one has set going.
    pauses: ClassVar[bool] = False


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


def text_of(effects: Iterable[Effect]) -> str:
    return "; ".join(effect.text() for effect in effects)


def flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, with those inside a `When`."""
    for effect in effects:
        yield effect
        if isinstance(effect, When):
            yield from flattened(effect.then)


class Gain(Effect, frozen=True):
    """Goods from the bank, as far as the power and life tracks have room (RA-9, RA-22)."""

    goods: Goods

    def text(self) -> str:
        return f"gain {self.goods}"


class GainPer(Effect, frozen=True):
    """Goods for each `every` of a tally, paid at most `most` times."""

    goods: Goods
    tally: Tally
    every: Positive = 1
    most: Annotated[int, Meta(ge=1, le=20)] = 5

    def text(self) -> str:
        each = TALLIES[self.tally].each(self.every)
        return f"gain {self.goods} {each}, up to {counted(self.most, 'time')}"


class Gift(Effect, frozen=True):
    """Goods for every rival, whether warded or not."""

    goods: Goods

    def text(self) -> str:
        return f"each rival gains {self.goods}"


class Drain(Effect, frozen=True):
    """A loss for every rival who has no ward. It cannot be declined."""

    goods: Goods

    def text(self) -> str:
        return f"each rival loses {self.goods}"


class Draw(Effect, frozen=True):
    """Cards from the seat's own deck, which may be remade for it (RA-24)."""

    cards: Annotated[int, Meta(ge=1, le=5)]

    def text(self) -> str:
        return f"draw {counted(self.cards, 'card')}"


class ExtraPlay(Effect, frozen=True):
    """One more play in this turn (RA-11). It is lost during the set-up (RA-5)."""

    def text(self) -> str:
        return "you may play one more card this turn"


class When(Effect, frozen=True):
    """Effects that happen only if a tally is at least `count`."""

    pauses = True
    tally: Tally
    count: Positive
    then: Effects

    def text(self) -> str:
        then = " and ".join(effect.text() for effect in self.then)
        return f"with at least {TALLIES[self.tally].words(self.count)}, {then}"


class Targeted(Effect, frozen=True):
    """An effect that asks the player to pick something, and lapses if nothing fits (RA-12)."""

    pauses = True
    optional: ClassVar[bool] = True


def _for(reward: Goods) -> str:
    return f" to gain {reward}" if reward else ""


class GainOneOf(Targeted, frozen=True):
    """A choice among goods, which cannot be declined."""

    optional = False
    choices: Annotated[tuple[Goods, ...], Meta(min_length=2, max_length=8)]

    def text(self) -> str:
        return f"gain {listed(map(str, self.choices), 'or')}"


class Take(Targeted, frozen=True):
    """A free card from the central row, which waits like a bought one (RA-18)."""

    kind: Kind | None = None

    def text(self) -> str:
        return f"you may take {a_card(self.kind)} from the central row for nothing"


class Bury(Targeted, frozen=True):
    """The removal of a card from the central row, which leaves a gap (RA-19)."""

    def text(self) -> str:
        return "you may put a card from the central row under the central deck"


class Recall(Targeted, frozen=True):
    """The return of a played card, which rests this turn and scores no more (RA-15, RA-26)."""

    kind: Kind | None = None

    def text(self) -> str:
        return f"you may move a played {self.kind or 'card'} from your reserve to your front line"


class Retrieve(Targeted, frozen=True):
    """A secret pick from the never-played part of the reserve."""

    def text(self) -> str:
        return "you may move a never-played card from your reserve to your hand"


class Shelve(Targeted, frozen=True):
    """A secret discard from the hand, with a reward if one is made."""

    reward: Goods = NOTHING

    def text(self) -> str:
        return f"you may move a card from your hand to your reserve{_for(self.reward)}"


class Withdraw(Targeted, frozen=True):
    """The retirement of one's own front-line card, with a reward if one goes."""

    reward: Goods = NOTHING
    kind: Kind | None = None

    def text(self) -> str:
        card, reward = a_card(self.kind), _for(self.reward)
        return f"you may move {card} from your front line to your reserve{reward}"


class Harvest(Targeted, frozen=True):
    """A second yield from one of the seat's own producing cards."""

    def text(self) -> str:
        return "you may gain what one card in your front line produces"


class Ready(Targeted, frozen=True):
    """One more activation of a card. Cards that ready are excluded, so no loop forms (RA-15)."""

    def text(self) -> str:
        return "you may ready a used card for one more activation, unless it readies cards itself"


class Mimic(Targeted, frozen=True):
    """The yield of a rival's card. It takes nothing, so a ward does not stop it."""

    def text(self) -> str:
        return "you may gain what one card in a rival's front line produces"


class Strike(Targeted, frozen=True):
    """A loss for one rival who has no ward."""

    goods: Goods

    def text(self) -> str:
        return f"you may make one rival lose {self.goods}"


class Steal(Targeted, frozen=True):
    """A loss for one rival who has no ward, which the seat gains."""

    goods: Goods

    def text(self) -> str:
        return f"you may take up to {self.goods} from one rival"


class Banish(Targeted, frozen=True):
    """The retirement of a card of a rival who has no ward."""

    kind: Kind | None = None

    def text(self) -> str:
        return f"you may move {a_card(self.kind)} from a rival's front line to their reserve"
