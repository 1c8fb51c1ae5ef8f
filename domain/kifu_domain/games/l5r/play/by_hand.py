"""Playing a printed card by hand: picking its effects, and having them agreed (L5-52 to L5-57)."""

from collections.abc import Sequence

from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.picked_effects import DUELS, PickedEffect
from kifu_domain.games.l5r.play import (
    actions,
    by_hand_menu,
    by_hand_rules,
    equipment,
    family,
    gold,
    pieces,
    resolution,
    state_checks,
    triggers,
)
from kifu_domain.games.l5r.play import by_hand_facts as facts
from kifu_domain.games.l5r.play.by_hand_rules import current, part_of, price
from kifu_domain.games.l5r.state import ByHandPlay, Sight, Table, picked_words
from kifu_domain.kit import By, Move, Question, Refusal, Selection, Task, quoted, replace

MOST_EFFECTS = 8
MOST_PICKS = 16  # of effects, counting those that are dropped


def perform(t: Table, seat: int, move: m.PlayByHand, moment: str) -> None:
    begin(t, by_hand_rules.play_of(t, seat, move, moment))


def begin(t: Table, play: ByHandPlay) -> None:
    t.tell(facts.PlayedByHand(play.seat, play.card, part_of(t, play).text))
    t.place(s.BY_HAND_PLAYS, None, play)
    if play.is_from_hand:
        t.move(play.card, s.HAND, play.seat, s.PLAYED, play.seat)
    t.ask(play.seat, WhichEffect())


def _update(t: Table, **changes: object) -> None:
    (play,) = t.draw(s.BY_HAND_PLAYS, None)
    t.place(s.BY_HAND_PLAYS, None, replace(play, **changes))


def _cancel(t: Table, seat: int) -> None:
    """End the innermost play with nothing paid, as its player or a rival has chosen (L5-56)."""
    (play,) = t.draw(s.BY_HAND_PLAYS, None)
    if t.by is By.CLOCK:
        t.tell(facts.ProposalCancelled(seat, play.card, "deadline"))
    else:
        is_own = seat == play.seat
        t.tell(facts.ProposalCancelled(seat, play.card, "withdrawn" if is_own else "objection"))
    t.add(s.BY_HAND_TRIES, (play.seat, play.card), 1)
    if play.is_from_hand:
        t.move(play.card, s.PLAYED, play.seat, s.HAND, play.seat)
    has_try = t[s.BY_HAND_TRIES][play.seat, play.card] < by_hand_rules.MOST_TRIES
    if play.origin in ("event", "terrain") and seat != play.seat and has_try:
        begin(t, ByHandPlay(play.seat, play.card, play.origin, play.moment))


def _reads(t: Sight, play: ByHandPlay) -> str:
    return f"{play.card} reads {quoted(s.printed(t, play.card).printed_text)}"


class WhichEffect(Question, frozen=True):
    """The next effect for the card that is being played by hand, or the end of the picking."""

    clause, kind = "L5-54", "carry a card's text out"
    answers = (m.WithdrawCard, m.ProposeEffects, m.DropEffect, m.PickEffect)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        play = current(t)
        if not play.effects:
            return f"{_reads(t, play)} Pick its first effect, or propose it with none."
        picked = picked_words(t, *play.effects)
        if cause := by_hand_rules.unpayable(t, play):
            return f"{_reads(t, play)} So far: {picked}. {cause[0]}"
        return f"{_reads(t, play)} So far: {picked}. Propose that, or pick another effect."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        play = current(t)
        moves: list[Move] = [m.WithdrawCard()]
        moves += [] if by_hand_rules.unpayable(t, play) else [m.ProposeEffects()]
        moves += [m.DropEffect()] if play.effects else []
        if len(play.effects) < MOST_EFFECTS and play.picks < MOST_PICKS:
            moves += map(m.PickEffect, by_hand_menu.kinds(t, play))
        return moves

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal | None:
        is_proposal = isinstance(move, m.ProposeEffects)
        cause = by_hand_rules.unpayable(t, current(t)) if is_proposal else None
        return Refusal(*cause) if cause else None

    def answer(self, t: Table, seat: int, move: Move) -> None:
        play = current(t)
        match move:
            case m.WithdrawCard():
                _cancel(t, seat)
            case m.ProposeEffects():
                text = s.printed(t, play.card).printed_text
                t.tell(facts.EffectsProposed(seat, play.card, text, play.effects, price(t, play)))
                t.then(SeekAgreement(s.living(t, seat)[1:]))
            case m.DropEffect():
                t.tell(facts.EffectPicked(seat, play.effects[-1], dropped=True))
                _update(t, effects=play.effects[:-1])
                t.ask(seat, self)
            case m.PickEffect():
                _update(t, picks=play.picks + 1)
                _fill_in(t, seat, move.effect)


