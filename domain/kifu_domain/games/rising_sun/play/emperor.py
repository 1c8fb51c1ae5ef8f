"""Emperor: enacting a law, and the honor that laws pay (RS-14 to RS-16)."""

from collections.abc import Sequence

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.content.effects import HonorSource
from kifu_domain.games.rising_sun.moves import Enact
from kifu_domain.games.rising_sun.play.territory import regions_with
from kifu_domain.games.rising_sun.state import Sight, Table, active_laws
from kifu_domain.kit import Move, Question, Refusal, no_such


class WhichLaw(Question, frozen=True):
    """The Emperor mandate's question, which cannot be declined."""

    clause, kind, answers = "RS-14", "enact a law", (Enact,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return "Enact a law. It binds every clan until the round ends."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        in_force = t[state.LAWS][None]
        return [Enact(law) for law in t.content.laws if law not in in_force]

    def why_not(self, t: Sight, seat: int, move: Enact) -> Refusal:
        if move.law in t[state.LAWS][None]:
            return Refusal(f"{move.law} is already in force.", "RS-16")
        return Refusal(no_such("law", move.law, t.content.laws), "RS-16")

    def answer(self, t: Table, seat: int, move: Enact) -> None:
        t.place(state.LAWS, None, move.law)
        t.tell(facts.LawEnacted(seat, move.law, t.content.laws[move.law].text()))


def honor_count(t: Sight, seat: int, source: HonorSource) -> int:
    if source == "battle_won":
        return t[state.VICTORIES][seat]
    return regions_with(t, seat, "ship" if source == "region_with_ship" else "samurai")


def pay_honor(t: Table) -> None:
    if not (honors := active_laws(t).honors):
        return
    for seat in state.turn_order(t):
        if honor := sum(each.amount * honor_count(t, seat, each.per) for each in honors):
            t.add(state.HONOR, seat, honor)
            t.tell(facts.LawHonored(seat, honor))
