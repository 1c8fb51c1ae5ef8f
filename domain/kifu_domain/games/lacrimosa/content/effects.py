"""The effects that a pack can print, as data with their text. `play` carries them out."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain import kit
from kifu_domain.games.lacrimosa.content import terms
from kifu_domain.games.lacrimosa.content.terms import coins
from kifu_domain.kit import counted, listed

Countable = Literal["composer", "work", "patron", "opened_space", "ability", "round"]
_COUNTED = {
    "opened_space": "space that you have opened",
    "ability": "permanent ability that you have",
    "round": "round begun",
}


class Effect(kit.Effect, frozen=True):
    """Something that a card does, which depends on public facts alone. Its text is stored."""

    def branches(self) -> tuple["Effect", ...]:
        """The effects that this one can turn out to be."""
        return (self,)


Effects = Annotated[tuple[Effect, ...], Meta(max_length=4)]


def in_turn(effects: tuple[Effect, ...]) -> str:
    return ", then ".join(effect.text() for effect in effects)


class Gain(Effect, frozen=True):
    """A fixed number of coins from the bank."""

    coins: terms.Positive

    def text(self) -> str:
        return f"gain {coins(self.coins)}"


class GainPer(Effect, frozen=True):
    """Coins for each of something that the player has. With none, it cannot happen."""

    each: Countable
    coins: terms.Positive = 1

    def text(self) -> str:
        counted = _COUNTED.get(self.each, f"{self.each} that you hold")
        return f"gain {coins(self.coins)} for each {counted}"


class Levy(Effect, frozen=True):
    """A loss of coins for every rival, which does not count as spending (LA-23)."""

    coins: terms.Positive

    def text(self) -> str:
        return f"make each rival lose up to {coins(self.coins)}"


class Learn(Effect, frozen=True):
    """A permanent ability, which a player has only once (LA-19)."""

    perk: terms.Perk
    coins: terms.Positive
    pile: terms.AnyPile = ""

    def text(self) -> str:
        return f"learn to {terms.perk_text(self.perk, self.coins, self.pile)}"


class Choice(Effect, frozen=True):
    """An effect that is carried out by asking the player a question."""


class Either(Choice, frozen=True):
    """A choice of one effect, among the options that can happen."""

    options: Annotated[tuple[Effect, ...], Meta(min_length=2, max_length=4)]

    def text(self) -> str:
        return "either " + listed((option.text() for option in self.options), "or")

    def branches(self) -> tuple[Effect, ...]:
        return self.options


class Repeat(Choice, frozen=True):
    """A second use of a card shown this round, unless that card repeats too."""

    whose: Literal["own", "rival"]

    def text(self) -> str:
        who = "you have" if self.whose == "own" else "a rival has"
        return f"repeat, at its cost, a card that {who} shown this round"


class Advance(Choice, frozen=True):
    """A pawn's move forward by exactly `steps` (LA-11, LA-12)."""

    steps: Annotated[int, Meta(ge=1, le=20)]

    def text(self) -> str:
        return f"move a pawn {counted(self.steps, 'space')}"


class Revisit(Choice, frozen=True):
    """A pawn's move backward, which is what Talent does (LA-21)."""

    def text(self) -> str:
        return "return a pawn to a free space opened earlier, which pays again"


class Take(Choice, frozen=True):
    """The top card of a pile, or one of `among` cards that are turned up (LA-17)."""

    pile: terms.AnyPile = ""
    among: Annotated[int, Meta(ge=1, le=5)] = 1

    def text(self) -> str:
        if self.among == 1:
            return f"take the top {terms.noun(self.pile)} of {'its' if self.pile else 'a'} pile"
        pile = "their" if self.pile else "a"
        return f"turn up {self.among} {terms.noun(self.pile)}s from {pile} pile and keep one"


class Sell(Choice, frozen=True):
    """The exchange of a held score card for coins. The card leaves the game."""

    premium: terms.Amount = 0

    def text(self) -> str:
        more = f" and {coins(self.premium)} more" if self.premium else ""
        return f"sell a score card for its price{more}"


class Purchase(Choice, frozen=True):
    """A purchase beside the turn's own."""

    rebate: terms.Amount = 0

    def text(self) -> str:
        less = f" for {coins(self.rebate)} less" if self.rebate else ""
        return f"make an extra purchase{less}"


class Refresh(Choice, frozen=True):
    """New cards for one row of the market, whose old ones go under their pile."""

    def text(self) -> str:
        return "replace a row of the market"


class Shed(Choice, frozen=True):
    """A discard from the hand, so that the clean-up draws more (LA-9)."""

    def text(self) -> str:
        return "discard any cards from your hand"


class Recall(Choice, frozen=True):
    """The return of a discard to the hand, which is what Inspiration does (LA-20)."""

    def text(self) -> str:
        return "take one of your discarded cards back to your hand"
