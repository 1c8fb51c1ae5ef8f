"""Taking an action from a card: which can be taken, and what taking one does (L5-28, L5-31)."""

from collections.abc import Iterable, Sequence

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content.index import Actions
from kifu_domain.games.l5r.moves import Play, Use
from kifu_domain.games.l5r.play import (
    conditions,
    family,
    gold,
    pieces,
    resolution,
    state_checks,
    targeting,
    triggers,
)
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Refusal, Task

Restriction = tuple[str, str]  # a sentence and its clause
Aim = tuple[int, int, int | None]  # a performer, a target and a family
_UNAIMED: list[Aim] = [(0, 0, None)]
_NONE: Actions = {}


def leader_of(t: Sight, piece: int) -> int:
    """The personality of the unit that a piece is in, if it is in one."""
    if piece and s.card_of(t, piece).kind == "personality":
        return piece
    return t[s.HOST][piece]


def _restriction(
    t: Sight, seat: int, ability: ab.Usable, piece: int, happening: s.Happening | None
) -> Restriction | None:
    """What keeps an ability from being used at a moment that suits it, targets aside."""
    if type(ability) is ab.Battle or type(ability) is ab.Terrain:
        if not conditions.is_in_battle(t, seat):
            return "A battle action needs a unit of yours in the battle.", "L5-28"
        if isinstance(ability, ab.Terrain):
            if t.value(s.TERRAIN):
                return "This battle already has its terrain.", "L5-37"
        elif leader_of(t, piece) and not ability.afar and not conditions.is_at_battle(t, piece):
            return "That card's unit is not in the battle.", "L5-28"
    elif type(ability) is ab.Reaction and not (
        happening and triggers.concerns(t, happening, ability.whose, seat, piece)
    ):
        return "That reaction does not answer what is happening.", "L5-28"
    if ability.when != "always" and not conditions.holds(t, seat, ability.when):
        return "That action's condition does not hold.", "L5-28"
    if "favor" in ability.cost and t.value(s.FAVOR) != seat:
        return "That action costs the Imperial Favor, which you do not hold.", "L5-46"
    if "bow_performer" in ability.cost and not ability.by and leader_of(t, piece) in t[s.BOWED]:
        return "That action bows a personality that is bowed already.", "L5-31"
    if ability.gold:
        sources = gold.producers(t, seat)
        if "bow" in ability.cost:
            sources.pop(piece, None)
        if sum(sources.values()) < ability.gold:
            return "You cannot raise the gold for that action.", "L5-22"
    return None


def _aims(t: Sight, seat: int, ability: ab.Usable) -> Sequence[Aim]:
    by, target = ability.by, ability.target
    if by is None and target is None:
        return _UNAIMED
    performers = targeting.pieces(t, seat, by) if by else [0]
    if by and "bow_performer" in ability.cost:
        performers = [piece for piece in performers if piece not in t[s.BOWED]]
    if target is None or not performers:
        return [(performer, 0, None) for performer in performers]
    if target.kind == "family":
        families = targeting.families(t, seat, target)
        return [(performer, 0, each) for performer in performers for each in families]
    targets = targeting.pieces(t, seat, target)
    return [(by, each, None) for by in performers for each in targets if each != by]


def plays(t: Sight, seat: int, moment: str, happening: s.Happening | None = None) -> list[Move]:
    """The actions that a seat can take from its hand."""
    moves: list[Move] = []
    playable, hand = t.content.playable.get(moment, _NONE), t[s.HAND][seat]
    for title in dict.fromkeys(hand) if len(hand) > 1 else hand:
        for place, ability in playable.get(title, ()):
            if not _restriction(t, seat, ability, 0, happening):
                for aim in _aims(t, seat, ability):
                    moves.append(Play(title, place, *aim))
    return moves


def uses(
    t: Sight, seat: int, moment: str, among: Iterable[int], happening: s.Happening | None = None
) -> list[Move]:
    """The actions that a seat can take from some of its cards in play."""
    moves: list[Move] = []
    usable, title = t.content.usable.get(moment, _NONE), t[s.TITLE]
    for piece in among:
        if title[piece] in usable and piece not in t[s.BOWED]:
            used = t[s.USED].get(piece, ())
            for place, ability in usable[title[piece]]:
                if place not in used and not _restriction(t, seat, ability, piece, happening):
                    for aim in _aims(t, seat, ability):
                        moves.append(Use(piece, place, *aim))
    return moves