def _fill_in(t: Table, seat: int, picked: PickedEffect) -> None:
    """Ask for an effect's next detail, or with none left, add it to the proposal."""
    if by_hand_menu.details(t, seat, picked) or by_hand_menu.needs_cards(t, picked):
        t.ask(seat, WhichDetail(picked))
        return
    if picked.kind in DUELS and t[s.CONTROLLER][picked.pieces[0]] != seat:
        picked = replace(picked, pieces=picked.pieces[::-1])  # the challenger comes first
    _update(t, effects=(*current(t).effects, picked))
    t.tell(facts.EffectPicked(seat, picked))
    t.ask(seat, WhichEffect())


class WhichDetail(Question, frozen=True):
    """The next blank of an effect: a figure, a length of time, or its targets."""

    clause, kind = "L5-54", "fill in an effect"
    answers = (m.WithdrawCard, m.DropEffect, m.PickEffect)
    open_moves = True
    picked: PickedEffect

    def text(self, t: Sight, seat: int) -> str:
        return f"{_reads(t, current(t))} Fill in: {picked_words(t, self.picked)}"

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        details = by_hand_menu.details(t, seat, self.picked)
        return [m.WithdrawCard(), m.DropEffect(), *map(m.PickEffect.of, details)]

    def selection(self, t: Sight, seat: int) -> Selection | None:
        return by_hand_menu.card_selection(t, seat, self.picked)

    def answer(self, t: Table, seat: int, move: Move) -> None:
        if isinstance(move, m.PickEffect):
            _fill_in(t, seat, move.effect)
        elif isinstance(move, m.DropEffect):
            t.ask(seat, WhichEffect())
        else:
            _cancel(t, seat)


class SeekAgreement(Task, frozen=True):
    """Asks the next rival about a proposal. `left` have not accepted it yet."""

    left: tuple[int, ...]

    def run(self, t: Table) -> None:
        play = current(t)
        left = [seat for seat in self.left if seat not in t[s.OUT] and not t.resigned(seat)]
        if play.seat in t[s.OUT]:
            t.draw(s.BY_HAND_PLAYS, None)
        elif play.interruption == "negated":
            t.tell(facts.ProposalCancelled(play.seat, play.card, "negated"))
            _pay(t)
        elif play.interruption == "answered":
            _update(t, interruption="")
            t.ask(play.seat, WhichEffect())
        elif left:
            t.ask(left[0], WhetherToAgree(tuple(left[1:])))
        else:
            t.tell(facts.ProposalAgreed(play.seat, play.card, play.effects))
            if play.moment == s.INTERRUPT:
                _mark_interrupted(t)
            _pay(t)


def _mark_interrupted(t: Table) -> None:
    *earlier, outer, inner = t.value(s.BY_HAND_PLAYS)
    negates = any(picked.kind == "negate" for picked in inner.effects)
    outer = replace(outer, interruption="negated" if negates else "answered")
    t.fill(s.BY_HAND_PLAYS, None, (*earlier, outer, inner))


