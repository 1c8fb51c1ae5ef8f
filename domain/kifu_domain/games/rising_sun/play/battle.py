"""A battle, from the call to join until the stances are shown (RS-23 to RS-25)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.rising_sun.content.index import realm
from kifu_domain.games.rising_sun.facts import (
    BattleAbandoned,
    BattleBegan,
    BattleJoined,
    StancesShown,
    Stand,
    StayedOut,
)
from kifu_domain.games.rising_sun.moves import (
    Fight,
    JoinBattle,
    StayOut,
    Support,
    Withdraw,
    for_coins,
    joining_fee,
)
from kifu_domain.games.rising_sun.play import combat, victory
from kifu_domain.games.rising_sun.play.sides import battle_of, fighters, stance_of
from kifu_domain.games.rising_sun.state import (
    BATTLE,
    COINS,
    CONTROL,
    DECLARED,
    DEFENDER,
    ENTRANTS,
    FOUGHT,
    NOBODY,
    SEALED_SIDE,
    SIDES,
    pay_bank,
    some,
    turn_order,
)
from kifu_domain.kit import (
    Move,
    Question,
    Refusal,
    Sight,
    Table,
    Task,
    counted,
)


class NextBattle(Task, frozen=True):
    """Close the battle that was being fought, and open the next one declared."""

    def run(self, t: Table) -> None:
        if t[BATTLE][None]:
            deals.close_scope(t, "battle")
            combat.set_cards_aside(t)
            for var in (BATTLE, DEFENDER, ENTRANTS, SIDES):
                t.drop(var, None)
        if not (declared := t[DECLARED][None]):
            return
        battle = declared[0]
        region, defender = battle.region, t[CONTROL][battle.region]
        t.fill(DECLARED, None, declared[1:])
        t.put(BATTLE, battle)
        if defender != NOBODY:
            t.put(DEFENDER, defender)
        t.place(ENTRANTS, None, battle.declarer)
        t.tell(BattleBegan(region, realm(t).worth[region], battle.declarer, some(defender)))
        deals.open_scope(t, "battle")
        t.then(self)
        t.ask(invited(t)[0], WhetherToJoin())


def invited(t: Sight) -> list[int]:
    """The seats that are asked to join, in order."""
    order = turn_order(t)
    order.remove(battle_of(t).declarer)
    return order


class WhetherToJoin(Question, frozen=True):
    clause, kind, answers = "RS-23", "join or stay out", (StayOut, JoinBattle)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        region, fee = battle_of(t).region, for_coins(joining_fee(t, seat))
        return f"Join the battle for {region}, worth {realm(t).worth[region]}, {fee}, or stay out."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return (StayOut(), JoinBattle()) if t[COINS][seat] >= joining_fee(t, seat) else (StayOut(),)

    def why_not(self, t: Sight, seat: int, move: JoinBattle) -> Refusal:
        fee = counted(joining_fee(t, seat), "coin")
        return Refusal(f"Joining costs {fee}, and you have {t[COINS][seat]}.", self.clause)

    def answer(self, t: Table, seat: int, move: StayOut | JoinBattle) -> None:
        if isinstance(move, JoinBattle):
            fee = joining_fee(t, seat)
            pay_bank(t, seat, fee)
            t.place(ENTRANTS, None, seat)
            t.tell(BattleJoined(seat, fee))
        else:
            t.tell(StayedOut(seat))
        order = invited(t)
        if seat != order[-1]:
            t.ask(order[order.index(seat) + 1], self)
            return
        for entrant in t[ENTRANTS][None]:
            t.ask(entrant, WhichStance())
        t.then(ShowStances())


class WhichStance(Question, frozen=True):
    clause, kind, answers = "RS-25", "choose a stance", (Withdraw, Fight, Support)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return f"Make any deals, then choose your stance for {battle_of(t).region} in secret."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Withdraw(), Fight(), *[Support(ally) for ally in t[ENTRANTS][None] if ally != seat]]

    def why_not(self, t: Sight, seat: int, move: Support) -> Refusal:
        return Refusal("You can support only another clan that is in this battle.", self.clause)

    def answer(self, t: Table, seat: int, move: Withdraw | Fight | Support) -> None:
        if isinstance(move, Support):
            t.set(SEALED_SIDE, seat, move.ally)
        else:
            t.set(SEALED_SIDE, seat, seat if isinstance(move, Fight) else NOBODY)


class ShowStances(Task, frozen=True):
    def run(self, t: Table) -> None:
        entrants, sealed = t[ENTRANTS][None], t[SEALED_SIDE]
        sides, stands = [NOBODY] * len(t.seats), []
        for seat in entrants:
            side = sealed[seat]
            assert side is not None
            stands.append(Stand(seat, *stance_of(seat, side)))
            if sealed[side] == side:  # supporting a clan that does not fight is withdrawing
                sides[seat] = side
        for seat in entrants:
            t.drop(SEALED_SIDE, seat)
        t.put(SIDES, tuple(sides))
        t.tell(StancesShown(tuple(stands)))
        deals.reveal(t, entrants)
        standing = fighters(t)
        t.add(FOUGHT, len(standing), 1)
        if len(standing) > 1:
            combat.ask_for_cards(t, standing)
        elif standing:
            victory.win(t, standing[0], [], ())
        else:
            t.tell(BattleAbandoned(battle_of(t).region))
