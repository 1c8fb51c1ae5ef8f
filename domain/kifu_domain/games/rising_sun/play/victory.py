"""What a battle's winner takes, and what the Tanto and Yari kill (RS-29, RS-31, RS-32)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun.facts import (
    BattleWon,
    Force,
    SamuraiKilled,
    SamuraiRouted,
    TributeFromBank,
    TributePaid,
    TributeSeen,
)
from kifu_domain.games.rising_sun.moves import GiveCard, Kill
from kifu_domain.games.rising_sun.play.sides import battle_of
from kifu_domain.games.rising_sun.play.territory import recall_samurai, take_control
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    DEFENDER,
    SAMURAI,
    VICTORIES,
    WIELDED,
    Weapon,
    pay_bank,
    some,
)
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, Task, listed


def win(t: Table, winner: int, losers: list[int], forces: tuple[Force, ...]) -> None:
    region = battle_of(t).region
    t.add(VICTORIES, winner, 1)
    t.tell(BattleWon(region, winner, forces, some(t[DEFENDER][None])))
    for loser in losers:
        if count := t[SAMURAI][loser].count(region):
            recall_samurai(t, loser, region, count)
            t.tell(SamuraiRouted(loser, region, count))
    take_control(t, winner, region)
    if losers:
        t.then(*[Strike(winner, "yari", tuple(losers))] * t[WIELDED][winner].count("yari"))
        for loser in losers:
            t.then(*[Strike(loser, "tanto", (winner,))] * t[WIELDED][loser].count("tanto"))
        t.then(CollectTribute(winner, tuple(losers)))


class Strike(Task, frozen=True):
    seat: int
    weapon: Weapon
    victims: tuple[int, ...]

    def run(self, t: Table) -> None:
        if any(t[SAMURAI][victim] for victim in self.victims):
            t.ask(self.seat, WhomToKill(self.weapon, self.victims))


class WhomToKill(Question, frozen=True):
    clause, kind, answers = "RS-29", "kill a samurai", (Kill,)
    open_moves = True
    weapon: Weapon
    victims: tuple[int, ...]

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the samurai that your {self.weapon.title()} kills."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [
            Kill(owner, region)
            for owner in self.victims
            for region in dict.fromkeys(t[SAMURAI][owner])
        ]

    def why_not(self, t: Sight, seat: int, move: Kill) -> Refusal:
        if move.owner in self.victims:
            return Refusal(f"{t.name(move.owner)} has no samurai there.", self.clause)
        victims = listed(map(t.name, self.victims), "or")
        return Refusal(f"Your {self.weapon.title()} kills a samurai of {victims}.", self.clause)

    def answer(self, t: Table, seat: int, move: Kill) -> None:
        recall_samurai(t, move.owner, move.region, 1)
        t.tell(SamuraiKilled(seat, self.weapon, move.owner, move.region))


class CollectTribute(Task, frozen=True):
    winner: int
    losers: tuple[int, ...]

    def run(self, t: Table) -> None:
        for loser in self.losers:
            if t[BUSHIDO][loser]:
                t.ask(loser, WhichTribute(self.winner))
            else:
                pay_bank(t, self.winner, -1)
                t.tell(TributeFromBank(loser, self.winner))


class WhichTribute(Question, frozen=True):
    clause, kind, answers = "RS-32", "give the winner a card", (GiveCard,)
    winner: int

    def text(self, t: Sight, seat: int) -> str:
        return f"Give {t.name(self.winner)} a bushido card. Only the two of you see it."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [*map(GiveCard, sorted({*t[BUSHIDO][seat]}))]

    def why_not(self, t: Sight, seat: int, move: GiveCard) -> Refusal:
        return Refusal(f"You hold no bushido {move.bushido}.", self.clause)

    def answer(self, t: Table, seat: int, move: GiveCard) -> None:
        t.move(move.bushido, BUSHIDO, seat, BUSHIDO, self.winner)
        t.tell(TributePaid(seat, self.winner))
        t.tell(TributeSeen(seat, self.winner, move.bushido), (seat, self.winner))
