"""Guessing a rival's deck from the cards of it that have been seen."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import deck_lists
from kifu_domain.games.l5r.content.decks import Deck, most_copies
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import PUBLIC
from kifu_domain.kit.rules import DeckGuess

_INVENTED = 8  # decks, if no ready-made one fits


def guess_decks(
    t: Sight, seat: int, seen: Mapping[str, Counter[str]], unseen: Mapping[str, int], random: Random
) -> list[DeckGuess]:
    """The ready-made decks that fit, or else legal decks that are filled up from those like it."""
    index, stronghold = t.content, t[s.TITLE][t[s.STRONGHOLD][seat]]
    known = sum(seen.values(), Counter[str]()) | _on_the_table(t, seat)
    known[stronghold] = 1
    ready_made = deck_lists.ready_made(index).values()
    alike = [deck.counts() for deck in ready_made if deck.stronghold == stronghold]
    guesses = []
    for counts in alike:
        rest = list((counts - known).elements())
        piles = {pool: [c for c in rest if index.cards[c].deck == pool] for pool in unseen}
        if known <= counts and all(len(piles[pool]) == unseen[pool] for pool in unseen):
            guesses.append(DeckGuess(Deck.of(index, counts), piles))
    if guesses:
        return guesses
    legal = Counter({c.title: most_copies(c) for c in index.cards.values() if not c.token})
    for _ in range(_INVENTED):
        usual = random.choice(alike) - known if alike else Counter[str]()
        likely, others = list(usual.elements()), list((legal - known - usual).elements())
        random.shuffle(likely)
        random.shuffle(others)
        piles = {}
        for pool, count in unseen.items():
            piles[pool] = [c for c in likely + others if index.cards[c].deck == pool][:count]
        counts = known + Counter(card for pile in piles.values() for card in pile)
        guesses.append(DeckGuess(Deck.of(index, counts), piles))
    return guesses


def _on_the_table(t: Sight, seat: int) -> Counter[str]:
    """The seat's cards that the viewer sees now."""
    in_play = [s.card_of(t, piece) for piece in t[s.CONTROLLER] if t[s.OWNED_BY][piece] == seat]
    titles = [card.title for card in in_play if not card.token]
    piles = [pile for pile in s.PILES if pile.audience is PUBLIC or seat == t.viewer]
    titles += [title for pile in piles for title in t[pile][seat]]
    titles += [title for (owner, _), up in t[s.FACE_UP].items() if owner == seat for title in up]
    return Counter(titles)
