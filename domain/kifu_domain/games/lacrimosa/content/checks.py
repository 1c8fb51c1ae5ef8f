"""What keeps a well-formed pack from being played."""

from collections.abc import Iterator

from kifu_domain.games.lacrimosa.content import schema
from kifu_domain.games.lacrimosa.content.bonuses import Matching
from kifu_domain.games.lacrimosa.content.effects import Advance, Either, Learn
from kifu_domain.games.lacrimosa.content.terms import PILES
from kifu_domain.kit import Fault, quoted, suggestion, word_fault

ACTION_CARDS = range(4 * schema.HAND_SIZE, 301)
PILE_CARDS = range(schema.MARKET_ROW, 101)
SPACES = range(1, 61)
MOST_CARDS_FROM_A_SPACE = 3


def faults_of(pack: schema.Content) -> Iterator[Fault]:
    yield from _counts(pack)
    yield from _names(pack)
    labels = {*PILES, *(tag for card in pack.score_cards for tag in card.tags)}
    counted = {each for card in pack.score_cards if card.bonus for each in card.bonus.labels()}
    counted &= labels - {*PILES}
    for row, action in enumerate(pack.actions):
        if not action.effects:
            yield Fault("actions", row, "An action card needs an effect (LA-7).")
        yield from (Fault("actions", row, fault) for fault in _effects(action, pack))
    for row, card in enumerate(pack.score_cards):
        for fault in (*_effects(card, pack), *_tags(card, counted), *_scoring(card, labels)):
            yield Fault("score_cards", row, fault)
    for row, space in enumerate(pack.track):
        yield from (Fault("track", row, fault) for fault in _space(space, len(pack.track) - row))


def _counts(pack: schema.Content) -> Iterator[Fault]:
    counts = [("actions", "action cards", sum(card.copies for card in pack.actions), ACTION_CARDS)]
    for pile in PILES:
        size = sum(card.copies for card in pack.score_cards if card.pile == pile)
        counts.append(("score_cards", f"{pile}s", size, PILE_CARDS))
    counts.append(("track", "spaces", len(pack.track), SPACES))
    for table, what, count, span in counts:
        if count not in span:
            yield Fault(table, None, f"A pack has {span[0]} to {span[-1]} {what}, not {count}.")


def _names(pack: schema.Content) -> Iterator[Fault]:
    seen: set[str] = set()
    actions = [card.name.casefold() for card in pack.actions]
    score_cards = [card.name.casefold() for card in pack.score_cards]
    for table, names in (("actions", actions), ("score_cards", score_cards)):
        for row, name in enumerate(names):
            if name in seen:
                yield Fault(table, row, "Another card has this name. Use `copies` for twins.")
            seen.add(name)
    spaces: set[str] = set()  # a promise calls a space by its name or its number
    for row, space in enumerate(pack.track):
        if space.name.isdecimal():
            yield Fault("track", row, "A space's name cannot be a number.")
        elif space.name.casefold() in spaces:
            yield Fault("track", row, "Another space has this name.")
        spaces.add(space.name.casefold())


def _effects(card: schema.ActionCard | schema.ScoreCard, pack: schema.Content) -> Iterator[str]:
    for effect in card.effects:
        if len(set(effect.branches())) < len(effect.branches()):
            yield "An either offers the same effect twice."
    for branch in schema.branches_of(card):
        match branch:
            case Either():
                yield "An either cannot hold another: list all of the options in one."
            case Advance(steps) if steps > len(pack.track) + 1:
                yield f"A move of {steps} overshoots the whole track (LA-11)."
            case Learn("thrift" | "income" | "lodging" as perk, _, pile) if pile:
                yield f"The ability {perk} is not about score cards, so it takes no pile."


def _tags(card: schema.ScoreCard, counted: set[str]) -> Iterator[str]:
    for tag in card.tags:
        if tag in PILES:
            yield f"The tag {tag} is the name of a pile."
        elif tag not in counted and (fault := word_fault("tag", tag, sorted(counted))):
            yield fault


def _scoring(card: schema.ScoreCard, labels: set[str]) -> Iterator[str]:
    if card.pile == "patron" and not isinstance(card.bonus, Matching):
        yield "A patron's bonus is matching(points, composers) (LA-24)."
    if card.pile != "patron" and isinstance(card.bonus, Matching):
        yield "Only a patron has a matching bonus (LA-24)."
    counted = card.bonus.labels() if card.bonus else ()
    if len(set(counted)) < len(counted):
        yield "A suite lists each pile or tag once."
    for label in counted:
        if label not in labels:
            yield f"No pile or tag is called {quoted(label)}.{suggestion(label, sorted(labels))}"


def _space(space: schema.Space, to_end: int) -> Iterator[str]:
    if space.reward == "extra_move" and space.amount > to_end:
        yield f"An extra move of {space.amount} overshoots the end, which is {to_end} on (LA-11)."
    if space.reward == "score_card" and space.amount > MOST_CARDS_FROM_A_SPACE:
        yield f"A space gives at most {MOST_CARDS_FROM_A_SPACE} score cards, not {space.amount}."
