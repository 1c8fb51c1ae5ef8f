"""The game's declaration, and its set-up (LA-1 to LA-3)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from kifu_domain import kit
from kifu_domain.bots import Bot
from kifu_domain.games.lacrimosa import promises, state  # noqa: F401  (declares the promises)
from kifu_domain.games.lacrimosa.bot import Impresario
from kifu_domain.games.lacrimosa.cards import PILES, ActionCard, ScoreCard
from kifu_domain.games.lacrimosa.checks import faults_of
from kifu_domain.games.lacrimosa.content import Content, Library
from kifu_domain.games.lacrimosa.hand import draw_up
from kifu_domain.games.lacrimosa.market import fill_row
from kifu_domain.games.lacrimosa.rounds import Planning
from kifu_domain.games.lacrimosa.scoring import Tally, tally
from kifu_domain.games.lacrimosa.view import view_of
from kifu_domain.kit import Sight, Table

_PLACES = ("first", "second", "third", "fourth")


def _copies(cards: Iterable[ActionCard | ScoreCard]) -> list[str]:
    return [card.name for card in cards for _ in range(card.copies)]


class Lacrimosa(kit.Rules):
    name, title = "lacrimosa", "Lacrimosa"
    summary = "Commit to a hidden plan each round, tour a track and build a musical collection."
    seat_counts = range(2, 5)
    options = (state.TRACK,)
    state = state.STATE
    content_type = Content
    messages = "kifu.v1.lacrimosa_pb2:Lacrimosa"
    scopes = ("turn", "round", "game")

    def start(self, t: Table) -> None:
        library: Library = t.content
        t.fill(state.DECK, None, t.shuffled(_copies(library.actions.values())))
        for pile in PILES:
            cards = (card for card in library.score_cards.values() if card.pile == pile)
            t.fill(state.STACKS[pile], None, t.shuffled(_copies(cards)))
            fill_row(t, pile)
        for seat in t.seats:
            t.fill(state.PAWNS, seat, (state.START,) * state.PAWNS_EACH)
            draw_up(t, seat)
        first = t.roll(len(t.seats))
        t.put(state.DRAWN_FIRST, first)
        t.put(state.FIRST, first)
        t.then(Planning())

    def view(self, t: Sight) -> kit.View:
        return view_of(t)

    def scores(self, t: Sight) -> Sequence[int]:
        return [sum(tally(t, seat)) for seat in t.seats]

    def census(self, t: Table) -> Counter[Hashable]:
        actions = (state.DECK, state.HAND, state.PLAN, state.EXECUTED, state.DISCARDS)
        scoring = (state.MARKET, state.AUDITIONING, state.HELD, state.RETIRED)
        found: Counter[Hashable] = Counter(t.items_in(*actions, *scoring, *state.STACKS.values()))
        for seat in t.seats:
            found["pawn", seat] = len(t[state.PAWNS][seat]) + t.value(state.FINISHERS).count(seat)
        return found

    def smart_bot(self, seed: int | None) -> Bot:
        return Impresario(seed)

    def traits(self, t: Table, seat: int) -> Mapping[str, str]:
        return {"opening turn": _PLACES[t.around(t.value(state.DRAWN_FIRST)).index(seat)]}

    def feats(self, t: Table) -> Mapping[str, int]:
        finishers = t.value(state.FINISHERS)
        best = max((tally(t, seat) for seat in t.seats), key=sum)
        return {
            "pawns that finish": len(finishers),
            "players who finish": len(set(finishers)),
            "score cards held": len(t.items_in(state.HELD)),
            **{f"top score: {name}": part for name, part in zip(Tally._fields, best, strict=True)},
        }

    def check_content(self, content: Content) -> Iterator[kit.Fault]:
        return faults_of(content)

    def prepare(self, content: Content) -> Library:
        return Library(content)

    def glossary(self, content: Library) -> Mapping[str, str]:
        return content.texts

    def vocabulary(self, t: Sight, field: str) -> Mapping[str, Any]:
        library: Library = t.content
        if field in ("card", "cards"):
            return {name: name for name in library.texts}
        if field == "pile":
            return {f"{pile}{ending}": pile for ending in ("s", "") for pile in PILES}
        if field in ("space", "origin"):
            names = {space.name: number for number, space in library.spaces.items()}
            return names | {str(number): number for number in range(library.end + 1)}
        return {}
