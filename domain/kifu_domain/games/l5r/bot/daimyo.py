"""The bot's answer to each question."""

from collections.abc import Callable
from itertools import product

from kifu_domain.bots import Bot
from kifu_domain.games.l5r import attack, duel, dynasty, equipment, family, favor, figures, gold
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot import strategy
from kifu_domain.games.l5r.bot.appraisal import Appraisal
from kifu_domain.games.l5r.bot.tactics import Forecast, action_worth
from kifu_domain.games.l5r.cards import Card
from kifu_domain.games.l5r.turn import WhatToShed
from kifu_domain.kit import Move, Question
from kifu_domain.prompt import Prompt

_UNSEEN_FOCUS = 2.8
_RICH = 15  # gold a turn, past which more holdings are of little use


class Daimyo(Bot):
    def choose(self, prompt: Prompt) -> Move:
        view, question, moves = Appraisal(prompt.table, prompt.seat), prompt.question, prompt.moves
        if isinstance(question, attack.WhereToSend):
            units = question.units(view.t, view.seat)
            cavalry = isinstance(question, attack.WhereCavalry)
            return strategy.assignment(view, units, cavalry=cavalry)
        if isinstance(question, WhatToShed):
            hand = sorted(view.t[s.HAND][view.seat], key=view.in_hand)
            return m.Shed(tuple(hand[: question.count]))
        if len(moves) == 1:
            return moves[0]
        if isinstance(question, dynasty.WhatToBuy):
            return _shop(view)
        worth = _appraiser(view, question)
        # The default wins a tie, and other ties go by lot.
        return max(moves, key=lambda move: (worth(move), move is moves[0], self.random.random()))


def _appraiser(view: Appraisal, question: Question) -> Callable[[Move], float]:
    t, seat = view.t, view.seat
    battle = Forecast.of(t) if view.province and view.side else None

    def worth(move: Move) -> float:
        match move:
            case m.Play() | m.Use() | m.UseFavor():
                return action_worth(view, move, battle)
            case m.PlayRing():
                return 100
            case m.Equip(title, personality):
                return _equipping(view, s.printed(t, title), personality)
            case m.Lobby(personality):
                leads = all(favor.total(t, seat) > favor.total(t, each) for each in view.rivals)
                wish = 1.2 + view.deed("favors_won") if leads else 2.0 * view.must_empty_hand
                return wish - view.bowing(personality)
            case m.Plead() | m.Gift() if isinstance(question, favor.WhatToAdd):
                return _pleading(view, question.asker, move)
            case m.Take(title):
                card = s.printed(t, title)
                ready = any(equipment.is_done(t, seat, feat) for feat in card.feats)
                return 1 + 3 * ready + view.printed(card) / 10
            case m.Attack(defender):
                return strategy.attack_worth(view, defender)
            case m.Invite(seats):
                return len(seats)
            case m.Ally(leader):
                return strategy.alliance_worth(view, leader)
            case m.AcceptDuel() if isinstance(question, duel.WhetherToDuel):
                return _accepting(view, question)
            case m.Focus(title):
                return _focusing(view, title)
        return 0

    return worth


def _equipping(view: Appraisal, card: Card, personality: int) -> float:
    t = view.t
    if figures.chi(t, personality) + card.chi < 0:
        return -1
    worth = view.printed(card) + card.cost / 4 + 2 * view.must_empty_hand
    if card.kind == "follower" and not card.cavalry and figures.is_cavalry(t, personality):
        worth -= 1
    # A spell bows its bearer, so it goes to the weakest. All else goes where it is safest.
    sturdy = figures.chi(t, personality) + figures.force(t, personality)
    fit = -sturdy if card.kind == "spell" else sturdy
    cost = gold.price(t, view.seat, card)
    funds = sum(gold.purse(t, view.seat).values())
    forgone = _basket(view, funds)[0] - _basket(view, funds - cost)[0]
    return worth + fit / 50 - len(t[s.ATTACHED][personality]) / 10 - forgone


