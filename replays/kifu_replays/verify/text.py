"""A verification report as text."""

from collections import Counter
from collections.abc import Iterator
from textwrap import wrap

from kifu import proofs
from kifu_domain.kit import counted, listed, plain, quoted
from kifu_replays.record.chain import utc
from kifu_replays.verify.report import Report, Signer
from kifu_replays.verify.trust import title_of


def headline(report: Report, name: str) -> str:
    """Whether the record verifies, on one line."""
    if failure := report.failure:
        where = f"step {failure.step}"
        if failure.step == report.steps and failure.check in ("seal", "keys"):
            where = f"its seal ({where})"
        return f"{plain(name)}: FAILED at {where}. {failure.detail}"
    lacking = [check for check in report.skipped if check in ("seed", "rules")]
    skipped = f"; skipped the {' and the '.join(lacking)}" if lacking else ""
    agreed = f"; the effects of {report.agreed_text}" if report.agreed else ""
    return f"{plain(name)}: OK, {counted(report.steps, 'step')}{skipped}{agreed}."


def details(report: Report) -> Iterator[str]:
    """The lines that give each check's result, and whose keys signed."""
    if report.game:
        sealed = f", sealed {utc(report.sealed_ms)}" if report.sealed_ms else ""
        yield f"Game {plain(report.game_id)} of {quoted(report.game[:40])}{sealed}"
    yield ""
    for finding in report.findings:
        outcome = "FAILED" if finding.outcome == "failed" else finding.outcome
        yield f"  {outcome:8} {finding.check:11} {finding.detail}"
    if report.ok and "rules" in report.skipped:
        yield ""
        yield from _extent(report)
    if report.signers:
        yield ""
    for signer in report.signers:
        yield from _signer(signer)


def _extent(report: Report) -> Iterator[str]:
    """What was proved of a record that could not be played again whole, and what was not."""
    steps = Counter(proof.extent for proof in report.proofs)
    meanings = {
        "played": "played again: all that the record shows follows from the commands",
        "partly": "played again up to a secret; what follows from that is the server's word",
        "hidden": "with a redacted command: only the server's word",
        "unplayed": "not played again: only the server's word",
    }
    for extent, meaning in meanings.items():
        if count := steps[extent]:  # type: ignore[index]
            yield f"  {counted(count, 'step'):>12}  {meaning}"
    if kinds := [f"{kind} {count}" for kind, count in sorted(report.unproved_kinds.items())]:
        sentence = (
            f"Facts that are only the server's word: {listed(kinds)}. --json has their steps."
        )
        yield from wrap(sentence, 100, initial_indent="  ", subsequent_indent="  ")


def _signer(signer: Signer) -> Iterator[str]:
    who = f"  {title_of(signer.role).removeprefix('the '):8}"
    name = f", {quoted(signer.name[:40])}" if signer.role != "server" else ""
    if not signer.key:
        yield f"{who} no key, so only the server vouches for it{name}"
        return
    yield f"{who} {signer.key.hex()[:64]}{name}"
    if proofs.is_weak_key(signer.key):
        yield f"{'':10} a weak key, for which anyone can sign, so only the server vouches for it"
        return
    said = "a key that you trust" if signer.trusted else "not checked against a key that you trust"
    if signer.role != "server":
        said += f"; signed {counted(signer.signed, 'step')}"
        if signer.vouches_through is not None:
            said += f", and the history up to step {signer.vouches_through}"
    yield f"{'':10} {said}"
