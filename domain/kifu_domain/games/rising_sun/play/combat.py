"""The fight: a bushido card each in secret, then weapons face up (RS-26 to RS-28, RS-30)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.rising_sun.facts import BushidoShown, Passed, WeaponPlayed
from kifu_domain.games.rising_sun.moves import Commit, Pass, PlayWeapon
from kifu_domain.games.rising_sun.play import victory
from kifu_domain.games.rising_sun.play.sides import battle_of, fighters, force_of, rank
from kifu_domain.games.rising_sun.state import (
    BUSHIDO,
    BUSHIDO_ASIDE,
    ENTRANTS,
    NOBODY,
    SEALED_CARD,
    SHOWN_CARD,
    SIDES,
    WEAPON_KINDS,
    WEAPONS,
    WEAPONS_ASIDE,
    WIELDED,
)
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, Task, listed


def ask_for_cards(t: Table, seats: Sequence[int]) -> None:
    for seat in seats:
        if t[BUSHIDO][seat]:
            t.ask(seat, WhichBushido())
    t.then(ShowBushido())


class WhichBushido(Question, frozen=True):
    clause, kind, answers = "RS-26", "commit a bushido card", (Commit,)

    def text(self, t: Sight, seat: int) -> str:
        return f"Commit a bushido card for {battle_of(t).region}, in secret."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [*map(Commit, sorted({*t[BUSHIDO][seat]}))]

    def why_not(self, t: Sight, seat: int, move: Commit) -> Refusal:
        return Refusal(f"You hold no bushido {move.bushido}.", self.clause)

    def answer(self, t: Table, seat: int, move: Commit) -> None:
        t.move(move.bushido, BUSHIDO, seat, SEALED_CARD, seat)


class ShowBushido(Task, frozen=True):
    def run(self, t: Table) -> None:
        seats = tuple(fighters(t))
        committed = [seat for seat in seats if t[SEALED_CARD][seat]]
        for seat in committed:
            t.set(SHOWN_CARD, seat, *t.draw(SEALED_CARD, seat))
        t.tell(BushidoShown(seats, tuple([t[SHOWN_CARD][seat] for seat in seats])))
        deals.reveal(t, committed)
        _offer_weapons(t, after=t[ENTRANTS][None][-1], passes=0)


def _offer_weapons(t: Table, after: int, passes: int) -> None:
    """Ask the next fighter or supporter that holds a weapon, until all have passed in a row."""
    entrants, sides = t[ENTRANTS][None], t[SIDES][None]
    start = entrants.index(after) + 1
    order = [seat for seat in entrants[start:] + entrants[:start] if sides[seat] != NOBODY]
    for seat in order[: len(order) - passes]:
        if t[WEAPONS][seat]:
            t.ask(seat, WhichWeapon(passes))
            return
        passes += 1
    forces = tuple([force_of(t, seat) for seat in fighters(t)])
    winner = max(forces, key=lambda force: rank(t, force)).seat
    victory.win(t, winner, [force.seat for force in forces if force.seat != winner], forces)


class WhichWeapon(Question, frozen=True):
    clause, kind, answers = "RS-27", "play a weapon or pass", (Pass, PlayWeapon)
    passes: int  # in a row, before this seat

    def text(self, t: Sight, seat: int) -> str:
        totals = listed(f"{t.name(each)} {force_of(t, each).total}" for each in fighters(t))
        return f"Play a weapon or pass. The totals are {totals}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        held = t[WEAPONS][seat]
        return [Pass(), *[PlayWeapon(weapon) for weapon in WEAPON_KINDS if weapon in held]]

    def why_not(self, t: Sight, seat: int, move: PlayWeapon) -> Refusal | None:
        if move.weapon not in WEAPON_KINDS:
            return None
        return Refusal(f"You hold no {move.weapon.title()}.", self.clause)

    def answer(self, t: Table, seat: int, move: Pass | PlayWeapon) -> None:
        if isinstance(move, Pass):
            t.tell(Passed(seat))
            _offer_weapons(t, seat, self.passes + 1)
            return
        fighter = t[SIDES][None][seat]
        t.take(WEAPONS, seat, move.weapon)
        t.set(WIELDED, fighter, (*t[WIELDED][fighter], move.weapon))
        t.tell(WeaponPlayed(seat, move.weapon, fighter, force_of(t, fighter).total))
        _offer_weapons(t, seat, 0)


def set_cards_aside(t: Table) -> None:
    if shown := t[SHOWN_CARD]:
        t.place(BUSHIDO_ASIDE, None, *sorted(shown.values()))
        t.wipe(SHOWN_CARD)
    if wielded := t[WIELDED]:
        t.place(WEAPONS_ASIDE, None, *sorted(each for held in wielded.values() for each in held))
        t.wipe(WIELDED)
