"""Which cards and families a card's words point at."""

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.vocabulary import On, Pick, Who
from kifu_domain.games.l5r.play import conditions, stats
from kifu_domain.games.l5r.state import Sight


def families(t: Sight, seat: int, pick: Pick) -> list[int]:
    if pick.side == "own":
        return [seat]
    return [other for other in s.living(t) if other != seat or pick.side == "any"]


def pieces(t: Sight, seat: int, pick: Pick) -> list[int]:
    """All the pieces that a seat's pick reaches."""
    near: list[int] = []
    if pick.place == "battle":
        near = sorted(t[s.ASSIGNED])
    else:
        zone = t[s.ESTATE if pick.kind == "holding" else s.PEOPLE]
        for family in families(t, seat, pick):
            near += zone[family]
    if pick.kind not in ("personality", "holding"):
        near = [piece for host in near for piece in t[s.ATTACHED][host]]
    if pick.state == "bowed":  # few are, and this is the quickest test
        near = [*filter(t[s.BOWED].__contains__, near)]
    found = []
    for piece in near:
        if (
            conditions.fits(t, seat, pick, piece)
            and (pick.max_force is None or stats.force(t, piece) <= pick.max_force)
            and (pick.max_chi is None or stats.chi(t, piece) <= pick.max_chi)
        ):
            found.append(piece)
    return found


def affected_pieces(t: Sight, source: s.Source, on: On) -> list[int]:
    """The pieces that an effect is on, of those still in play."""
    if isinstance(on, Pick):
        return pieces(t, source.seat, on)
    if on in ("duelist", "rival"):
        duel = t.value(s.DUEL)
        if duel is None or source.seat not in duel.seats:
            return []
        piece = duel.duelists[duel.seats.index(source.seat) ^ (on == "rival")]
    else:
        piece = source.piece if on == "self" else getattr(source, on)
    return [piece] if piece in t[s.CONTROLLER] else []


def affected_families(t: Sight, source: s.Source, who: Who) -> list[int]:
    """The families that an effect is on, in turn order, of those still in the game."""
    living = s.living(t, t.value(s.ACTIVE))
    if who in ("everyone", "others"):
        return [seat for seat in living if seat != source.seat or who == "everyone"]
    if who == "defender":
        campaign = t.value(s.CAMPAIGN)
        return [seat for seat in living if campaign and seat == campaign.defender]
    seat = {"you": source.seat, "target": source.family, "subject": source.subject_family}[who]
    return [seat] if seat in living else []
