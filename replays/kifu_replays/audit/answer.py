"""The sentences that an audit opens with."""

from collections.abc import Iterator

from kifu_domain import deals
from kifu_domain.kit import ALL_SEEING, SPECTATOR, Sight, counted, listed, quoted
from kifu_replays.audit.deal_index import DealLog
from kifu_replays.audit.evidence import breach_step
from kifu_replays.replay import Replay
from kifu_replays.tenures import Tenure, holder_at
from kifu_replays.verify import Report


def breach_sentence(
    t: Sight, tenures: list[Tenure], made: deals.DealMade, log: DealLog, number: int
) -> tuple[int, str] | None:
    """Who broke a term and at which step, by the facts or by the arbiter, if anyone did."""
    term, verdict, breach = made.terms[number - 1], log.verdict(number), log.breaches.get(number)
    if breach is None and verdict != "broken":
        return None
    debtor, creditor = (
        _who(t, seat, holder_at(tenures, seat, log.settled_at(number, t.step)))
        for seat in (term.debtor, term.creditor)
    )
    broke = (
        f"{debtor} broke its promise to {creditor} "
        f"to {deals.duty(t, term)} (deal {made.deal}, term {number})"
    )
    if breach is None:
        step = log.rulings[number][0]
        return step, f"Step {step}: the arbiter ruled that {broke}."
    step, coins = breach_step(breach.judgement), breach.coins_received
    said = f"Step {step}: {broke}" + (f", after taking {counted(coins, 'coin')}." if coins else ".")
    said += " It played a betrayal card." if breach.betrayal_card else ""
    said += " A deadline made the move." if breach.by == "clock" else ""
    said += " The breach was mutual." if breach.mutual else ""
    if verdict != "broken":
        said += f" The arbiter overruled this at step {log.rulings[number][0]}: it is {verdict}."
    return step, said


def _who(t: Sight, seat: int, holder: Tenure | None) -> str:
    return f"{t.name(seat)} ({quoted(holder.player.name)})" if holder else t.name(seat)


def proof(report: Report) -> str:
    if failure := report.failure:
        return f"This record FAILS verification at step {failure.step}. {failure.detail}"
    said = f"The record verifies: {listed(report.checked)}."
    if "rules" in report.skipped:
        said += " Its verdicts were not computed again, so they are the server's word."
    if report.agreed:
        said += f" The effects of {report.agreed_text}."
    return said


def notes(replay: Replay) -> Iterator[str]:
    """What the reader should know before relying on the audit."""
    t, viewer = replay.table, replay.viewer
    if viewer == SPECTATOR:
        yield "Only public talk and deals are shown."
    elif viewer != ALL_SEEING:
        yield f"Only the talk and deals that {t.name(viewer)} could see are shown."
    if viewer != SPECTATOR and replay.seen_steps < len(replay):
        yield (
            f"After step {replay.seen_steps - 1} only what is public is shown, "
            "so a private term that seems open may have ended."
        )
    if t.setup.fixed_seed:
        yield "The game had a fixed seed, so it does not count in standings."
    if t.setup.parent:
        yield "The game is a fork, so it does not count in standings."
