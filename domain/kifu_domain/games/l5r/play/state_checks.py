"""The checks that run between steps: deaths, eliminations and victories."""

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.vocabulary import DEFAULT_RULES
from kifu_domain.games.l5r.play import family, pieces, stats
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Task

_USUAL_FLOOR = DEFAULT_RULES["honor_floor"]


class Reckon(Task, frozen=True):
    """Applies deaths and eliminations, after whatever can change a stat, honor or provinces."""

    def run(self, t: Table) -> None:
        if dying := _out_of_chi(t):
            for piece in dying:
                pieces.destroy(t, piece)
            t.then(self)
            return
        # Families that lose honor together go out together, whatever is played in between.
        for happening in t[s.PENDING].get(None, ()):
            if happening.trigger == "honor_loss":
                return
        living = s.living(t)
        if beaten := _eliminated(t, living):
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
    """The personalities below 0 chi (L5-48). No printed chi is, so only lowered ones are read."""
    index, title, causes = t.content, t[s.TITLE], []
    suspects = t[s.HOST if index.only_attachments_lower_chi else s.CONTROLLER]
    if suspects and not index.chi_lowerers.isdisjoint(map(title.get, suspects)):
        causes = [piece for piece in suspects if title[piece] in index.chi_lowerers]
    for piece, modifiers in t[s.MODIFIERS].items():
        for modifier in modifiers:
            if modifier.amount < 0 and modifier.what == "chi":
                causes.append(piece)
    if not causes:
        return []
    if set(causes).isdisjoint(t[s.WATCHERS].get("chi", ())):
        for piece in causes:
            if stats.chi(t, t[s.HOST].get(piece) or piece) < 0:
                break
        else:
            return []
    return [p for seat in t.seats for p in t[s.PEOPLE][seat] if stats.chi(t, p) < 0]


def _eliminated(t: Sight, living: tuple[int, ...]) -> list[int]:
    """The families that have no province left, or too little honor (L5-13)."""
    provinces, honor, found = t[s.PROVINCES], t[s.HONOR], []
    changed = living if t[s.WATCHERS].get("honor_floor") else t[s.ALTERED]
    for seat in living:
        floor = stats.rule(t, seat, "honor_floor") if changed and seat in changed else _USUAL_FLOOR
        if honor[seat] <= floor or not provinces[seat]:
            found.append(seat)
    return found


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
