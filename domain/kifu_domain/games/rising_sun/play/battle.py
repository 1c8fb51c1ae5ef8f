"""A battle, from the call to join until the stances are shown (RS-23 to RS-25)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.rising_sun import facts, moves, state
from kifu_domain.games.rising_sun.moves import Fight, JoinBattle, StayOut, Support, Withdraw
from kifu_domain.games.rising_sun.play import combat, victory
from kifu_domain.games.rising_sun.play.sides import current_battle, fighters, stance_of
from kifu_domain.games.rising_sun.state import NOBODY, Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task, counted


class NextBattle(Task, frozen=True):
    """The task that closes the battle just fought, and opens the next one declared."""

    def run(self, t: Table) -> None:
        if t[state.BATTLE][None]:
            deals.close_scope(t, "battle")
            combat.set_cards_aside(t)
            for var in (state.BATTLE, state.DEFENDER, state.ENTRANTS, state.SIDES):
                t.drop(var, None)
        if not (declared := t[state.DECLARED][None]):
            return
        battle = declared[0]
        region, defender = battle.region, t[state.CONTROL][battle.region]
        t.fill(state.DECLARED, None, declared[1:])
        t.put(state.BATTLE, battle)
        if defender != NOBODY:
            t.put(state.DEFENDER, defender)
        t.place(state.ENTRANTS, None, battle.declarer)
        worth = t.content.worth[region]
        t.tell(facts.BattleBegan(region, worth, battle.declarer, state.some(defender)))
        deals.open_scope(t, "battle")
        t.then(self)
        t.ask(join_order(t)[0], WhetherToJoin())


def join_order(t: Sight) -> list[int]:
    """The seats that are asked to join, in order."""
    order = state.turn_order(t)
    order.remove(current_battle(t).declarer)
    return order


class WhetherToJoin(Question, frozen=True):
    """The question that goes round every clan but the declarer, in turn order."""

    clause, kind, answers = "RS-23", "join or stay out", (StayOut, JoinBattle)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        region, fee = current_battle(t).region, moves.for_coins(moves.joining_fee(t, seat))
        return f"Join the battle for {region}, worth {t.content.worth[region]}, {fee}, or stay out."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        can_pay = t[state.COINS][seat] >= moves.joining_fee(t, seat)
        return (StayOut(), JoinBattle()) if can_pay else (StayOut(),)

    def why_not(self, t: Sight, seat: int, move: JoinBattle) -> Refusal:
        fee = counted(moves.joining_fee(t, seat), "coin")
        return Refusal(f"Joining costs {fee}, and you have {t[state.COINS][seat]}.", self.clause)

    def answer(self, t: Table, seat: int, move: StayOut | JoinBattle) -> None:
        if isinstance(move, JoinBattle):
            fee = moves.joining_fee(t, seat)
            state.pay_bank(t, seat, fee)
            t.place(state.ENTRANTS, None, seat)
            t.tell(facts.BattleJoined(seat, fee))
        else:
            t.tell(facts.StayedOut(seat))
        order = join_order(t)
        if seat != order[-1]:
            t.ask(order[order.index(seat) + 1], self)
            return
        for entrant in t[state.ENTRANTS][None]:
            t.ask(entrant, WhichStance())
        t.then(ShowStances())


class WhichStance(Question, frozen=True):
    """The secret choice that ends each participant's negotiation."""

    clause, kind, answers = "RS-25", "choose a stance", (Withdraw, Fight, Support)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return f"Make any deals, then choose your stance for {current_battle(t).region} in secret."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        supports = [Support(ally) for ally in t[state.ENTRANTS][None] if ally != seat]
        return [Withdraw(), Fight(), *supports]

    def why_not(self, t: Sight, seat: int, move: Support) -> Refusal:
        return Refusal("You can support only another clan that is in this battle.", self.clause)

    def answer(self, t: Table, seat: int, move: Withdraw | Fight | Support) -> None:
        if isinstance(move, Support):
            t.set(state.SEALED_SIDE, seat, move.ally)
        else:
            t.set(state.SEALED_SIDE, seat, seat if isinstance(move, Fight) else NOBODY)


class ShowStances(Task, frozen=True):
    """The task that reveals the stances, and starts a fight if two or more clans fight."""

    def run(self, t: Table) -> None:
        entrants, sealed = t[state.ENTRANTS][None], t[state.SEALED_SIDE]
        sides, stands = [NOBODY] * len(t.seats), []
        for seat in entrants:
            side = sealed[seat]
            assert side is not None
            stands.append(facts.Stand(seat, *stance_of(seat, side)))
            if sealed[side] == side:  # supporting a clan that does not fight is withdrawing
                sides[seat] = side
        for seat in entrants:
            t.drop(state.SEALED_SIDE, seat)
        t.put(state.SIDES, tuple(sides))
        t.tell(facts.StancesShown(tuple(stands)))
        deals.reveal(t, entrants)
        standing = fighters(t)
        t.add(state.FOUGHT, len(standing), 1)
        if len(standing) > 1:
            combat.ask_for_cards(t, standing)
        elif standing:
            victory.win(t, standing[0], [], ())
        else:
            t.tell(facts.BattleAbandoned(current_battle(t).region))
