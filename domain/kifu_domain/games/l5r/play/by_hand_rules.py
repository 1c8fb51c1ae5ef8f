"""Which printed cards can be played by hand, at what cost, and what a proposal would do."""

from collections.abc import Iterator

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import picked_effects, printed
from kifu_domain.games.l5r.content.effects import Effect
from kifu_domain.games.l5r.moves import PlayByHand
from kifu_domain.games.l5r.play import actions, conditions, gold
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Move, Refusal

MOST_TRIES = 2  # that come to nothing, of one seat's card in a turn (L5-56)
MOST_NESTED = 4  # cards that wait on each other's interrupts (L5-57)


def current(t: Sight) -> s.ByHandPlay:
    return t.value(s.BY_HAND_PLAYS)[-1]


def part_of(t: Sight, play: s.ByHandPlay) -> printed.Part:
    """The text that is carried out. Only an action or a trait is less than the whole card's."""
    card = s.printed(t, play.card)
    if play.origin in ("hand", "piece"):
        return card.printed_parts[play.part]
    return printed.Part(card.printed_text)


def price(t: Sight, play: s.ByHandPlay) -> int:
    cost = s.printed(t, play.card).cost if play.origin == "hand" else 0
    extra = sum(picked.amount for picked in play.effects if picked.kind == "pay")
    return cost + part_of(t, play).gold + extra


def unpayable(t: Sight, play: s.ByHandPlay) -> actions.Restriction | None:
    part, sources = part_of(t, play), gold.producers(t, play.seat)
    if play.piece and t[s.CONTROLLER][play.piece] != play.seat:
        return "You control no such card in play.", "L5-23"
    if part.is_action and play.piece in t[s.BOWED]:
        return f"{play.card} is bowed, and cannot use its abilities.", "L5-31"
    if part.bows:
        sources.pop(play.piece, None)
    if sum(sources.values()) < price(t, play):
        return "You cannot raise the gold for that action.", "L5-22"
    return None


def is_battle_action(t: Sight, play: s.ByHandPlay) -> bool:
    part = part_of(t, play)
    return play.moment == "battle" and part.is_action and "other_phase" not in part.moments


def _restriction(t: Sight, play: s.ByHandPlay) -> actions.Restriction | None:
    part = part_of(t, play)
    if play.origin == "ring" and play.moment != "own_phase":
        return "A ring is played only in your own action phase.", "L5-12"
    if (printed.REACTION if play.is_reaction else play.moment) not in part.moments:
        return f"The text of {play.card} names another timing.", "L5-53"
    if t[s.BY_HAND_TRIES][play.seat, play.card] >= MOST_TRIES:
        return f"{play.card} has been cancelled twice this turn.", "L5-56"
    if play.part in t[s.USED][play.piece]:
        return "That ability has been used this turn.", "L5-31"
    if is_battle_action(t, play) and "absent" not in part.words:
        if not conditions.is_in_battle(t, play.seat):
            return "A battle action needs a unit of yours in the battle.", "L5-28"
        is_away = actions.leader_of(t, play.piece) and not conditions.is_at_battle(t, play.piece)
        if is_away and "home" not in part.words:
            return "That card's unit is not in the battle.", "L5-28"
    return unpayable(t, play)


def play_of(t: Sight, seat: int, move: PlayByHand, moment: str) -> s.ByHandPlay:
    is_ring = s.printed(t, move.card).kind == "ring"
    origin: s.Origin = "piece" if move.piece else "ring" if is_ring else "hand"
    return s.ByHandPlay(seat, move.card, origin, moment, move.piece, move.part)


def _in_hand(t: Sight, seat: int) -> Iterator[PlayByHand]:
    for title in dict.fromkeys(t[s.HAND][seat]):
        card = s.printed(t, title)
        if card.kind == "action":
            yield from (PlayByHand(title, 0, part) for part in range(len(card.printed_parts)))
        elif card.kind == "ring" and card.is_by_hand:
            yield PlayByHand(title)


def _in_play(t: Sight, seat: int) -> Iterator[PlayByHand]:
    for piece in s.controlled(t, seat):
        card = s.card_of(t, piece)
        yield from (PlayByHand(card.title, piece, part) for part in range(len(card.printed_parts)))


def plays(t: Sight, seat: int, moment: str) -> list[Move]:
    """What a seat can play by hand from its hand."""
    return _allowed(t, seat, moment, _in_hand(t, seat)) if t.option(s.BY_HAND) else []


def uses(t: Sight, seat: int, moment: str) -> list[Move]:
    """What a seat can play by hand from its cards in play, which everyone can tell."""
    return _allowed(t, seat, moment, _in_play(t, seat)) if t.option(s.BY_HAND) else []


def _allowed(t: Sight, seat: int, moment: str, moves: Iterator[PlayByHand]) -> list[Move]:
    return [move for move in moves if not _restriction(t, play_of(t, seat, move, moment))]


def why_not(t: Sight, seat: int, move: PlayByHand, moment: str) -> Refusal:
    if not t.option(s.BY_HAND):
        return Refusal("Cards are played by hand only at a table with by_hand=true.", "L5-52")
    cause = None
    if move in (*_in_hand(t, seat), *_in_play(t, seat)):
        cause = _restriction(t, play_of(t, seat, move, moment))
    return Refusal(*cause or ("You have no such printed text to play now.", "L5-53"))


def aimed_effects(t: Sight, play: s.ByHandPlay) -> Iterator[tuple[s.Source, Effect]]:
    """A proposal's effects in order, each once for each of its targets."""
    for picked in play.effects:
        effect = picked_effects.effect_of(picked)
        if effect is None:
            continue
        performer, targets = 0, picked.pieces
        if picked.kind in picked_effects.DUELS:
            performer, targets = targets[0], targets[1:]
        aims = [(piece, t[s.CONTROLLER][piece]) for piece in targets]
        aims += [(0, seat) for seat in picked.seats]
        for target, family in aims or [(0, s.NOBODY)]:
            yield s.Source(play.seat, play.card, play.piece, performer, target, family), effect