class WhetherToAgree(Question, frozen=True):
    """A rival's answer to a proposal. `left` come after it. Every rival is asked (L5-55)."""

    clause, kind = "L5-55", "accept or object to a card's effects"
    answers = (m.ObjectToEffects, m.AcceptEffects, m.PlayByHand)
    left: tuple[int, ...]

    def text(self, t: Sight, seat: int) -> str:
        play = current(t)
        cost = f", for {price(t, play)} gold" if price(t, play) else ""
        ring = "put it into play; " if play.origin == "ring" else ""
        proposed = f"{t.name(play.seat)} proposes{cost}: {ring}{picked_words(t, *play.effects)}."
        return f"{_reads(t, play)} {proposed} Is that what the card says?"

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        moves: list[Move] = [m.ObjectToEffects(), m.AcceptEffects()]
        if len(t.value(s.BY_HAND_PLAYS)) < by_hand_rules.MOST_NESTED:
            moves += by_hand_rules.plays(t, seat, s.INTERRUPT)
            moves += by_hand_rules.uses(t, seat, s.INTERRUPT)
        return moves

    def why_not(self, t: Sight, seat: int, move: m.PlayByHand) -> Refusal | None:
        return by_hand_rules.why_not(t, seat, move, s.INTERRUPT)

    def answer(self, t: Table, seat: int, move: Move) -> None:
        if isinstance(move, m.PlayByHand):
            perform(t, seat, move, s.INTERRUPT)
            t.then(SeekAgreement((seat, *self.left)))
        elif isinstance(move, m.AcceptEffects):
            t.tell(facts.ProposalAccepted(seat, current(t).card))
            t.then(SeekAgreement(self.left))
        else:
            _cancel(t, seat)


def _pay(t: Table) -> None:
    """Take the innermost play's costs. A negated one's player may have only part of the gold."""
    (play,) = t.draw(s.BY_HAND_PLAYS, None)
    part = part_of(t, play)
    if play.piece in t[s.CONTROLLER]:
        if "repeatable" not in part.words:
            t.set(s.USED, play.piece, (*t[s.USED][play.piece], play.part))
        if part.bows:
            pieces.bow(t, play.piece)
    gold.charge(t, play.seat, min(price(t, play), gold.funds(t, play.seat)), play.card)
    if play.interruption != "negated":
        t.then(TakeHold(play))
    elif play.is_from_hand:
        t.then(actions.Spend(play.seat, play.card))


class TakeHold(Task, frozen=True):
    """Starts the effects of a play that is agreed and paid for, and then puts its card away."""

    play: ByHandPlay

    def run(self, t: Table) -> None:
        play, seat, card = self.play, self.play.seat, s.printed(t, self.play.card)
        is_spell = card.is_magic and part_of(t, play).is_action
        if by_hand_rules.is_battle_action(t, play):
            family.note_deed(t, seat, "battle_actions")
        if is_spell:
            family.note_deed(t, seat, "spells_cast")
        if play.origin == "ring":
            t.take(s.PLAYED, seat, play.card)
            equipment.master_ring(t, seat, play.card)
        if is_spell and not play.is_reaction:
            spell = s.Happening("spell", seat, actions.leader_of(t, play.piece))
            triggers.announce(t, spell, ResolvePicked(play))
        else:
            t.then(ResolvePicked(play))
        t.then(state_checks.CHECK)
        if play.origin == "hand":
            t.then(PutAway(seat, play.card))


class ResolvePicked(Task, frozen=True):
    """Carries out the effects that were agreed, as a pack's own are."""

    play: ByHandPlay

    def run(self, t: Table) -> None:
        for source, effect in by_hand_rules.aimed_effects(t, self.play):
            t.then(resolution.Resolve(source, (effect,)))


class PutAway(Task, frozen=True):
    """Discards an action card, or lays a terrain on a battle that has none (L5-37)."""

    seat: int
    card: str

    def run(self, t: Table) -> None:
        has_room = t.value(s.BATTLEFIELD) and not t.value(s.TERRAIN) and self.seat not in t[s.OUT]
        if has_room and "terrain" in s.printed(t, self.card).words:
            t.put(s.TERRAIN, s.LaidTerrain(self.seat, self.card, 0))
        else:
            t.then(actions.Spend(self.seat, self.card))
