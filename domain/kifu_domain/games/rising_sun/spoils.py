"""What a battle's winner takes, and what the Tanto and Yari kill (RS-29, RS-31, RS-32)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun.moves import GiveCard, Kill
from kifu_domain.games.rising_sun.sides import Force, battle_of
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
from kifu_domain.games.rising_sun.territory import recall_samurai, take_control
from kifu_domain.kit import Fact, Move, Question, Refusal, Sight, Table, Task, Weight, listed


class BattleWon(Fact, frozen=True):
    """A lone fighter wins too, with no forces to compare."""

    weight, mark = Weight.HEADLINE, "outcome"
    region: str
    winner: int
    forces: tuple[Force, ...] = ()
    defender: int | None = None

    def story(self, t: Sight) -> str:
        wins = f"{t.name(self.winner)} wins the battle for {self.region}"
        if not self.forces:
            return f"{wins} unopposed."
        best = next(force for force in self.forces if force.seat == self.winner)
        beaten = [force for force in self.forces if force is not best]
        totals = listed(f"{t.name(force.seat)}'s {force.total}" for force in beaten)
        return f"{wins}{self._tie_break(best, beaten)}, with {best.total} against {totals}."

    def _tie_break(self, best: Force, beaten: list[Force]) -> str:
        tied = [force for force in beaten if force.total == best.total]
        if not tied:
            return ""
        if all(force.bushido < best.bushido for force in tied):
            return " on the higher card"
        return " as its defender" if self.winner == self.defender else " by entering earlier"


class SamuraiRouted(Fact, frozen=True):
    seat: int
    region: str
    count: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} loses {self.count} samurai in {self.region}."


class SamuraiKilled(Fact, frozen=True):
    seat: int
    weapon: Weapon
    owner: int
    region: str

    def story(self, t: Sight) -> str:
        victim = f"a samurai of {t.name(self.owner)} in {self.region}"
        return f"{t.name(self.seat)}'s {self.weapon.title()} kills {victim}."


class TributePaid(Fact, frozen=True):
    weight = Weight.DETAIL
    seat: int
    winner: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} gives {t.name(self.winner)} a bushido card."


class TributeSeen(Fact, frozen=True):
    """Told to the two clans alone."""

    weight = Weight.DETAIL
    seat: int
    winner: int
    bushido: int

    def story(self, t: Sight) -> str:
        return f"The card that {t.name(self.seat)} gives {t.name(self.winner)} is a {self.bushido}."


class TributeFromBank(Fact, frozen=True):
    seat: int
    winner: int

    def story(self, t: Sight) -> str:
        loser, winner = t.name(self.seat), t.name(self.winner)
        return f"{loser} has no card to give, so {winner} takes 1 coin from the bank."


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
