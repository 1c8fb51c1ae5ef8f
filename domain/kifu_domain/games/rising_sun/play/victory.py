"""After a battle: what the winner takes, and what the Tanto and Yari kill (RS-29, RS-31, RS-32)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.moves import GiveCard, Kill
from kifu_domain.games.rising_sun.play import sides, territory
from kifu_domain.games.rising_sun.state import Sight, Table, Weapon
from kifu_domain.kit import Move, Question, Refusal, Task, listed


def win(t: Table, winner: int, losers: list[int], forces: tuple[facts.Force, ...]) -> None:
    region = sides.current_battle(t).region
    t.add(state.VICTORIES, winner, 1)
    t.tell(facts.BattleWon(region, winner, forces, state.some(t[state.DEFENDER][None])))
    for loser in losers:
        if count := t[state.SAMURAI][loser].count(region):
            territory.remove_samurai(t, loser, region, count)
            t.tell(facts.SamuraiRouted(loser, region, count))
    territory.take_control(t, winner, region)
    if losers:
        t.then(*[Strike(winner, "yari", tuple(losers))] * t[state.WIELDED][winner].count("yari"))
        for loser in losers:
            t.then(*[Strike(loser, "tanto", (winner,))] * t[state.WIELDED][loser].count("tanto"))
        t.then(CollectTribute(winner, tuple(losers)))


class Strike(Task, frozen=True):
    """The task that resolves one Tanto or Yari, if its victims have a samurai left (RS-29)."""

    seat: int
    weapon: Weapon
    victims: tuple[int, ...]

    def run(self, t: Table) -> None:
        if any(t[state.SAMURAI][victim] for victim in self.victims):
            t.ask(self.seat, WhomToKill(self.weapon, self.victims))


class WhomToKill(Question, frozen=True):
    """The choice of a victim, asked of the clan that the weapon counts for."""

    clause, kind, answers = "RS-29", "kill a samurai", (Kill,)
    open_moves = True
    weapon: Weapon
    victims: tuple[int, ...]

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the samurai that your {self.weapon.title()} kills."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        samurai = t[state.SAMURAI]
        return [Kill(owner, at) for owner in self.victims for at in dict.fromkeys(samurai[owner])]

    def why_not(self, t: Sight, seat: int, move: Kill) -> Refusal:
        if move.owner in self.victims:
            return Refusal(f"{t.name(move.owner)} has no samurai there.", self.clause)
        victims = listed(map(t.name, self.victims), "or")
        return Refusal(f"Your {self.weapon.title()} kills a samurai of {victims}.", self.clause)

    def answer(self, t: Table, seat: int, move: Kill) -> None:
        territory.remove_samurai(t, move.owner, move.region, 1)
        t.tell(facts.SamuraiKilled(seat, self.weapon, move.owner, move.region))


class CollectTribute(Task, frozen=True):
    """The task that gets the winner a card from each loser, or else a coin (RS-32)."""

    winner: int
    losers: tuple[int, ...]

    def run(self, t: Table) -> None:
        for loser in self.losers:
            if t[state.BUSHIDO][loser]:
                t.ask(loser, WhichTribute(self.winner))
            else:
                state.pay_bank(t, self.winner, -1)
                t.tell(facts.TributeFromBank(loser, self.winner))


class WhichTribute(Question, frozen=True):
    """A loser's private choice of the card to give up."""

    clause, kind, answers = "RS-32", "give the winner a card", (GiveCard,)
    winner: int

    def text(self, t: Sight, seat: int) -> str:
        return f"Give {t.name(self.winner)} a bushido card. Only the two of you see it."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [*map(GiveCard, sorted({*t[state.BUSHIDO][seat]}))]

    def is_forced(self, t: Sight, seat: int) -> bool:
        return t.size(state.BUSHIDO, seat) == 1

    def why_not(self, t: Sight, seat: int, move: GiveCard) -> Refusal:
        return Refusal(f"You hold no bushido {move.bushido}.", self.clause)

    def answer(self, t: Table, seat: int, move: GiveCard) -> None:
        t.move(move.bushido, state.BUSHIDO, seat, state.BUSHIDO, self.winner)
        t.tell(facts.TributePaid(seat, self.winner))
        t.tell(facts.TributeSeen(seat, self.winner, move.bushido), (seat, self.winner))
