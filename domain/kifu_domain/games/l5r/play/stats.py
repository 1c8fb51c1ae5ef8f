"""A card's stats and a family's rules, computed from the effects in force. None is stored."""

from collections.abc import Iterable

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.abilities import Adjust
from kifu_domain.games.l5r.content.vocabulary import DEFAULT_RULES, Figure, Rule
from kifu_domain.games.l5r.play import conditions
from kifu_domain.games.l5r.state import Sight


def rule(t: Sight, seat: int, name: Rule) -> int:
    """What a rule is for one family. Its stronghold has the last word (L5-3)."""
    value = DEFAULT_RULES.get(name, 0)
    if name == "province_strength":
        value = s.card_of(t, t[s.STRONGHOLD][seat]).strength
    added = 0
    for piece in t[s.WATCHERS].get(name, ()):
        own = t[s.CONTROLLER][piece] == seat
        for _, ability in s.card_of(t, piece).watching[name]:
            if isinstance(ability, Adjust):
                if ability.who == "everyone" or own == (ability.who == "you"):
                    added += ability.amount
            elif piece == t[s.STRONGHOLD][seat]:
                return int(ability.value)
            elif own:
                value = ability.value
    for modifier in t[s.ALTERED].get(seat, ()):
        if modifier.what == name:
            added += modifier.amount
    return value + added


def province_strength(t: Sight, seat: int) -> int:
    return max(0, rule(t, seat, "province_strength"))


def stat(t: Sight, piece: int, figure: Figure) -> int:
    cards, titles = t.content.cards, t[s.TITLE]
    card = cards[titles[piece]]
    value: int = getattr(card, figure)
    for modifier in t[s.MODIFIERS].get(piece, ()):
        if modifier.what == figure:
            value += modifier.amount
    for aura in card.near_auras.get(figure, ()):
        covers = aura.on == "self" or card.kind == "personality"
        if covers and conditions.holds(t, t[s.CONTROLLER][piece], aura.when):
            value += aura.amount
    for attachment in t[s.ATTACHED].get(piece, ()):
        carried = cards[titles[attachment]]
        if figure == "force" and attachment in t[s.BOWED]:
            continue
        if carried.kind == "item" and figure in ("force", "chi"):
            value += stat(t, attachment, figure)
        for aura in carried.near_auras.get(figure, ()):
            if aura.on == "performer" and conditions.holds(t, t[s.CONTROLLER][piece], aura.when):
                value += aura.amount
    for watcher in t[s.WATCHERS].get(figure, ()):
        seat = t[s.CONTROLLER][watcher]
        for _, aura in cards[titles[watcher]].watching[figure]:
            if conditions.holds(t, seat, aura.when) and conditions.fits(t, seat, aura.on, piece):
                value += aura.amount
    return value


def force(t: Sight, piece: int) -> int:
    """A card's force. A personality's includes its items, and not its followers."""
    return max(0, stat(t, piece, "force"))


def chi(t: Sight, piece: int) -> int:
    return stat(t, piece, "chi")


def personal_honor(t: Sight, piece: int) -> int:
    return 0 if piece in t[s.DISHONORED] else max(0, stat(t, piece, "personal_honor"))


def gold(t: Sight, piece: int) -> int:
    """What a card gives when bowed. Only a holding's can change (L5-2)."""
    card = t.content.cards[t[s.TITLE][piece]]
    if card.kind != "holding":
        return card.gold
    if card.near_auras or piece in t[s.MODIFIERS] or t[s.WATCHERS].get("gold"):
        return max(0, stat(t, piece, "gold"))
    return card.gold


def followers(t: Sight, personality: int) -> list[int]:
    return [p for p in t[s.ATTACHED][personality] if s.card_of(t, p).kind == "follower"]


def is_cavalry(t: Sight, personality: int) -> bool:
    """Whether a personality and all its followers are cavalry (L5-35)."""
    return stat(t, personality, "cavalry") > 0 and all(
        stat(t, piece, "cavalry") > 0 for piece in followers(t, personality)
    )


def unit_force(t: Sight, personality: int) -> int:
    """The force of a personality and its followers. Bowed cards add none (L5-38)."""
    bowed = t[s.BOWED]
    if personality in bowed:
        return 0
    total = force(t, personality)
    for piece in t[s.ATTACHED].get(personality, ()):
        if piece not in bowed and s.card_of(t, piece).kind == "follower":
            total += force(t, piece)
    return total


def army_force(t: Sight, personalities: Iterable[int]) -> int:
    return sum([unit_force(t, personality) for personality in personalities])
