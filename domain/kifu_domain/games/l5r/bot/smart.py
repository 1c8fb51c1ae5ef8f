"""The bot's answer to each question."""

from collections.abc import Callable

from kifu_domain.bots import Bot
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot import buying, strategy
from kifu_domain.games.l5r.bot.effect_values import effect_worth
from kifu_domain.games.l5r.bot.evaluate import UNSEEN_FOCUS, Evaluator
from kifu_domain.games.l5r.bot.tactics import Forecast, action_worth
from kifu_domain.games.l5r.play import attack, duel, dynasty, equipment, favor, stats, turn
from kifu_domain.kit import Move, Question
from kifu_domain.prompt import Prompt


class SmartBot(Bot):
    """A bot that makes the move which it values most, looking no further ahead."""

    def choose(self, prompt: Prompt) -> Move:
        ev, question, moves = Evaluator(prompt.table, prompt.seat), prompt.question, prompt.moves
        if isinstance(question, attack.WhereToSend):
            units = question.units(ev.t, ev.seat)
            cavalry = isinstance(question, attack.WhereCavalry)
            return strategy.assignment(ev, units, cavalry=cavalry)
        if isinstance(question, turn.WhatToShed):
            hand = sorted(ev.t[s.HAND][ev.seat], key=ev.in_hand)
            return m.Shed(tuple(hand[: question.count]))
        if len(moves) == 1:
            return moves[0]
        if isinstance(question, dynasty.WhatToBuy):
            return buying.buy_or_discard(ev)
        worth = _move_evaluator(ev, question)
        # The default wins a tie, and other ties go by lot.
        return max(moves, key=lambda move: (worth(move), move is moves[0], self.random.random()))


def _move_evaluator(ev: Evaluator, question: Question) -> Callable[[Move], float]:
    t, seat = ev.t, ev.seat
    battle = Forecast.of(t) if ev.province and ev.side else None

    def worth(move: Move) -> float:
        match move:
            case m.Play() | m.Use() | m.UseFavor():
                return action_worth(ev, move, battle)
            case m.PlayRing():
                return 100
            case m.Equip(title, personality):
                return buying.equip_worth(ev, s.printed(t, title), personality)
            case m.Lobby(personality):
                leads = all(favor.total(t, seat) > favor.total(t, each) for each in ev.rivals)
                wish = 1.2 + ev.deed("favors_won") if leads else 2.0 * ev.must_empty_hand
                return wish - ev.bowing(personality)
            case m.Plead() | m.Gift() if isinstance(question, favor.WhatToAdd):
                return _support_worth(ev, question.asker, move)
            case m.Take(title):
                card = s.printed(t, title)
                ready = any(equipment.is_done(t, seat, feat) for feat in card.feats)
                return 1 + 3 * ready + ev.printed(card) / 10
            case m.Attack(defender):
                return strategy.attack_worth(ev, defender)
            case m.Invite(seats):
                return len(seats)
            case m.Ally(leader):
                return strategy.alliance_worth(ev, leader)
            case m.AcceptDuel() if isinstance(question, duel.WhetherToDuel):
                return _duel_worth(ev, question)
            case m.Focus(title):
                return _focus_worth(ev, title)
        return 0

    return worth


def _support_worth(ev: Evaluator, asker: int, move: m.Plead | m.Gift) -> float:
    t, seat = ev.t, ev.seat
    if isinstance(move, m.Gift):
        adds, cost = s.printed(t, move.card).focus, ev.in_hand(move.card)
        if ev.must_empty_hand and cost < 1 and t.size(s.HAND, seat) > 3:
            return 1
    else:
        adds, cost = stats.personal_honor(t, move.personality), ev.bowing(move.personality)
    best_other = max(favor.total(t, each) for each in s.living(t, asker)[1:])
    lead = favor.total(t, asker) - best_other
    if seat == asker:
        turns = lead <= 0 < lead + adds
    else:
        turns = lead > 0 and favor.total(t, seat) + adds >= favor.total(t, asker)
    return 1.4 * turns - cost


def _duel_worth(ev: Evaluator, question: duel.WhetherToDuel) -> float:
    source, terms = question.source, question.terms
    edge = ev.duel_edge(source.target, source.performer)
    refusal = sum(effect_worth(effect, ev, source) for effect in terms.refusal)
    refusal -= 2 if ev.province else 0
    if edge > 0:
        return 1
    odds = min(1, 0.6 - edge / 8)
    return -odds * (ev.piece(source.target) if terms.deadly else 3) - refusal


def _focus_worth(ev: Evaluator, title: str) -> float:
    t, seat, fought = ev.t, ev.seat, ev.t.value(s.DUEL)
    assert fought is not None
    mine = fought.seats.index(seat)
    lead = stats.chi(t, fought.duelists[mine]) - stats.chi(t, fought.duelists[1 - mine])
    focus = sum(s.printed(t, card).focus for card in t[s.FOCUSED][seat])
    lead += focus - int(UNSEEN_FOCUS * t.size(s.FOCUSED, fought.seats[1 - mine]) + 0.5)
    lead += stats.rule(t, seat, "wins_tied_duels")
    if lead > 0 or lead < -6 or ev.in_hand(title) > 10:
        return -1
    return s.printed(t, title).focus
