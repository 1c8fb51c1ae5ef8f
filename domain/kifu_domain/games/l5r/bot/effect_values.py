"""What each kind of effect is worth to a seat, apart from what it does to a battle's forces."""

from typing import get_args

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.evaluate import CARD, Evaluator
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.play import conditions, effects, equipment, gold, stats, targeting
from kifu_domain.kit import Handlers

effect_worth: Handlers[[Evaluator, s.Source], float] = Handlers(fx.Effect, "worth")


@effect_worth.on(fx.Challenge)
def _challenge(effect: fx.Challenge, ev: Evaluator, source: s.Source) -> float:
    edge = ev.duel_edge(source.performer, source.target)
    if edge < 1:
        return -ev.piece(source.performer) if effect.deadly else ev.deed("duels_won") - 2
    won = (0.4 * ev.piece(source.target) if effect.deadly else 0) + ev.deed("duels_won")
    return won + 0.5 * sum(effect_worth(e, ev, source) for e in (*effect.refusal, *effect.prize))


@effect_worth.on(fx.Create)
def _create(effect: fx.Create, ev: Evaluator, source: s.Source) -> float:
    card = s.printed(ev.t, effect.token)
    hosts = (
        1 if card.kind == "personality" else len(targeting.affected_pieces(ev.t, source, effect.on))
    )
    return hosts * ev.printed(card)


@effect_worth.on(fx.Search)
def _search(effect: fx.Search, ev: Evaluator, source: s.Source) -> float:
    t, seat = ev.t, ev.seat
    if effect.kind != "ring":
        return CARD + 0.3 if t.size(s.FATE_DECK, seat) > 10 else 0
    waiting = len({s.printed(t, title).element for title in t[s.HAND][seat]} - {""})
    if not ev.seeks_rings or waiting + len(equipment.elements(t, seat)) >= 5:
        return 0
    return (1.5 + 0.5 * len(t[s.ESTATE][seat])) / (1 + waiting / 2)


@effect_worth.on(fx.Recall)
def _recall(effect: fx.Recall, ev: Evaluator, source: s.Source) -> float:
    discards = ev.t[s.FATE_DISCARDS][ev.seat]
    return CARD if any(s.printed(ev.t, title).kind == effect.kind for title in discards) else 0


@effect_worth.on(fx.Revive)
def _revive(effect: fx.Revive, ev: Evaluator, source: s.Source) -> float:
    title = effects.revivable(ev.t, ev.seat)
    return ev.printed(s.printed(ev.t, title)) if title else 0


@effect_worth.on(fx.Survey)
def _survey(effect: fx.Survey, ev: Evaluator, source: s.Source) -> float:
    return 0.5 if ev.t[s.COVERED][ev.seat] else 0


@effect_worth.on(fx.Prevent)
def _prevent(effect: fx.Prevent, ev: Evaluator, source: s.Source) -> float:
    happening = ev.t.value(s.PENDING)[-1]
    harm = {"honor_loss": -ev.honor(happening.seat, -happening.amount), "spell": -2.5}
    if happening.trigger in harm:
        return ev.alignment(happening.seat) * harm[happening.trigger]
    if happening.piece not in ev.t[s.CONTROLLER]:
        return 0
    odds = 1 if happening.trigger == "death" else 0.4
    return ev.alignment(happening.seat) * odds * ev.piece(happening.piece)


@effect_worth.on(fx.ClearTerrain)
def _clear_terrain(effect: fx.ClearTerrain, ev: Evaluator, source: s.Source) -> float:
    laid = ev.t.value(s.TERRAIN)
    return -4 * ev.alignment(laid.seat) if laid else 0


@effect_worth.on(fx.RevokeFavor)
def _worthless(effect: fx.Effect, ev: Evaluator, source: s.Source) -> float:
    return 0


@effect_worth.on(*get_args(fx.FamilyEffect))
def _on_families(effect: fx.FamilyEffect, ev: Evaluator, source: s.Source) -> float:
    seats = targeting.affected_families(ev.t, source, effect.who)
    return sum(ev.alignment(seat) * _to_family(effect, ev, seat) for seat in seats)


def _to_family(effect: fx.FamilyEffect, ev: Evaluator, seat: int) -> float:
    t = ev.t
    match effect:
        case fx.GainHonor(amount):
            return ev.honor(seat, amount)
        case fx.LoseHonor(amount):
            return 1.3 * ev.honor(seat, -amount)
        case fx.Draw(count):
            each = 0 if seat == ev.seat and ev.must_empty_hand else CARD
            return each * min(count, t.size(s.FATE_DECK, seat))
        case fx.Discard(count):
            return -1.2 * CARD * min(count, t.size(s.HAND, seat))
        case fx.Spy():
            return 0
        case fx.Raid():
            return -0.5 * sum(whose == seat for whose, _ in t[s.FACE_UP])
        case fx.Alter():
            will_defend = not ev.province and t[s.SIDE][seat] == "defense"
            return 0.4 * effect.amount if effect.rule != "province_strength" or will_defend else 0


@effect_worth.on(*get_args(fx.CardEffect))
def _on_cards(effect: fx.CardEffect, ev: Evaluator, source: s.Source) -> float:
    reached, controller = targeting.affected_pieces(ev.t, source, effect.on), ev.t[s.CONTROLLER]
    return sum(ev.alignment(controller[p]) * _to_piece(effect, ev, p) for p in reached)


def _to_piece(effect: fx.CardEffect, ev: Evaluator, piece: int) -> float:
    t, controller, card = ev.t, ev.t[s.CONTROLLER][piece], s.card_of(ev.t, piece)
    match effect:
        case fx.Boost("chi", by) if card.kind == "personality" and stats.chi(t, piece) + by < 0:
            return -ev.piece(piece)
        case fx.Boost(figure, amount, _, "game"):
            return amount * (1.5 if figure in ("force", "gold") else 0.8)
        case fx.Boost("chi", amount):
            duel = t.value(s.DUEL)
            return 1.1 * amount if duel and piece in duel.duelists else 0
        case fx.Boost("gold", amount):
            return ev.gold(amount) if piece in gold.producers(t, controller) else 0
        case fx.Destroy():
            return -ev.piece(piece)
        case fx.TakeControl(_, until):
            return -2 * ev.piece(piece) if until == "game" else -1.5 * ev.bowing(piece)
        case fx.Boost() | fx.JoinBattle() | fx.SendHome():
            return 0
        case _ if not effects.changes(t, effect, piece):
            return 0
        case fx.Bow():
            return 0 if conditions.is_at_battle(t, piece) else -0.5 * ev.bowing(piece)
        case fx.Straighten():
            return 0.4 * stats.force(t, piece) if t.value(s.ACTIVE) != controller else 0
        case fx.Restore() | fx.Dishonor():
            worth = 1.5 + 0.8 * card.personal_honor
            return worth if isinstance(effect, fx.Restore) else -worth
