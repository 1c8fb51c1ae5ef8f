"""The round, from the secret picks to the draw, and the game's end (RS-11 to RS-13, RS-36)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.rising_sun.content.index import realm
from kifu_domain.games.rising_sun.facts import HonorCounted, MandateUnused, PicksShown, RoundBegan
from kifu_domain.games.rising_sun.moves import Pick
from kifu_domain.games.rising_sun.play import cards, emperor, war
from kifu_domain.games.rising_sun.play.battle import NextBattle
from kifu_domain.games.rising_sun.play.buying import WhatToBuy
from kifu_domain.games.rising_sun.play.gods import WhichGod
from kifu_domain.games.rising_sun.play.territory import (
    SHIP_BONUS,
    held_with,
    regions_of,
    total_honor,
)
from kifu_domain.games.rising_sun.state import (
    COINS,
    FIRST,
    HONOR,
    LAWS,
    MANDATES,
    PICKS,
    ROUNDS,
    SEALED_PICK,
    VICTORIES,
    Mandate,
    turn_order,
)
from kifu_domain.kit import ROUND, Move, Question, Sight, Table, Task

# Buy comes first because it can be declined, which makes it the most passive.
_PICKS = (Pick("buy"), Pick("gods"), Pick("emperor"), Pick("war"))
_QUESTIONS: dict[Mandate, Question] = {
    "emperor": emperor.WhichLaw(),
    "buy": WhatToBuy(),
    "gods": WhichGod(),
    "war": war.WhereToFight(),
}


def begin_round(t: Table) -> None:
    t.add(ROUND, None, 1)
    t.tell(RoundBegan(t.value(ROUND), t.option(ROUNDS), t.value(FIRST)))
    deals.open_scope(t, "round")
    question = WhichMandate()
    for seat in t.seats:
        t.ask(seat, question)
    t.then(ShowPicks())


class WhichMandate(Question, frozen=True):
    clause, kind, answers = "RS-12", "pick a mandate", (Pick,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return "Pick Emperor, Buy, Gods or War, in secret."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return _PICKS

    def answer(self, t: Table, seat: int, move: Pick) -> None:
        t.set(SEALED_PICK, seat, move.mandate)


class ShowPicks(Task, frozen=True):
    def run(self, t: Table) -> None:
        picks = tuple([pick for seat in t.seats if (pick := t[SEALED_PICK][seat])])
        for seat in t.seats:
            t.drop(SEALED_PICK, seat)
        t.put(PICKS, picks)
        t.tell(PicksShown(picks))
        deals.reveal(t, t.seats)
        order = sorted(turn_order(t), key=lambda seat: MANDATES.index(picks[seat]))
        t.then(*map(UseMandate, order), NextBattle(), EndRound())


class UseMandate(Task, frozen=True):
    seat: int

    def run(self, t: Table) -> None:
        mandate = t[PICKS][None][self.seat]
        if mandate == "war" and not war.targets(t, self.seat):
            t.tell(MandateUnused(self.seat, mandate))
        else:
            t.ask(self.seat, _QUESTIONS[mandate])


def _is_last_round(t: Sight) -> bool:
    return t.value(ROUND) == t.option(ROUNDS)


class EndRound(Task, frozen=True):
    def run(self, t: Table) -> None:
        emperor.pay_honor(t)
        t.then(deals.Settle(last=_is_last_round(t)), CloseRound())


class CloseRound(Task, frozen=True):
    def run(self, t: Table) -> None:
        deals.close_scope(t, "round")
        t.drop(LAWS, None)
        t.drop(PICKS, None)
        t.wipe(VICTORIES)
        if _is_last_round(t):
            _end_game(t)
            return
        cards.refill_hands(t)
        t.put(FIRST, (t.value(FIRST) + 1) % len(t.seats))
        begin_round(t)


def _end_game(t: Table) -> None:
    for seat in t.seats:
        regions = sum(realm(t).worth[region] for region in regions_of(t, seat))
        ships = SHIP_BONUS * held_with(t, seat, "ship")
        t.tell(HonorCounted(seat, regions, ships, t[HONOR][seat], t[COINS][seat]))
    ranks = {seat: (honor, t[COINS][seat]) for seat, honor in enumerate(total_honor(t))}
    standing = {rank for seat, rank in ranks.items() if not t.resigned(seat)}
    most, _ = max(standing, default=(0, 0))
    on_coins = sum(honor == most for honor, _ in standing) > 1
    t.finish(ranks, "coins" if on_coins else "honor", "RS-38")
