"""All that a seat can do unasked, as menus made from the table."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kifu_domain import deals
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.engine.seating import HandToBot, Resign
from kifu_domain.kit import PHASE, Action, Move, Sight, counted, listed
from kifu_domain.kit.common import BOTS, PAUSED
from kifu_replays.deal_history import DealHistory
from kifu_service.tui import forms
from kifu_service.tui.forms import Form

_DISPUTABLE_DEALS = 30


class Answer(NamedTuple):
    """A move, with the id of the prompt that it answers."""

    move: Move
    prompt_id: int


class Invite(NamedTuple):
    """A request for an invitation to the seat: for another device, or for a `takeover`."""

    takeover: bool


class Entry(NamedTuple):
    """A line of a menu. What it leads to is sent, typed or opened, and None goes back."""

    label: str
    leads_to: "Action | Answer | Invite | Form | Menu | LazyMenu | None"


class Menu(NamedTuple):
    """A title, some texts and the entries to choose from. With no entries, the texts say why."""

    title: str
    texts: Sequence[str]
    entries: Sequence[Entry] = ()


class LazyMenu(NamedTuple):
    """A menu that is made only when it is opened."""

    make: Callable[[], Menu]


def confirmation(title: str, texts: Sequence[str], label: str, action: Action | Answer) -> Menu:
    """A menu that asks before an action. Going back is first, so a hasty Enter does no harm."""
    return Menu(title, texts, [Entry("Go back", None), Entry(label, action)])


def no_deals(t: Sight) -> str:
    """Why the seat can make no deal now, or nothing."""
    if t.value(PHASE) != "playing":
        return "The game is over." if t.over else "Deals can be made once the game has begun."
    if t.value(PAUSED):
        return "Deals wait while the game is paused."
    return "You have resigned." if t.resigned(t.viewer) else ""


def main_menu(t: Sight, history: DealHistory, step: int) -> Menu:
    """All that the seat can do now. `step` is the one on the screen, which it can dispute."""
    seat, entries = t.viewer, [Entry("Talk", forms.talk())]
    if not no_deals(t):
        entries.append(Entry("Make an offer", forms.offer()))
        for label, menu in (("Answer an offer", offers(t)), ("Your promises", promises(t))):
            entries += [Entry(label, menu)] if menu.entries else []
        entries += [Entry("Pay coins", forms.payment())] if t.rules.stakes else []
    if t.value(PHASE) in deals.Dispute.phases:
        entries.append(Entry("Raise a dispute", disputes(t, history, step)))
    if t[BOTS][seat] and not t.over:
        entries.append(Entry("Take your seat back from the bot", HandToBot(seat)))
    elif not (t.over or t.resigned(seat)):
        bots = [Entry(f"The {name} bot", HandToBot(seat, name)) for name in CHARACTERS]
        about = "It moves and deals in your name until you take the seat back."
        entries.append(Entry("Let a bot play for you", Menu("Hand over", [about], bots)))
    if t.value(PHASE) in Resign.phases and not (t.resigned(seat) or t.value(PAUSED)):
        about = "Your seat will play its defaults from now on, and cannot win. This is final."
        entries.append(Entry("Resign", confirmation("Resign?", [about], "Resign", Resign())))
    return Menu("Menu", (), entries)


def own_offers(t: Sight) -> list[deals.DealSummary]:
    """The open offers that the seat is party to. Those that wait for it come first."""
    mine = [each for each in deals.dealings(t, t.viewer).offers if t.viewer in each.parties]
    return sorted(mine, key=lambda each: t.viewer not in each.awaiting)


def offers(t: Sight) -> Menu:
    return _one_of("Offers", "You have no open offer.", own_offers(t), partial(_offer, t))


def promises(t: Sight) -> Menu:
    mine = [each for each in deals.dealings(t, t.viewer).deals if t.viewer in each.parties]
    return _one_of("Your deals", "You have no open deal.", mine, partial(_deal, t))


def disputes(t: Sight, history: DealHistory, step: int) -> Menu:
    made = [each for each in history.at(t.step) if each.verdicts][:_DISPUTABLE_DEALS]
    entries = [Entry(f"Step {step}, which is on the screen", forms.dispute(step=step))]
    for each in made:
        label = f"Deal {each.deal}, {each.state}: {'; '.join(each.terms)}"
        entries.append(Entry(label, forms.dispute(each.deal)))
    return Menu("Raise a dispute", ["For another step, go back to it first."], entries)


def _one_of(
    title: str,
    none: str,
    found: Sequence[deals.DealSummary],
    menu_of: Callable[[deals.DealSummary], Menu],
) -> Menu:
    menus = [menu_of(each) for each in found]
    if len(menus) < 2:
        return menus[0] if menus else Menu(title, [none])
    pairs = zip(menus, found, strict=True)
    return Menu(title, (), [Entry(f"{menu.title}: {each.text}", menu) for menu, each in pairs])


def _offer(t: Sight, offer: deals.DealSummary) -> Menu:
    seat, number, stakes = t.viewer, offer.deal, t.rules.stakes
    texts = forms.term_texts(t, [each.term for each in offer.terms])
    texts.append(f"{_visibility(t, offer)} It waits for {listed(map(t.name, offer.awaiting))}.")
    entries = []
    if seat in offer.awaiting:
        entries.append(Entry("Accept", deals.Accept(number)))
        if stakes and offer.secured_by is None and t[stakes.cards][seat]:
            label = "Accept, and stake your betrayal card to make it binding"
            entries.append(Entry(label, deals.Accept(number, secure=True)))
        opening = deals.counter_text(t, seat, number)
        entries.append(Entry("Counter", forms.offer(number, texts[:-1], opening)))
    if offer.parties[0] == seat:
        entries.append(Entry("Withdraw", deals.WithdrawOffer(number)))
        return Menu(f"Your offer {number}", texts, [Entry("Let it stand", None), *entries])
    entries.append(Entry("Decline", deals.Decline(number)))
    return Menu(f"{t.name(offer.parties[0])}'s offer {number}", texts, entries)


def _deal(t: Sight, deal: deals.DealSummary) -> Menu:
    texts = [f"{each.number}. {each.text}: {_progress(each)}." for each in deal.terms]
    others = listed(t.name(seat) for seat in deal.parties if seat != t.viewer)
    entries = [Entry("Go back", None), *_term_entries(t, deal), *_betrayals(t, deal)]
    return Menu(f"Deal {deal.deal} with {others}", [*texts, _visibility(t, deal)], entries)


def _progress(term: deals.TermSummary) -> str:
    if term.verdict != "open":
        return term.verdict
    paid = f", {term.paid} paid" if term.paid else ""
    return f"due{paid}" if term.due else "not due yet"


def _visibility(t: Sight, deal: deals.DealSummary) -> str:
    secured = "" if deal.secured_by is None else f", and secured by {t.name(deal.secured_by)}"
    return f"It is {'public' if deal.public else 'private'}{secured}."


def _term_entries(t: Sight, deal: deals.DealSummary) -> Iterator[Entry]:
    for each in deal.terms:
        term, left = each.term, each.term.coins - each.paid
        if term.debtor == t.viewer and term.kind == "pay" and each.due:
            label = f"Pay {t.name(term.creditor)} {counted(left, 'coin')} for term {each.number}"
            yield Entry(label, deals.Pay(term.creditor, left, deal.deal))
        if term.creditor == t.viewer and each.verdict == "open":
            label = f"Release {t.name(term.debtor)} from term {each.number}"
            yield Entry(label, deals.Release(deal.deal, each.number))


def _betrayals(t: Sight, deal: deals.DealSummary) -> Iterator[Entry]:
    stakes = t.rules.stakes
    if not (stakes and t[stakes.cards][t.viewer]):
        return
    terms = [each.term for each in deal.terms if each.verdict == "open"]
    owed = [term.creditor for term in terms if term.debtor == t.viewer and term.kind != "words"]
    for victim in dict.fromkeys(owed):
        name, made = t.name(victim), t[deals.DEALS][deal.deal]
        honor = deals.betrayal_honor(t, made, t.viewer, victim) if made else 0
        about = (
            f"You spend a betrayal card and take {honor or 'no'} {t.rules.score_name} from {name}."
            f" What you owe under deal {deal.deal} is recorded as broken."
        )
        action = deals.Betray(deal.deal, victim)
        yield Entry(f"Betray {name}", confirmation(f"Betray {name}?", [about], "Betray", action))
