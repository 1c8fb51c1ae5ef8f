"""Which cards and families a card's words point at, and whether its condition holds."""

from kifu_domain.games.l5r import figures
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.cards import ATTACHMENT_KINDS
from kifu_domain.games.l5r.vocabulary import Condition, On, Pick, Who
from kifu_domain.kit import Sight


def holds(t: Sight, seat: int, condition: Condition) -> bool:
    match condition:
        case "always":
            return True
        case "attacking":
            return t[s.SIDE][seat] == "attack"
        case "defending":
            return t[s.SIDE][seat] == "defense"
        case "dueling":
            duel = t.value(s.DUEL)
            return duel is not None and seat in duel.seats
        case "outnumbered":
            side, province = t[s.SIDE][seat], t.value(s.BATTLEFIELD)
            if not side or not province:
                return False
            return len(s.army(t, side, province)) < len(s.army(t, s.other_side(side), province))
        case "favored":
            return t.value(s.FAVOR) == seat
    honor = t[s.HONOR]
    others = [honor[other] for other in s.living(t) if other != seat]
    if condition == "most_honored":
        return all(honor[seat] > other for other in others)
    return all(honor[seat] < other for other in others)


def fits(t: Sight, seat: int, pick: Pick, piece: int) -> bool:
    """Whether a piece in play is one that a seat's pick reaches."""
    card, controller = s.card_of(t, piece), t[s.CONTROLLER][piece]
    if card.kind != pick.kind and (pick.kind != "attachment" or card.kind not in ATTACHMENT_KINDS):
        return False
    if pick.side != "any" and (controller == seat) != (pick.side == "own"):
        return False
    if pick.place != "anywhere":
        if is_at_battle(t, piece) != (pick.place == "battle"):
            return False
        allied = t[s.SIDE][controller] == t[s.SIDE][seat]
        if allied and pick.place == "battle" and pick.side == "enemy":
            return False
    return (
        (not pick.trait or pick.trait.casefold() in card.words)
        and (pick.state == "any" or _is_in_state(t, piece, pick.state))
        and (pick.max_force is None or figures.force(t, piece) <= pick.max_force)
        and (pick.max_chi is None or figures.chi(t, piece) <= pick.max_chi)
    )


def is_at_battle(t: Sight, piece: int) -> bool:
    province = t[s.BATTLEFIELD][None]
    return province != 0 and t[s.ASSIGNED][t[s.HOST][piece] or piece] == province


def _is_in_state(t: Sight, piece: int, state: str) -> bool:
    if state in ("bowed", "unbowed"):
        return (piece in t[s.BOWED]) == (state == "bowed")
    if state == "alone":
        return all(s.card_of(t, each).kind != "follower" for each in t[s.ATTACHED][piece])
    return (piece in t[s.DISHONORED]) == (state == "dishonored")


def families(t: Sight, seat: int, pick: Pick) -> list[int]:
    if pick.side == "own":
        return [seat]
    return [other for other in s.living(t) if other != seat or pick.side == "any"]


def pieces(t: Sight, seat: int, pick: Pick) -> list[int]:
    """All the pieces that a seat's pick reaches."""
    if pick.place == "battle":
        near = sorted(t[s.ASSIGNED])
    else:
        zone = t[s.ESTATE if pick.kind == "holding" else s.PEOPLE]
        near = [piece for family in families(t, seat, pick) for piece in zone[family]]
    if pick.kind not in ("personality", "holding"):
        near = [piece for host in near for piece in t[s.ATTACHED][host]]
    return [piece for piece in near if fits(t, seat, pick, piece)]


def reached(t: Sight, source: s.Source, on: On) -> list[int]:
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


def concerned(t: Sight, source: s.Source, who: Who) -> list[int]:
    """The families that an effect is on, in turn order, of those still in the game."""
    living = s.living(t, t.value(s.ACTIVE))
    if who in ("everyone", "others"):
        return [seat for seat in living if seat != source.seat or who == "everyone"]
    if who == "defender":
        campaign = t.value(s.CAMPAIGN)
        return [seat for seat in living if campaign and seat == campaign.defender]
    seat = {"you": source.seat, "target": source.family, "subject": source.subject_family}[who]
    return [seat] if seat in living else []
