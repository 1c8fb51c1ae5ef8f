"""The checks that run between steps: deaths, eliminations and victories."""

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play import family, pieces, stats
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Task


class Reckon(Task, frozen=True):
    """Applies deaths and eliminations, after whatever can change a stat, honor or provinces."""

    def run(self, t: Table) -> None:
        if dying := _out_of_chi(t):
            for piece in dying:
                pieces.destroy(t, piece)
            t.then(self)
            return
        # Families that lose honor together go out together, whatever is played in between.
        if any(happening.trigger == "honor_loss" for happening in t.value(s.PENDING)):
            return
        living = s.living(t)
        if beaten := [seat for seat in living if _is_eliminated(t, seat)]:
            for seat in beaten:
                t.set(s.OUT, seat, True)
                t.tell(facts.Eliminated(seat, t[s.HONOR][seat], len(t[s.PROVINCES][seat])))
            for seat in beaten:
                _remove_family(t, seat)
            if len(left := s.living(t)) <= 1:
                t.finish(dict.fromkeys(left or living, 0), "military", "L5-10")
            t.then(self)


CHECK = Reckon()


def _out_of_chi(t: Sight) -> list[int]:
    """The personalities below 0 chi (L5-48). No printed chi is, so only changed ones are read."""
    cards, title, people = t.content.cards, t[s.TITLE], t[s.PEOPLE]
    everyone, changed, carrying = bool(t[s.WATCHERS]["chi"]), t[s.MODIFIERS], t[s.ATTACHED]
    return [
        piece
        for seat in t.seats
        for piece in people[seat]
        if everyone or piece in changed or piece in carrying or cards[title[piece]].near_auras
        if stats.chi(t, piece) < 0
    ]


def _is_eliminated(t: Sight, seat: int) -> bool:
    """Whether a family has no province left, or too little honor (L5-13)."""
    return not t[s.PROVINCES][seat] or t[s.HONOR][seat] <= stats.rule(t, seat, "honor_floor")


def _remove_family(t: Table, seat: int) -> None:
    """Remove all that an eliminated family owns, and return what it does not (L5-14)."""
    for piece in sorted(t[s.CONTROLLER], reverse=True):
        if piece in t[s.CONTROLLER] and t[s.OWNED_BY][piece] == seat:
            pieces.leave(t, piece, s.REMOVED)
    for piece in (*t[s.PEOPLE][seat], *t[s.ESTATE][seat]):
        if t[s.OWNED_BY][piece] not in t[s.OUT]:
            t.drop(s.LENT_BY, piece)
            pieces.hand_over(t, piece, t[s.OWNED_BY][piece])
    shown = family.face_up(t, seat)
    for province, _ in shown:
        t.drop(s.FACE_UP, (seat, province))
    piled = [card for pile in s.PILES for card in t[pile][seat]]
    t.place(s.REMOVED, seat, *piled, *[card for _, card in shown])
    for pile in s.PILES:
        t.fill(pile, seat, ())
    t.fill(s.PROVINCES, seat, ())
    t.fill(s.COVERED, seat, ())
    t.drop(s.ALTERED, seat)
    if t.value(s.FAVOR) == seat:
        t.put(s.FAVOR, s.NOBODY)
    if (terrain := t.value(s.TERRAIN)) and terrain.seat == seat:
        t.put(s.TERRAIN, None)
