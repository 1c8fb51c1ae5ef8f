"""What verifying a record found."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kifu.checks.signatures import Backing
from kifu_domain.kit import Fact, counted

# In the order that they are made.
Check = Literal["chain", "seal", "signatures", "seed", "rules", "keys", "receipts"]


class VerifyError(Exception):
    """A fault in a record, and the step that it is in. The seal counts as one after the last."""

    def __init__(self, step: int, message: str) -> None:
        super().__init__(step, message)
        self.step, self.message = step, message


class StepError(VerifyError):
    """A `VerifyError` whose message starts with its step."""

    def __init__(self, step: int, predicate: str) -> None:
        super().__init__(step, f"Step {step} {predicate}.")


class CheckSkipped(Exception):
    """A check cannot be made, for the reason in the message."""


class Finding(NamedTuple):
    """The result of one check. Only a check that failed has a `step`."""

    check: Check
    outcome: Literal["checked", "skipped", "failed"]
    detail: str
    step: int | None = None


class StepProof(NamedTuple):
    """How much of a step was played again, and its facts that are only the server's word.

    It is "played" if all that the record shows of it was, "partly" if the rules stopped at a
    secret, "hidden" if its command is redacted, and "unplayed" if these rules cannot be played.
    """

    extent: Literal["played", "partly", "hidden", "unplayed"]
    unproved: tuple[Fact, ...] = ()


PLAYED, UNPLAYED = StepProof("played"), StepProof("unplayed")


class Signer(NamedTuple):
    """The server, a seat or the arbiter, with its key in a record. A guest has no key."""

    role: str  # "server", "arbiter" or a seat's number
    name: str
    key: bytes
    trusted: bool = False
    signed: int = 0  # how many steps
    vouches_through: int | None = None  # the last step of the history that it signed


@dataclass
class Report:
    """The findings of every check of a record, in the order that they were made."""

    game_id: str
    steps: int
    game: str = ""
    sealed_ms: int = 0
    findings: list[Finding] = field(default_factory=list)
    signers: list[Signer] = field(default_factory=list)
    backings: list[Backing] = field(default_factory=list)  # by step, up to the first fault
    proofs: list[StepProof] = field(default_factory=list)  # likewise
    # Why the game's rules could not be played at all in some step, if so.
    unplayable: str = ""
    # The steps in which something took hold because the players agreed, with no rule to check it.
    agreed: list[int] = field(default_factory=list)

    @property
    def agreed_text(self) -> str:
        return f"{counted(len(self.agreed), 'step')} were agreed by the players, not checked"

    def proves(self, step: int, fact: Fact) -> bool:
        """Whether a fact of a step follows from the commands, and is not just the server's word."""
        proof = self.proofs[step] if step < len(self.proofs) else UNPLAYED
        return proof.extent != "unplayed" and fact not in proof.unproved

    @property
    def unproved_kinds(self) -> Counter[str]:
        """How many facts of each kind are only the server's word, in steps that were compared."""
        return Counter(type(fact).__name__ for proof in self.proofs for fact in proof.unproved)

    @property
    def failure(self) -> Finding | None:
        """The failed check that names the earliest step."""
        failed = [finding for finding in self.findings if finding.outcome == "failed"]
        return min(failed, key=lambda finding: finding.step or 0, default=None)

    @property
    def ok(self) -> bool:
        return self.failure is None

    @property
    def first_bad_step(self) -> int | None:
        return self.failure.step if self.failure else None

    @property
    def checked(self) -> list[Check]:
        return [finding.check for finding in self.findings if finding.outcome == "checked"]

    @property
    def skipped(self) -> list[Check]:
        return [finding.check for finding in self.findings if finding.outcome == "skipped"]

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "first_bad_step": self.first_bad_step,
            "problem": self.failure.detail if self.failure else None,
            "checked": self.checked,
            "skipped": self.skipped,
            "agreed_not_checked": self.agreed,
            "game_id": self.game_id,
            "game": self.game,
            "steps": self.steps,
            "sealed_ms": self.sealed_ms,
            "findings": [finding._asdict() for finding in self.findings],
            "signers": [signer._asdict() | {"key": signer.key.hex()} for signer in self.signers],
            "servers_word": [
                {"step": step, "extent": extent, "facts": [type(f).__name__ for f in unproved]}
                for step, (extent, unproved) in enumerate(self.proofs)
                if extent != "played"
            ],
        }
