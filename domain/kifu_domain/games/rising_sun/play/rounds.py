"""The round, from the secret picks to the draw, and the game's end (RS-11 to RS-13, RS-36)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.moves import Pick
from kifu_domain.games.rising_sun.play import battle, buying, cards, emperor, gods, territory, war
from kifu_domain.games.rising_sun.state import Mandate, Sight, Table
from kifu_domain.kit import ROUND, Move, Question, Task

# Buy comes first because it can be declined, which makes it the most passive.
_PICKS = (Pick("buy"), Pick("gods"), Pick("emperor"), Pick("war"))
MANDATE_QUESTIONS: dict[Mandate, Question] = {
    "emperor": emperor.WhichLaw(),
    "buy": buying.WhatToBuy(),
    "gods": gods.WhichGod(),
    "war": war.WhereToFight(),
}


def begin_round(t: Table) -> None:
    t.add(ROUND, None, 1)
    t.tell(facts.RoundBegan(t.value(ROUND), t.option(state.ROUNDS), t.value(state.FIRST)))
    deals.open_scope(t, "round")
    question = WhichMandate()
    for seat in t.seats:
        t.ask(seat, question)
    t.then(ShowPicks())


class WhichMandate(Question, frozen=True):
    """The secret pick that every clan is asked as a round opens."""

    clause, kind, answers = "RS-12", "pick a mandate", (Pick,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return "Pick Emperor, Buy, Gods or War, in secret."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return _PICKS

    def answer(self, t: Table, seat: int, move: Pick) -> None:
        t.set(state.SEALED_PICK, seat, move.mandate)


class ShowPicks(Task, frozen=True):
    """The task that reveals the picks, and queues the rest of the round (RS-13)."""

    def run(self, t: Table) -> None:
        picks = tuple([pick for seat in t.seats if (pick := t[state.SEALED_PICK][seat])])
        for seat in t.seats:
            t.drop(state.SEALED_PICK, seat)
        t.put(state.PICKS, picks)
        t.tell(facts.PicksShown(picks))
        deals.reveal(t, t.seats)
        order = sorted(state.turn_order(t), key=lambda seat: state.MANDATES.index(picks[seat]))
        t.then(*map(UseMandate, order), battle.NextBattle(), EndRound())


class UseMandate(Task, frozen=True):
    """The task that asks one clan the question of its mandate, if it has an answer."""

    seat: int

    def run(self, t: Table) -> None:
        mandate = t[state.PICKS][None][self.seat]
        if mandate == "war" and not war.targets(t, self.seat):
            t.tell(facts.MandateUnused(self.seat, mandate))
        else:
            t.ask(self.seat, MANDATE_QUESTIONS[mandate])


def _is_last_round(t: Sight) -> bool:
    return t.value(ROUND) == t.option(state.ROUNDS)


class EndRound(Task, frozen=True):
    """The task that pays the laws' honor, then has the clans settle their debts (RS-36)."""

    def run(self, t: Table) -> None:
        emperor.pay_honor(t)
        t.then(deals.Settle(last=_is_last_round(t)), CloseRound())


class CloseRound(Task, frozen=True):
    """The task that clears the round away, then begins the next or ends the game (RS-36)."""

    def run(self, t: Table) -> None:
        deals.close_scope(t, "round")
        t.drop(state.LAWS, None)
        t.drop(state.PICKS, None)
        t.wipe(state.VICTORIES)
        if _is_last_round(t):
            _end_game(t)
            return
        cards.refill_hands(t)
        t.put(state.FIRST, (t.value(state.FIRST) + 1) % len(t.seats))
        begin_round(t)


def _end_game(t: Table) -> None:
    ranks = {}
    for seat, total in enumerate(territory.total_honor(t)):
        won, coins = t[state.HONOR][seat], t[state.COINS][seat]
        ships = territory.SHIP_BONUS * territory.regions_with(t, seat, "ship")
        t.tell(facts.HonorCounted(seat, total - ships - won, ships, won, coins))
        ranks[seat] = total, coins
    standing = {rank for seat, rank in ranks.items() if not t.resigned(seat)}
    most, _ = max(standing, default=(0, 0))
    on_coins = sum(honor == most for honor, _ in standing) > 1
    t.finish(ranks, "coins" if on_coins else "honor", "RS-38")
