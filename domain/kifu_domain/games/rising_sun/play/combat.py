"""The fight: a bushido card each in secret, then weapons face up (RS-26 to RS-28, RS-30)."""

from collections.abc import Sequence
from itertools import chain

from kifu_domain import deals
from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.moves import Commit, Pass, PlayWeapon
from kifu_domain.games.rising_sun.play import victory
from kifu_domain.games.rising_sun.play.sides import current_battle, fighters, force_of, rank
from kifu_domain.games.rising_sun.state import NOBODY, Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task, listed


def ask_for_cards(t: Table, seats: Sequence[int]) -> None:
    for seat in seats:
        if t[state.BUSHIDO][seat]:
            t.ask(seat, WhichBushido())
    t.then(ShowBushido())


class WhichBushido(Question, frozen=True):
    """The secret choice of a card, asked of every fighter that holds one."""

    clause, kind, answers = "RS-26", "commit a bushido card", (Commit,)

    def text(self, t: Sight, seat: int) -> str:
        return f"Commit a bushido card for {current_battle(t).region}, in secret."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [*map(Commit, sorted({*t[state.BUSHIDO][seat]}))]

    def is_forced(self, t: Sight, seat: int) -> bool:
        return t.size(state.BUSHIDO, seat) == 1

    def why_not(self, t: Sight, seat: int, move: Commit) -> Refusal:
        return Refusal(f"You hold no bushido {move.bushido}.", self.clause)

    def answer(self, t: Table, seat: int, move: Commit) -> None:
        t.move(move.bushido, state.BUSHIDO, seat, state.SEALED_CARD, seat)


class ShowBushido(Task, frozen=True):
    """The task that reveals the committed cards, and starts the turns for weapons."""

    def run(self, t: Table) -> None:
        seats = tuple(fighters(t))
        committed = [seat for seat in seats if t[state.SEALED_CARD][seat]]
        for seat in committed:
            t.set(state.SHOWN_CARD, seat, *t.draw(state.SEALED_CARD, seat))
        t.tell(facts.BushidoShown(seats, tuple([t[state.SHOWN_CARD][seat] for seat in seats])))
        deals.reveal(t, committed)
        _offer_weapons(t, after=t[state.ENTRANTS][None][-1], passes=0)


def _offer_weapons(t: Table, after: int, passes: int) -> None:
    """Ask the next fighter or supporter that holds a weapon, until all have passed in a row."""
    entrants, sides = t[state.ENTRANTS][None], t[state.SIDES][None]
    start = entrants.index(after) + 1
    order = [seat for seat in entrants[start:] + entrants[:start] if sides[seat] != NOBODY]
    for seat in order[: len(order) - passes]:
        if t[state.WEAPONS][seat]:
            t.ask(seat, WhichWeapon(passes))
            return
        passes += 1
    forces = tuple([force_of(t, seat) for seat in fighters(t)])
    winner = max(forces, key=lambda force: rank(t, force)).seat
    victory.win(t, winner, [force.seat for force in forces if force.seat != winner], forces)


class WhichWeapon(Question, frozen=True):
    """A fighter's or supporter's turn to play a weapon."""

    clause, kind, answers = "RS-27", "play a weapon or pass", (Pass, PlayWeapon)
    passes: int  # in a row, before this seat

    def text(self, t: Sight, seat: int) -> str:
        totals = listed(f"{t.name(each)} {force_of(t, each).total}" for each in fighters(t))
        return f"Play a weapon or pass. The totals are {totals}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        held = t[state.WEAPONS][seat]
        return [Pass(), *[PlayWeapon(weapon) for weapon in state.WEAPON_KINDS if weapon in held]]

    def why_not(self, t: Sight, seat: int, move: PlayWeapon) -> Refusal | None:
        if move.weapon not in state.WEAPON_KINDS:
            return None
        return Refusal(f"You hold no {move.weapon.title()}.", self.clause)

    def answer(self, t: Table, seat: int, move: Pass | PlayWeapon) -> None:
        if isinstance(move, Pass):
            t.tell(facts.Passed(seat))
            _offer_weapons(t, seat, self.passes + 1)
            return
        fighter = t[state.SIDES][None][seat]
        t.take(state.WEAPONS, seat, move.weapon)
        t.set(state.WIELDED, fighter, (*t[state.WIELDED][fighter], move.weapon))
        t.tell(facts.WeaponPlayed(seat, move.weapon, fighter, force_of(t, fighter).total))
        _offer_weapons(t, seat, 0)


def set_cards_aside(t: Table) -> None:
    if shown := t[state.SHOWN_CARD]:
        t.place(state.BUSHIDO_ASIDE, None, *sorted(shown.values()))
        t.wipe(state.SHOWN_CARD)
    if wielded := t[state.WIELDED]:
        t.place(state.WEAPONS_ASIDE, None, *sorted(chain(*wielded.values())))
        t.wipe(state.WIELDED)
