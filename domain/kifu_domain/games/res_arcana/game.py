"""What Res Arcana declares to the referee."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from kifu_domain import kit
from kifu_domain.bots import Bot
from kifu_domain.games.res_arcana import (
    checks,
    opening,
    promises,  # noqa: F401  (found by their classes)
    race,
)
from kifu_domain.games.res_arcana.bot import Planner
from kifu_domain.games.res_arcana.cards import Pack
from kifu_domain.games.res_arcana.library import Library
from kifu_domain.games.res_arcana.state import (
    ACTIVATION,
    ART_DECK,
    DECK_NAME,
    FINISH,
    FIRST,
    MAGE,
    MAGES,
    OWN_ZONES,
    POINTS,
    PRINTED,
    REFILL_HAND,
    ROW,
    STATE,
)
from kifu_domain.games.res_arcana.view import view_of
from kifu_domain.kit import Sight, Table


class ResArcana(kit.Rules):
    name, title = "res-arcana", "Res Arcana"
    summary = "Rival mages turn a line of five cards into resources, and those into 10 points."
    seat_counts = range(2, 6)
    state = STATE
    options = (MAGES, ACTIVATION, REFILL_HAND, FINISH)
    content_type = Pack
    messages = "kifu.v1.res_arcana_pb2:ResArcana"
    scopes = ("turn", "round", "game")

    def start(self, t: Table) -> None:
        opening.set_up(t)

    def view(self, t: Sight) -> kit.View:
        return view_of(t)

    def scores(self, t: Sight) -> Sequence[int]:
        return [t[POINTS][seat] for seat in t.seats]

    def census(self, t: Table) -> Counter[Hashable]:
        """The decks that nobody has taken are counted in the box."""
        boxed = [card for deck in opening.free_decks(t) for card in t.content.decks[deck]]
        return Counter([*boxed, *t.items_in(ART_DECK, ROW, *OWN_ZONES)])

    def smart_bot(self, seed: int | None) -> Bot:
        return Planner(seed)

    def traits(self, t: Table, seat: int) -> Mapping[str, str]:
        place = t.around(t.value(FIRST)).index(seat) + 1
        return {"mage": t[MAGE][seat], "deck": t[DECK_NAME][seat], "turn order": str(place)}

    def feats(self, t: Table) -> Mapping[str, int]:
        """The last three split the winner's points by their kind (RA-25)."""
        result = t.value(kit.RESULT)
        winner = result.winners[:1] if result else ()
        return {
            "rounds": t.value(kit.ROUND),
            "winner's printed points": sum(t[PRINTED][seat] for seat in winner),
            "winner's conditional points": sum(race.conditional_points(t, s) for s in winner),
            "winner's end points": sum(race.end_points(t, seat) for seat in winner),
        }

    def check_content(self, content: Pack) -> Iterator[kit.Fault]:
        return checks.faults_of(content)

    def prepare(self, content: Pack) -> Library:
        return Library(content)

    def glossary(self, content: Library) -> Mapping[str, str]:
        cards = {name: card.text() for name, card in content.cards.items()}
        return cards | {name: mage.text() for name, mage in content.mages.items()}

    def vocabulary(self, t: Sight, field: str) -> Mapping[str, Any]:
        library: Library = t.content
        tables: dict[str, Iterable[str]] = {
            "card": library.cards,
            "mage": library.mages,
            "deck": library.decks,
        }
        return {name: name for name in tables.get(field, ())}
