"""Speaking (D-1)."""

from kifu_domain.deals.facts import Said
from kifu_domain.deals.limits import check_recipients, check_text
from kifu_domain.kit import Action, Seats, Sight, Table


class Say(Action, frozen=True):
    """Speak to some seats, or with no `to`, to the table."""

    phases = ("joining", "sharing", "playing", "finished", "aborted")
    while_paused = True
    text: str
    to: tuple[int, ...] = ()

    def audience(self, t: Sight, seat: int) -> Seats:
        check_recipients(t, seat, self.to, "D-1")
        return tuple(sorted({seat, *self.to})) if self.to else None

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.text, "A message", "D-1")
        t.tell(Said(seat, tuple(sorted(self.to)), self.text), self.audience(t, seat))
