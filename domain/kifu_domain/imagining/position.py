"""A seat's model of a position that has no history, such as one that was staged."""

from collections import defaultdict
from typing import Any

from kifu_domain.deals.state import SECRET_CHOICES, SECRET_CONDUCT, SecretChoice
from kifu_domain.imagining.cards import Card, Place, Pool, is_hidden, pool_of
from kifu_domain.imagining.model import Model, differing_values
from kifu_domain.imagining.trial import Cell
from kifu_domain.kit import OWNER, Table, Var, Zone, replace
from kifu_domain.kit.common import AGENDA, QUESTIONS


def model_of_position(whole: Table, seat: int) -> Model:
    """The model of a seat that knows its sight, what is asked and next, and each pool's cards."""
    model = Model(whole.rules, whole.setup, seat)
    t, sight, hidden = model.table, whole.seen_by(seat), model.hidden
    t.step = whole.step
    pools: defaultdict[Pool, list[Place]] = defaultdict(list)
    for var in whole.rules.vars.values():
        source = whole if var in (AGENDA, QUESTIONS) else sight
        t.fold((var, key, value) for key, value in source[var].items())
        if isinstance(var, Zone):
            for key in whole[var]:
                if is_hidden(var, key, seat):
                    pools[_pool(whole, var, key)].append((var, key))
    own: list[Var[int, Any]] = [SECRET_CHOICES, SECRET_CONDUCT]
    t.fold((var, seat, whole[var][seat]) for var in own if seat in whole[var])
    for pool, places in pools.items():
        values = sorted((card for zone, key in places for card in whole[zone][key]), key=repr)
        slots = [hidden.new_slot(Card(value, 0, pool)) for value in values]
        hidden.pools |= dict.fromkeys(slots, pool)
        hidden.mix(slots)
        for zone, key in places:
            hidden.places[zone, key] = [slots.pop() for _ in whole[zone][key]]
            t.fold([(zone, key, tuple(hidden.cards[s].value for s in hidden.places[zone, key]))])
    list(model.find_secret_decks(t))
    for rival, made in whole[SECRET_CHOICES].items():
        if rival != seat and (answers := _answers(t, rival, made[-1], seat)):
            model.open_choices.append(answers)
            t.fold((var, key, value) for (var, key), value in answers[0].items())
    return model


def _pool(t: Table, zone: Zone[Any, Any], key: Any) -> Pool:
    """A zone's pool. Cards that a seat has laid aside count with its hand of that kind."""
    if not zone.pool and zone.audience is OWNER and (laid := t[zone][key]):
        zones = [var for var in t.rules.vars.values() if isinstance(var, Zone) and var.pool]
        for hand in (each for each in zones if each.audience is OWNER):
            cards = t.items_in(*(each for each in zones if each.pool == hand.pool))
            if cards and type(cards[0]) is type(laid[0]):
                return pool_of(hand, key)
    return pool_of(zone, key)


def _answers(model: Table, rival: int, choice: SecretChoice, seat: int) -> list[dict[Cell, Any]]:
    """The hidden values that each answer to a sealed question leaves, unless they move cards."""
    answers = []
    for move in choice.moves:
        t = model.clone()
        try:
            choice.question.answer(t, rival, move)
        except (LookupError, ValueError):  # the card is no longer in the hand
            return []
        if any(isinstance(var, Zone) for var, _, _, _ in t.edits):
            return []
        t.set(SECRET_CHOICES, rival, (replace(choice, move=move),))
        answers.append({(v, key): new for v, key, _, new in t.edits if is_hidden(v, key, seat)})
    return differing_values(model, answers) if len(answers) > 1 else answers