def _pleading(view: Appraisal, asker: int, move: m.Plead | m.Gift) -> float:
    t, seat = view.t, view.seat
    if isinstance(move, m.Gift):
        adds, cost = s.printed(t, move.card).focus, view.in_hand(move.card)
        if view.must_empty_hand and cost < 1 and t.size(s.HAND, seat) > 3:
            return 1
    else:
        adds, cost = figures.personal_honor(t, move.personality), view.bowing(move.personality)
    best_other = max(favor.total(t, each) for each in s.living(t, asker)[1:])
    lead = favor.total(t, asker) - best_other
    if seat == asker:
        turns = lead <= 0 < lead + adds
    else:
        turns = lead > 0 and favor.total(t, seat) + adds >= favor.total(t, asker)
    return 1.4 * turns - cost


def _accepting(view: Appraisal, question: duel.WhetherToDuel) -> float:
    source, terms = question.source, question.terms
    edge = view.duel_edge(source.target, source.performer)
    refusal = sum(view.lasting(source, effect) for effect in terms.refusal) - 2 * bool(
        view.province
    )
    if edge > 0:
        return 1
    odds = min(1, 0.6 - edge / 8)
    return -odds * (view.piece(source.target) if terms.deadly else 3) - refusal


def _focusing(view: Appraisal, title: str) -> float:
    t, seat, fought = view.t, view.seat, view.t.value(s.DUEL)
    assert fought is not None
    mine = fought.seats.index(seat)
    lead = figures.chi(t, fought.duelists[mine]) - figures.chi(t, fought.duelists[1 - mine])
    focus = sum(s.printed(t, card).focus for card in t[s.FOCUSED][seat])
    lead += focus - int(_UNSEEN_FOCUS * t.size(s.FOCUSED, fought.seats[1 - mine]) + 0.5)
    lead += figures.rule(t, seat, "wins_tied_duels")
    if lead > 0 or lead < -6 or view.in_hand(title) > 10:
        return -1
    return s.printed(t, title).focus


def _basket(view: Appraisal, funds: int) -> tuple[float, list[m.Recruit]]:
    """The best purchases that some gold allows, dearest first, and their worth."""
    t, seat = view.t, view.seat
    income = sum(figures.gold(t, piece) for piece in t[s.ESTATE][seat])
    shelves = []
    for province, title in family.face_up(t, seat)[:5]:
        card = s.printed(t, title)
        offers: list[tuple[float, int, m.Recruit | None]] = [(0, 0, None)]
        for for_honor in (False, True):
            if not dynasty.hindrance(t, seat, card, funds, for_honor=for_honor):
                worth = view.printed(card) + for_honor * view.honor(seat, card.personal_honor)
                if card.kind == "holding":
                    worth *= max(0.25, 2.6 * (1 - income / _RICH))
                    worth += view.deed("holdings")
                cost = dynasty.price(t, seat, card, for_honor=for_honor)
                offers.append((worth, cost, m.Recruit(province, title, for_honor)))
        shelves.append(offers)
    affordable = (each for each in product(*shelves) if sum(o[1] for o in each) <= max(0, funds))
    best = max(affordable, key=lambda offers: sum(offer[0] for offer in offers))
    dearest_first = sorted(best, key=lambda offer: -offer[1])
    return sum(offer[0] for offer in best), [offer[2] for offer in dearest_first if offer[2]]


def _shop(view: Appraisal) -> Move:
    t, seat = view.t, view.seat
    if purchases := _basket(view, sum(gold.purse(t, seat).values()))[1]:
        return purchases[0]
    income = sum(figures.gold(t, piece) for piece in t[s.ESTATE][seat])
    shown = family.face_up(t, seat)
    for province, title in shown if t.size(s.DYNASTY_DECK, seat) > 4 else ():
        card = s.printed(t, title)
        if card.kind == "holding":
            unwanted = income >= _RICH or card.cost > income
        else:
            crowded = income < 9 and len(shown) > 1
            unwanted = crowded or dynasty.hindrance(t, seat, card, income) is not None
        if unwanted and card.kind != "event":
            return m.Dismiss(province, title)
    return m.PASS
