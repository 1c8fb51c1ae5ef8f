"""The effects that a card can have, as data with their text."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain import kit
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.content.wording import LENGTHS, WHO, figure_change, on_text, rule_change
from kifu_domain.kit import counted


class Effect(kit.Effect, frozen=True):
    """One thing that an ability or an event does. `play.effects` carries each kind out."""


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


def effects_text(effects: Effects) -> str:
    return "; ".join(effect.text() for effect in effects) or "nothing happens"


class Boost(Effect, frozen=True):
    """Adds to a stat of some cards, for a length of time (L5-31)."""

    figure: v.Figure
    amount: v.Amount
    on: v.On = "target"
    until: v.Length = "turn"

    def text(self) -> str:
        change = figure_change(self.figure, self.amount)
        return f"give {on_text(self.on)} {change} {LENGTHS[self.until]}"


class _Verb(Effect, frozen=True):
    """An effect whose text is its own name and the cards that it is on."""

    on: v.On = "target"

    def text(self) -> str:
        return f"{type(self).__name__.lower()} {on_text(self.on)}"


class Bow(_Verb, frozen=True):
    """Bows cards, but not what is attached to them."""


class Straighten(_Verb, frozen=True):
    """Unbows cards, with all that is attached to them."""


class Destroy(_Verb, frozen=True):
    """Destroys cards, though a reaction can save a personality (L5-47)."""


class Dishonor(_Verb, frozen=True):
    """Makes a personality's personal honor 0 until it is restored (L5-47)."""


class Restore(_Verb, frozen=True):
    """Makes a dishonored personality honorable again."""


class SendHome(Effect, frozen=True):
    """Takes assigned units out of the attack."""

    on: v.On = "target"
    bowed: bool = False

    def text(self) -> str:
        return f"send {on_text(self.on)} home{' bowed' if self.bowed else ''}"


class JoinBattle(Effect, frozen=True):
    """Moves units to the current battle, if their controller has a side in it."""

    on: v.On = "target"

    def text(self) -> str:
        return f"move {on_text(self.on)} to the battle"


class TakeControl(Effect, frozen=True):
    """Gives you another family's holding or whole unit, which goes home."""

    on: v.On = "target"
    until: Literal["turn", "game"] = "turn"

    def text(self) -> str:
        return f"take control of {on_text(self.on)} {LENGTHS[self.until]}"


class Create(Effect, frozen=True):
    """Puts a token into play. A follower token is attached to `on`."""

    token: str
    on: v.On = "performer"

    def text(self) -> str:
        host = "" if self.on == "performer" else f" for {on_text(self.on)}"
        return f"create a {self.token} token{host}"


class Challenge(Effect, frozen=True):
    """The performer challenges the target. In the prize, they are the winner and the loser."""

    refusal: Effects = ()
    prize: Effects = ()
    deadly: bool = True

    def text(self) -> str:
        terms = [f"If it refuses, {effects_text(self.refusal)}"]
        if not self.deadly:
            terms.append("Nobody dies")
        if self.prize:
            prize = effects_text(self.prize).replace("the target", "the loser")
            prize = prize.replace("the performer", "the winner")
            terms.append("After the duel, " + prize.replace("your family", "the winner's family"))
        return f"the performer challenges the target [{'. '.join(terms)}]"


class GainHonor(Effect, frozen=True):
    """Raises family honor, with no window for reactions."""

    amount: v.Count
    who: v.Who = "you"

    def text(self) -> str:
        return f"{WHO[self.who]} gains {self.amount} honor"


class LoseHonor(Effect, frozen=True):
    """Lowers family honor, unless a reaction prevents it."""

    amount: v.Count
    who: v.Who = "target"

    def text(self) -> str:
        return f"{WHO[self.who]} loses {self.amount} honor"


class Draw(Effect, frozen=True):
    """Draws fate cards, as far as the deck has any (L5-9)."""

    count: v.Count = 1
    who: v.Who = "you"

    def text(self) -> str:
        return f"{WHO[self.who]} draws {counted(self.count, 'card')}"


class Discard(Effect, frozen=True):
    """Discards cards from a hand at random."""

    count: v.Count = 1
    who: v.Who = "target"

    def text(self) -> str:
        return f"{WHO[self.who]} discards {counted(self.count, 'card')} at random"


class Spy(Effect, frozen=True):
    """Shows a hand to you alone."""

    who: v.Who = "target"

    def text(self) -> str:
        return f"look at the hand of {WHO[self.who]}"


class Raid(Effect, frozen=True):
    """Empties the provinces whose cards are face up, and refills them face down."""

    who: v.Who = "target"

    def text(self) -> str:
        return f"{WHO[self.who]} discards the face-up cards in its provinces"


class Alter(Effect, frozen=True):
    """Adds to a rule's number for some families, for a length of time."""

    rule: v.Rule
    amount: v.Amount
    who: v.Who = "you"
    until: v.Length = "turn"

    def text(self) -> str:
        return f"{WHO[self.who]} gets {rule_change(self.rule, self.amount)} {LENGTHS[self.until]}"


class Search(Effect, frozen=True):
    """Lets you take a card from your fate deck, which is then shuffled."""

    kind: v.FateKind

    def text(self) -> str:
        return f"search your fate deck for one {self.kind}, show it and take it"


class Recall(Effect, frozen=True):
    """Returns a discarded fate card to your hand."""

    kind: v.FateKind

    def text(self) -> str:
        return f"take back the latest {self.kind} in your discards"


class Revive(Effect, frozen=True):
    """Returns a dead personality to play, passing over any that L5-25 keeps out."""

    def text(self) -> str:
        return "the latest of your honorably dead returns to play, bowed"


class Survey(Effect, frozen=True):
    """Reveals your provinces' cards outside the events phase."""

    def text(self) -> str:
        return "turn up your face-down province cards"


class Prevent(Effect, frozen=True):
    """Cancels what is being reacted to."""

    def text(self) -> str:
        return "prevent it"


class ClearTerrain(Effect, frozen=True):
    """Discards the battle's terrain, so that another may be played (L5-37)."""

    def text(self) -> str:
        return "discard the terrain"


class RevokeFavor(Effect, frozen=True):
    """Takes the Imperial Favor from whoever holds it."""

    def text(self) -> str:
        return "the favor becomes unheld"


StatusEffect = Bow | Straighten | Dishonor | Restore | SendHome | JoinBattle
CardEffect = StatusEffect | Boost | Destroy | TakeControl  # on each card that `on` reaches
FamilyEffect = GainHonor | LoseHonor | Draw | Discard | Spy | Raid | Alter  # on each of `who`