def why_not(
    t: Sight, seat: int, move: Play | Use, moment: str, happening: s.Happening | None = None
) -> Refusal:
    piece = 0
    if isinstance(move, Play):
        if move.card not in t[s.HAND][seat]:
            return Refusal("You hold no such card.", "L5-28")
        card = s.printed(t, move.card)
        if card.kind != "action":
            return Refusal(f"{card.title} does nothing until it is in play.", "L5-23")
    else:
        piece = move.piece
        if t[s.CONTROLLER][piece] != seat:
            return Refusal("You control no such card in play.", "L5-23")
        card = s.card_of(t, piece)
        if piece in t[s.BOWED]:
            return Refusal(f"{card.title} is bowed, and cannot use its abilities.", "L5-31")
        if move.ability in t[s.USED][piece]:
            return Refusal("That ability has been used this turn.", "L5-31")
    ability = dict(card.usable.get(moment, ())).get(move.ability)
    if ability is None:
        return Refusal(f"{card.title} has no such action that can be taken now.", "L5-28")
    aimless = (f"{card.title} cannot have that performer or target.", "L5-28")
    return Refusal(*_restriction(t, seat, ability, piece, happening) or aimless)


def ability_of(
    t: Sight, seat: int, move: Play | Use, happening: s.Happening | None = None
) -> tuple[ab.Usable, s.Source]:
    """The ability that a legal move uses, and what its effects will point at."""
    piece = move.piece if isinstance(move, Use) else 0
    card = s.printed(t, move.card) if isinstance(move, Play) else s.card_of(t, piece)
    ability = card.action(move.ability)
    aimed_at = t[s.CONTROLLER][move.target] if move.family is None else move.family
    performer = move.performer or leader_of(t, piece)
    subject = (happening.piece, happening.seat) if happening else (0, s.NOBODY)
    return ability, s.Source(seat, card.title, piece, performer, move.target, aimed_at, *subject)


def perform(t: Table, seat: int, move: Play | Use, happening: s.Happening | None = None) -> None:
    ability, source = ability_of(t, seat, move, happening)
    title, names = source.card, t[s.TITLE]
    if isinstance(move, Play):
        t.move(title, s.HAND, seat, s.PLAYED, seat)
    else:
        t.set(s.USED, move.piece, (*t[s.USED][move.piece], move.ability))
    aimed_at = None if source.family == s.NOBODY else source.family
    aim = (names[move.performer], names[move.target], aimed_at)
    t.tell(facts.AbilityUsed(seat, title, move.ability, isinstance(move, Play), *aim))
    if "bow" in ability.cost:
        pieces.bow(t, source.piece)
    if "bow_performer" in ability.cost:
        pieces.bow(t, source.performer)
    gold.charge(t, seat, ability.gold, title)
    t.then(Act(source, move.ability))


class Act(Task, frozen=True):
    """Pays the rest of an action's cost once its gold is paid, and starts its effects."""

    source: s.Source
    ability: int

    def run(self, t: Table) -> None:
        source, seat = self.source, self.source.seat
        card = s.printed(t, source.card)
        ability = card.action(self.ability)
        family.change_honor(t, seat, -ability.honor, card.title)
        if "favor" in ability.cost:
            t.put(s.FAVOR, s.NOBODY)
        for cost, piece in (("destroy", source.piece), ("destroy_performer", source.performer)):
            if cost in ability.cost and piece in t[s.CONTROLLER]:
                pieces.destroy(t, piece)
        if isinstance(ability, (ab.Battle, ab.Terrain)):
            family.note_deed(t, seat, "battle_actions")
        if isinstance(ability, ab.Terrain):
            t.put(s.TERRAIN, s.LaidTerrain(seat, card.title, self.ability))
            t.then(state_checks.CHECK)
            return
        resolve = resolution.Resolve(source, ability.do)
        if card.is_magic:
            family.note_deed(t, seat, "spells_cast")
        if card.is_magic and not isinstance(ability, ab.Reaction):
            triggers.announce(t, s.Happening("spell", seat, source.performer), resolve)
            t.then(state_checks.CHECK)
        else:
            t.then(resolve)
        if not source.piece:
            t.then(Spend(seat, card.title))


class Spend(Task, frozen=True):
    """Discards an action card that has resolved."""

    seat: int
    card: str

    def run(self, t: Table) -> None:
        if self.seat not in t[s.OUT]:
            t.move(self.card, s.PLAYED, self.seat, s.FATE_DISCARDS, self.seat)
