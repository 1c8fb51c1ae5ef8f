"""What keeps a well-formed pack from being played (RA-1)."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from kifu_domain.games.res_arcana.content import schema
from kifu_domain.games.res_arcana.content.effects import When
from kifu_domain.games.res_arcana.content.goods import MOST_LIFE, MOST_POWER, Goods
from kifu_domain.games.res_arcana.content.passives import Whenever
from kifu_domain.games.res_arcana.content.schema import BOARDS, DECK_SIZE, DECKS, DIFFERENT_CARDS
from kifu_domain.kit import Fault, counted, quoted, suggestion

_HINTED = 20  # unknown decks that get a suggestion, which is slow to find


def faults_of(pack: schema.Pack) -> Iterator[Fault]:
    names: set[Hashable] = set()
    yield from Fault.repeats("cards", (card.name.casefold() for card in pack.cards), "name", names)
    yield from Fault.repeats("mages", (mage.name.casefold() for mage in pack.mages), "name", names)
    yield from Fault.repeats("decks", (deck.name.casefold() for deck in pack.decks), "name")
    yield from _deck_faults(pack)
    yield from _board_faults(pack.mages)
    for row, card in enumerate(pack.cards):
        yield from (Fault("cards", row, message) for message in _card_faults(card))
    for row, mage in enumerate(pack.mages):
        messages = [*_unpayable("cost", mage.cost), *_trigger_faults(mage)]
        yield from (Fault("mages", row, message) for message in messages)


def _deck_faults(pack: schema.Pack) -> Iterator[Fault]:
    known = {deck.name.casefold(): deck.name for deck in pack.decks}
    hints: dict[str, str] = {}
    for row, card in enumerate(pack.cards):
        for name in dict.fromkeys(card.decks):
            if name.casefold() not in known:
                if name not in hints and len(hints) < _HINTED:
                    hints[name] = suggestion(name, known.values())
                yield Fault("cards", row, f"There is no deck {quoted(name)}.{hints.get(name, '')}")
    sizes = Counter(name.casefold() for card in pack.cards for name in card.decks)
    for row, deck in enumerate(pack.decks):
        if (size := sizes[deck.name.casefold()]) != DECK_SIZE:
            held = counted(size, "card")
            yield Fault("decks", row, f"The deck holds {held}, and needs {DECK_SIZE} (RA-1).")
    for kind in ("personal", "art"):
        if (count := sum(deck.kind == kind for deck in pack.decks)) != DECKS:
            yield Fault("decks", None, f"A pack has {DECKS} {kind} decks, not {count} (RA-1).")
    if (different := sum(bool(card.decks) for card in pack.cards)) < DIFFERENT_CARDS:
        held = counted(different, "different card")
        yield Fault("cards", None, f"The decks hold {held}, and need {DIFFERENT_CARDS} (RA-1).")


def _board_faults(mages: Sequence[schema.Mage]) -> Iterator[Fault]:
    sides = Counter(mage.board.casefold() for mage in mages)
    if len(sides) != BOARDS:
        yield Fault("mages", None, f"A pack has {BOARDS} boards, not {len(sides)} (RA-1).")
    for row, mage in enumerate(mages):
        if (count := sides[mage.board.casefold()]) != 2:
            has = counted(count, "side")
            yield Fault("mages", row, f"The board {quoted(mage.board)} has {has}, not 2 (RA-1).")


def _card_faults(card: schema.Card) -> Iterator[str]:
    for column in ("price", "cost", "activation_cost"):
        yield from _unpayable(column, getattr(card, column))
    for column in ("activation_cost", "uses", "once_only"):
        if getattr(card, column) and not card.activation:
            yield f"{column} is set, but the card has no activation."
    yield from _trigger_faults(card)


def _unpayable(column: str, cost: Goods) -> Iterator[str]:
    if cost != cost.capped():
        yield f"{column}: nobody has more than {MOST_POWER} power or {MOST_LIFE} life to pay."


def _trigger_faults(owner: schema.Card | schema.Mage) -> Iterator[str]:
    for passive in owner.passives:
        if isinstance(passive, Whenever) and passive.event == "channel" and passive.kind:
            yield "passives: channelling moves no card, so whenever(channel) takes no kind."
        if isinstance(passive, Whenever) and not passive.then:
            yield "passives: a whenever needs an effect."
    if any(isinstance(effect, When) and not effect.then for effect in owner.effects()):
        yield "A when needs an effect."
