"""Setting a game up (L5-6 to L5-9)."""

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import deck_lists
from kifu_domain.games.l5r.content.decks import Deck
from kifu_domain.games.l5r.content.wording import FACTIONS
from kifu_domain.games.l5r.play import family, pieces, stats, turn
from kifu_domain.games.l5r.play.by_hand_facts import TextsIgnored
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import BROUGHT


def _deck_of(t: Table, seat: int) -> Deck:
    """What a seat brought, or else a ready-made deck by lot."""
    brought = t[BROUGHT][seat]
    if isinstance(brought, Deck):
        return brought
    decks = list(deck_lists.ready_made(t.content).values())
    return decks[t.roll(len(decks))]


def ignored_texts(t: Sight) -> TextsIgnored | None:
    """The warning for a table whose pack has printed texts that nobody can carry out (L5-52)."""
    count = len(t.content.by_hand)
    return TextsIgnored(count) if count and not t.option(s.BY_HAND) else None


def set_up(t: Table) -> None:
    if warning := ignored_texts(t):
        t.tell(warning)
    for seat in t.seats:
        deck = _deck_of(t, seat)
        t.set(s.STRONGHOLD, seat, pieces.enter(t, seat, deck.stronghold))
        stronghold = s.printed(t, deck.stronghold)
        t.set(s.HONOR, seat, stronghold.honor)
        faction = FACTIONS[str(stronghold.faction)]
        t.tell(facts.FamilyFounded(seat, stronghold.title, faction, stronghold.honor))
        t.fill(s.DYNASTY_DECK, seat, t.shuffled(deck.pile(t.content, "dynasty")))
        t.fill(s.FATE_DECK, seat, t.shuffled(deck.pile(t.content, "fate")))
    for seat in t.seats:
        t.fill(s.PROVINCES, seat, range(1, max(1, stats.rule(t, seat, "provinces")) + 1))
        for province in t[s.PROVINCES][seat]:
            family.refill(t, seat, province)
        family.draw(t, seat, stats.rule(t, seat, "starting_hand"))
    best = max(t[s.HONOR].values())
    equals = [seat for seat in t.seats if t[s.HONOR][seat] == best]
    first = equals[t.roll(len(equals))]
    t.put(s.FIRST, first)
    t.then(turn.BeginTurn(first))
