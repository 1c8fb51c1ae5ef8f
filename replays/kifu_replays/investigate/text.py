"""An investigation for people to read."""

from collections.abc import Iterator

from kifu.v1.investigation_pb2 import Investigation
from kifu_domain.kit import counted, listed, plain, quoted

_UNFLAGGED = 3


def lines_of(found: Investigation) -> Iterator[str]:
    flagged = [pair for pair in found.pairs if pair.flagged]
    partly = ", of which not all could be looked at" if found.skipped else ""
    flags = counted(len(flagged), "pair") if flagged else "no pair"
    yield f"{counted(found.games, 'game')}{partly}: {flags} flagged."
    yield from found.skipped
    yield "A flag is a lead, and not proof: friends and shared styles of play can look the same."
    for pair in flagged:
        yield ""
        yield f"FLAGGED  {_summary(pair)}"
        yield from (
            f"  {each.game_id} step {each.step}: {plain(each.text)}" for each in pair.evidence
        )
    if others := found.pairs[len(flagged) :][:_UNFLAGGED]:
        yield ""
        yield f"The closest to a flag, which needs z {found.threshold:.1f}:"
        yield from (f"  {_summary(pair)}" for pair in others)
    if found.matches:
        yield ""
        yield f"Talk and terms that fit: {len(found.matches):,} of {found.match_count:,}."
    for match in found.matches:
        first, *rest = [*map(quoted, match.players)] or ["The arbiter"]
        sides = f"{first} to {listed(rest)}" if rest else first
        verdict = f" {match.verdict.upper()}" if match.verdict else ""
        yield f"  {match.game_id} step {match.step}, {sides}: {match.text}{verdict}"


def _summary(pair: Investigation.Pair) -> str:
    player, rival = map(quoted, pair.players)
    did = {"moves": "favoured", "gifts": "gave coins to", "resignations": "resigned in favour of"}
    text = (
        f"{player} {did[pair.kind]} {rival} in {pair.taken:g} of {counted(pair.chances, 'chance')}"
        f" over {counted(pair.games, 'game')}, where {pair.expected:g} would be usual"
        f" (z {pair.z:.1f})."
    )
    return f"{text} {pair.under_deals} more were under deals." if pair.under_deals else text
