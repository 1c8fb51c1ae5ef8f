"""What the story tells of cards that are played by hand (L5-52 to L5-57)."""

from typing import Literal

from kifu_domain.games.l5r.content.picked_effects import PickedEffect
from kifu_domain.games.l5r.state import Sight, picked_words
from kifu_domain.kit import Fact, Weight, counted, quoted


class TextsIgnored(Fact, frozen=True):
    """The pack has `count` cards whose printed text does nothing at this table (L5-52)."""

    count: int

    def story(self, t: Sight) -> str:
        return (
            f"The printed text of {counted(self.count, 'card')} of this pack does nothing here. "
            "At a table with the option by_hand=true, the players carry such texts out."
        )


class PlayedByHand(Fact, frozen=True):
    """A seat began to carry out `text`, which is all or part of what a card prints (L5-53)."""

    agreement = "sought"
    seat: int
    card: str
    text: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} plays {self.card} by hand: {quoted(self.text)}"


class EffectPicked(Fact, frozen=True):
    """A seat added an effect to what it will propose, or `dropped` it again (L5-54)."""

    weight, agreement = Weight.DETAIL, "sought"
    seat: int
    effect: PickedEffect
    dropped: bool = False

    def story(self, t: Sight) -> str:
        verb = "drops" if self.dropped else "picks"
        return f"{t.name(self.seat)} {verb} an effect: {picked_words(t, self.effect)}."


class EffectsProposed(Fact, frozen=True):
    """A seat asked its rivals to agree that these effects carry a card's text out (L5-55)."""

    agreement = "sought"
    seat: int
    card: str
    text: str
    effects: tuple[PickedEffect, ...]
    gold: int

    def story(self, t: Sight) -> str:
        price = f", for {self.gold} gold" if self.gold else ""
        return (
            f"{self.card} reads {quoted(self.text)} "
            f"{t.name(self.seat)} proposes{price}: {picked_words(t, *self.effects)}."
        )


class ProposalAccepted(Fact, frozen=True):
    """One rival accepted what was proposed for a card (L5-55)."""

    weight, agreement = Weight.DETAIL, "sought"
    seat: int
    card: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} accepts what is proposed for {self.card}."


class ProposalAgreed(Fact, frozen=True):
    """Every rival accepted, so the effects take hold. No rule held them to the text (L5-55)."""

    agreement = "reached"
    seat: int
    card: str
    effects: tuple[PickedEffect, ...]

    def story(self, t: Sight) -> str:
        effects = picked_words(t, *self.effects)
        return f"By agreement, {t.name(self.seat)}'s {self.card} takes hold: {effects}."


class ProposalCancelled(Fact, frozen=True):
    """A card that was played by hand came to nothing, because of `seat` (L5-56, L5-57)."""

    agreement = "sought"
    seat: int
    card: str
    cause: Literal["withdrawn", "objection", "deadline", "negated"]

    def story(self, t: Sight) -> str:
        name = t.name(self.seat)
        if self.cause == "negated":
            return f"{name}'s {self.card} is negated, and its costs are still due."
        why = {"withdrawn": "withdraws", "objection": "objects", "deadline": "runs out of time"}
        return f"{name} {why[self.cause]}, so {self.card} is cancelled, and nothing is paid."
