"""Emperor: enacting a law, and the honor that laws pay (RS-14 to RS-16)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun.content.index import realm, statutes
from kifu_domain.games.rising_sun.content.schema import Merit
from kifu_domain.games.rising_sun.facts import LawEnacted, LawHonored
from kifu_domain.games.rising_sun.moves import Enact
from kifu_domain.games.rising_sun.play.territory import held_with
from kifu_domain.games.rising_sun.state import HONOR, LAWS, VICTORIES, turn_order
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, no_such


class WhichLaw(Question, frozen=True):
    clause, kind, answers = "RS-14", "enact a law", (Enact,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return "Enact a law. It binds every clan until the round ends."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        in_force = t[LAWS][None]
        return [Enact(law) for law in realm(t).laws if law not in in_force]

    def why_not(self, t: Sight, seat: int, move: Enact) -> Refusal:
        if move.law in t[LAWS][None]:
            return Refusal(f"{move.law} is already in force.", "RS-16")
        return Refusal(no_such("law", move.law, realm(t).laws), "RS-16")

    def answer(self, t: Table, seat: int, move: Enact) -> None:
        t.place(LAWS, None, move.law)
        t.tell(LawEnacted(seat, move.law, realm(t).laws[move.law].text()))


def merits(t: Sight, seat: int, merit: Merit) -> int:
    if merit == "battle_won":
        return t[VICTORIES][seat]
    return held_with(t, seat, "ship" if merit == "region_with_ship" else "samurai")


def pay_honor(t: Table) -> None:
    if not (honors := statutes(t).honors):
        return
    for seat in turn_order(t):
        if honor := sum(each.amount * merits(t, seat, each.per) for each in honors):
            t.add(HONOR, seat, honor)
            t.tell(LawHonored(seat, honor))
