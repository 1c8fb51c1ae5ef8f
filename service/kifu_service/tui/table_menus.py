"""The menu's entries that change the table: leaving, voting, inviting, telling the arbiter."""

from collections.abc import Iterator

from kifu_domain.deals.limits import check_text
from kifu_domain.engine import holders, revisions, voting
from kifu_domain.engine.before_play import BEFORE_PLAY, ChangeBring, Leave
from kifu_domain.engine.hearing import TellArbiter
from kifu_domain.engine.voting import POLLS, Motion, Vote
from kifu_domain.kit import PHASE, Sight, listed
from kifu_domain.kit.common import ARBITER, SHARES
from kifu_service.tui.forms import Form, ParsedInput
from kifu_service.tui.menus import Entry, Invite, Menu, confirmation

_PROPOSALS: dict[Motion, str] = {
    "draw": "Propose a draw",
    "pause": "Propose a pause",
    "resume": "Propose to resume",
}


def with_table_entries(menu: Menu, t: Sight) -> Menu:
    """The main menu, with what waits for the seat's answer first and the rest under one entry."""
    answers = [Entry(f"Answer: {sentence}", answer) for sentence, answer in awaited_votes(t)]
    entries = [*_before_play(t), *_proposals(t), *_invitations(t)]
    if t.value(ARBITER) and t.follows(revisions.MORE_ARBITER_POWERS):
        entries.append(Entry("Tell the arbiter in private", _to_arbiter()))
    more = [Entry("The table", Menu("The table", (), entries))] if entries else []
    return menu._replace(entries=[*answers, *menu.entries, *more])


def awaited_votes(t: Sight) -> Iterator[tuple[str, Menu]]:
    """Each motion that waits for the seat, as a sentence and the menu that answers it."""
    for motion, poll in t[POLLS].items():
        if poll and not poll.carried and t.viewer in voting.awaited(t, motion):
            verb = "propose" if len(poll.agreed) > 1 else "proposes"
            who, what = listed(map(t.name, poll.agreed)), voting.describe(motion, poll.nominee)
            sentence = f"{who} {verb} {what}."
            entries = [
                Entry("Go back", None),
                Entry("Agree", Vote(motion, nominee=poll.nominee)),
                Entry("Decline", Vote(motion, decline=True)),
            ]
            yield sentence, Menu("Do you agree?", [sentence], entries)


def _before_play(t: Sight) -> Iterator[Entry]:
    if t.value(PHASE) not in BEFORE_PLAY or t[SHARES] or not t.follows(revisions.OPEN_SEATING):
        return
    ready = {} if t.setup.parent else t.rules.ready_made(t.content)
    if choices := [Entry(name, ChangeBring(bring)) for name, bring in ready.items()]:
        yield Entry("Bring something else", Menu("Bring", (), choices))
    about = "Your seat is freed. Its next player can read what you brought and were told."
    yield Entry("Leave the table", confirmation("Leave?", [about], "Leave", Leave()))


def _proposals(t: Sight) -> Iterator[Entry]:
    for motion, label in _PROPOSALS.items():
        if not t.follows(revisions.VOTING) or voting.why_not(t, t.viewer, motion):
            continue
        poll = t[POLLS][motion]
        if poll is None:
            about = "It takes the agreement of every player who can still win."
            yield Entry(label, confirmation(f"{label}?", [about], "Propose it", Vote(motion)))
        elif t.viewer in poll.agreed:
            yield Entry(f"Take back your vote for {voting.describe(motion)}", Vote(motion, True))


def _invitations(t: Sight) -> Iterator[Entry]:
    if not (t.follows(revisions.SEAT_INVITATIONS) and holders.keys_of(t, t.viewer)):
        return
    yield Entry("Link another device", Invite(takeover=False))
    if t.value(PHASE) == "playing" and not t.resigned(t.viewer):
        about = "Whoever uses the invitation gets your seat and its secrets, and you lose them."
        entries = [Entry("Go back", None), Entry("Make the invitation", Invite(takeover=True))]
        yield Entry("Invite a substitute", Menu("Invite a substitute?", [about], entries))


def _to_arbiter() -> Form:
    def read(t: Sight, text: str) -> ParsedInput:
        check_text(text, "A message", "D-29")
        meaning = "Only the arbiter will see this, until the record is disclosed."
        return ParsedInput(TellArbiter(text.strip()), [meaning])

    return Form("Tell the arbiter", "Your words", read)
