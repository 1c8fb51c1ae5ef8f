"""The audit's section on the table itself: who played which steps, and what was decided."""

from collections.abc import Iterator

from kifu.v1.audit_pb2 import Audit
from kifu_domain.engine import (
    arbiter,
    before_play,
    clocks,
    hearing,
    orders,
    sanctions,
    seating,
    takeover,
    voting,
)
from kifu_domain.kit import RESULT, By, Fact, Sight, counted, plain, quoted
from kifu_replays.audit.outcomes import PlayerOutcome, outcomes_of
from kifu_replays.audit.timeline import Timeline
from kifu_replays.replay import Replay
from kifu_replays.tenures import Tenure

_KINDS: dict[type[Fact], str] = {
    **dict.fromkeys((before_play.SeatVacated, before_play.BringChanged), "seating"),
    **dict.fromkeys((before_play.TableCancelled, seating.ShareWithheld), "seating"),
    **dict.fromkeys((seating.Resigned, seating.HandedToBot, seating.TokenReplaced), "seating"),
    **dict.fromkeys((takeover.SeatInvited, takeover.KeyAdded, takeover.SeatTakenOver), "seating"),
    **dict.fromkeys((seating.Joined, arbiter.ArbiterJoined), "seating"),
    **dict.fromkeys((voting.Voted, voting.MotionCarried), "vote"),
    **dict.fromkeys((voting.Paused, arbiter.Aborted, arbiter.Unsealed), "ruling"),
    **dict.fromkeys((hearing.Announced, hearing.SeatAsked, hearing.ArbiterTold), "talk"),
    **dict.fromkeys((sanctions.Ejected, sanctions.Penalised), "sanction"),
    **dict.fromkeys((orders.OrderGiven, orders.OrderFollowed, orders.OrdersEnded), "order"),
    clocks.GraceGiven: "grace",
}


def events(replay: Replay, timeline: Timeline) -> Iterator[Audit.Entry]:
    """Every such event, but for each seat's first join, which its tenure shows."""
    seated: set[int] = set()
    for step in replay.steps:
        for fact in step.facts:
            if isinstance(fact, seating.Joined) and fact.seat not in seated:
                seated.add(fact.seat)
            elif kind := _KINDS.get(type(fact)):
                yield timeline.entry(step.number, kind, fact.story(replay.table))


def agreements(replay: Replay, timeline: Timeline) -> Iterator[Audit.Entry]:
    """Each step of what the players settled, or tried to settle, by agreement."""
    for step in replay.steps:
        for fact in step.facts:
            if isinstance(fact, Fact) and fact.agreement:
                yield timeline.entry(step.number, "agreement", fact.story(replay.table))


def tenure_message(tenure: Tenure) -> Audit.Tenure:
    return Audit.Tenure(
        seat=tenure.seat,
        player=tenure.player.name,
        keys=[key.hex() for key in tenure.keys],
        first_step=tenure.first_step,
        last_step=tenure.last_step,
        own_moves=tenure.own_moves,
        bot_moves=tenure.moves[By.BOT],
        clock_moves=tenure.moves[By.CLOCK],
        ordered_moves=tenure.moves[By.ORDER],
        forced_moves=tenure.moves[By.FORCED],
        resigned_moves=tenure.moves[By.RESIGNED],
    )


def players_at(audit: Audit, step: int) -> list[str]:
    """By seat, who held it at a step."""
    held = {each.seat: each.player for each in audit.tenures if each.first_step <= step}
    return [held.get(party.seat, party.player) for party in audit.parties]


def tenure_text(tenure: Audit.Tenure) -> str:
    keys = f", with {len(tenure.keys)} keys" if len(tenure.keys) > 1 else ""
    others = {
        "by a bot": tenure.bot_moves,
        "by the clock": tenure.clock_moves,
        "after resigning": tenure.resigned_moves,
    }
    moves = [f"{counted(tenure.own_moves, 'move')} of its own"]
    unasked = {"by its orders": tenure.ordered_moves, "forced": tenure.forced_moves}
    if shares := [f"{count} {how}" for how, count in unasked.items() if count]:
        moves[0] += f" ({', '.join(shares)})"
    moves += [f"{count} {how}" for how, count in others.items() if count]
    steps = f"steps {tenure.first_step} to {tenure.last_step}"
    return f"{quoted(tenure.player)}{keys}, {steps}: {', '.join(moves)}."


def credit_sentences(replay: Replay) -> Iterator[str]:
    """Who is credited with each seat that changed hands, and which wins go to nobody (D-30)."""
    t, outcomes = replay.table, outcomes_of(replay)
    for outcome in outcomes:
        if outcome.credited:
            if sum(other.seat == outcome.seat for other in outcomes) > 1:
                made = f"who made {outcome.moves} of its {counted(outcome.seat_moves, 'move')}"
                whose = f"{t.name(outcome.seat)}'s result is credited to {quoted(outcome.name)}"
                yield plain(f"{whose}, {made}.")
            if why := _why_no_win(t, outcome):
                yield plain(f"{t.name(outcome.seat)}'s win counts for nobody: {why}.")


def _why_no_win(t: Sight, outcome: PlayerOutcome) -> str:
    result = t.value(RESULT)
    if not result or outcome.seat not in result.winners or outcome.won or outcome.place is None:
        return ""
    if outcome.ejected or outcome.forfeited:
        return f"{quoted(outcome.name)} {'was ejected' if outcome.ejected else 'forfeited it'}"
    return "a bot or the clock made most of its moves"
