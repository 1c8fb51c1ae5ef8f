"""Every check of a record, in turn (D-23)."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn, get_args

from google.protobuf.message import DecodeError

from kifu import proofs
from kifu.checks.facts import FactCheck
from kifu.checks.signatures import SignatureCheck
from kifu.v1.record_pb2 import Receipt, Setup, Statement
from kifu_catalog import games
from kifu_domain.kit import ALL_SEEING, Refusal, counted, listed, quoted
from kifu_domain.kit.flow import NO_SEAT
from kifu_replays.codec.steps import setup_message
from kifu_replays.record import Record
from kifu_replays.record.file import decode_prefix
from kifu_replays.verify.agreements import agreed_steps
from kifu_replays.verify.links import ChainedStep, check_seal, open_seal, walk_chain
from kifu_replays.verify.receipts import check_receipts
from kifu_replays.verify.report import (
    UNPLAYED,
    Check,
    CheckSkipped,
    Finding,
    Report,
    Signer,
    VerifyError,
)
from kifu_replays.verify.rules import RulesCheck
from kifu_replays.verify.seed import check_seed
from kifu_replays.verify.signatures import check_each, summary
from kifu_replays.verify.trust import TrustedKeys, check_keys
from kifu_replays.verify.versions import first_playable, versions_of


def verify(
    record: Record | bytes,
    *,
    keys: Sequence[TrustedKeys] = (),
    receipts: Sequence[Receipt] = (),
    name: str = "That",
) -> Report:
    """Check a record, or a file's bytes. Only bytes that are no record raise a `RecordError`.

    After a fault, the other checks still cover the steps before it, so the first bad one is named.
    """
    record, framed = decode_prefix(record, name) if isinstance(record, bytes) else (record, True)
    own = [receipt for receipt in receipts if receipt.game_id == record.game_id]
    return _Verification(record, framed, keys, own).run()


class _Verification:
    """The checks of one record, each of which builds on what those before it found."""

    def __init__(
        self, record: Record, framed: bool, keys: Sequence[TrustedKeys], receipts: list[Receipt]
    ) -> None:
        self.record, self.framed, self.keys, self.receipts = record, framed, keys, receipts
        self.report = Report(record.game_id, len(record.steps))
        self.steps: list[ChainedStep] = []  # those that the chain holds
        self.setup: Setup | None = None
        self.statement: Statement | None = None
        self.joins = {"server": len(record.steps)}
        self.secret = b""

    def run(self) -> Report:
        of_record = self._chain, self._seal, self._signatures, self._seed, self._rules
        against_user = self._keys, self._receipts
        for name, check in zip(get_args(Check), of_record + against_user, strict=True):
            try:
                detail = check()
                if (good := len(self.steps)) < len(self.record.steps) or not self.framed:
                    raise CheckSkipped(f"Nothing is wrong before step {good}; no more is known.")
                finding = Finding(name, "checked", detail)
            except VerifyError as error:
                finding = Finding(name, "failed", error.message, error.step)
            except CheckSkipped as reason:
                finding = Finding(name, "skipped", str(reason))
            self.report.findings.append(finding)
        if (bad := self.report.first_bad_step) is not None:
            del self.report.backings[bad:], self.report.proofs[bad:]
        return self.report

    def _chain(self) -> str:
        for step in walk_chain(self.record):
            if not self.steps:
                self._read_setup(step)
            self.steps.append(step)
        steps = counted(len(self.steps), "step")
        if not self.framed or not self.steps:
            raise VerifyError(len(self.steps), f"The file is damaged or cut short after {steps}.")
        return f"Each of {steps} follows from those before it."

    def _read_setup(self, first: ChainedStep) -> None:
        with suppress(DecodeError, ValueError):
            setup = setup_message(first.link.bodies[0])
            if setup.seats + 2 == len(first.link.bodies):
                self.setup, self.report.game = setup, setup.game
                return
        raise VerifyError(0, "Step 0 does not set a game up.")

    def _require_setup(self) -> Setup:
        if self.setup is None:
            raise CheckSkipped("Step 0 cannot be read.")
        return self.setup

    def _seal(self) -> str:
        if not self.framed:
            raise CheckSkipped("The file is damaged before its end.")
        statement = open_seal(self.record)
        self.report.sealed_ms = statement.time_ms
        self._add_signer(Signer("server", "", statement.key, vouches_through=statement.steps - 1))
        self._require_setup()
        said = check_seal(self.record, self.steps, statement)
        self.statement = statement
        return said

    def _signatures(self) -> str:
        heads = [step.link.head for step in self.steps]
        signatures = SignatureCheck(self.record.game_id, self._require_setup(), heads)
        try:
            for backing in check_each(self.steps, signatures.add):
                self.report.backings.append(backing)
        finally:
            members = [*signatures.changes.replaced, *signatures.actors.items()]
            for seat, member in sorted(members, key=lambda each: each[0]):
                role = "arbiter" if seat == NO_SEAT else str(seat)
                self.joins[role] = member.joined
                for key in member.keys:
                    signed, through = member.signed[key], member.vouches_through.get(key)
                    self._add_signer(Signer(role, member.player.name, key, False, signed, through))
        return summary(self.report.backings)

    def _add_signer(self, signer: Signer) -> None:
        trusted = any(party.fits(signer) for party in self.keys)
        self.report.signers.append(signer._replace(trusted=trusted))

    def _seed(self) -> str:
        setup = self._require_setup()
        if self.statement is None:
            raise CheckSkipped("The seed's secret would be in the seal, which does not hold.")
        if not self.statement.secret:
            raise CheckSkipped("The seed's secret is not in this export.")
        said = check_seed(setup, self.statement.secret, self.steps)
        self.secret = self.statement.secret
        return said

    def _rules(self) -> str:
        setup, report = self._require_setup(), self.report
        versions = versions_of(setup, self.steps)
        report.proofs = [UNPLAYED] * len(self.steps)
        try:
            rules = games.find(setup.game)
        except Refusal:
            self._skip_rules(f"The game {quoted(setup.game[:40])} is not installed.")
        report.agreed = agreed_steps(rules, self.steps)
        first, reason = first_playable(rules, setup, versions)
        if first == len(self.steps):
            self._skip_rules(reason)
        check = RulesCheck(rules, self.secret)
        try:
            said = check.run(self.steps, first)
        except CheckSkipped as skipped:
            self._skip_rules(str(skipped))
        finally:
            report.proofs = check.proofs
        if first:
            self._skip_rules(reason)
        lacks = [] if self.secret else ["the seed"]
        if any(step.viewer != ALL_SEEING for step in self.steps):
            lacks.append("the redacted parts")
        if lacks:
            raise CheckSkipped(f"The moves cannot all be played again without {listed(lacks)}.")
        return said

    def _skip_rules(self, reason: str) -> NoReturn:
        """With no rules to play, the shared facts can still be held against their commands."""
        self.report.unplayable = reason
        deque(check_each(self.steps, FactCheck().add), maxlen=0)
        raise CheckSkipped(reason)

    def _keys(self) -> str:
        if not self.keys:
            raise CheckSkipped("No key was checked against one that you trust (--key).")
        if not {"chain", "seal", "signatures"} <= set(self.report.checked):
            raise CheckSkipped("The record's own keys are not all known.")
        return check_keys(self.keys, self.report.signers, self.joins)

    def _receipts(self) -> str:
        if not self.receipts:
            raise CheckSkipped("There is no receipt for this game (--receipts).")
        if not any(map(proofs.receipt_is_signed, self.receipts)):
            raise CheckSkipped("Every receipt for this game has a bad signature.")
        servers = {signer.key for signer in self.report.signers if signer.role == "server"}
        for party in self.keys:
            if party.role == "server" or party.keys & servers:
                servers |= party.keys
        heads = [step.link.head for step in self.steps]
        return check_receipts(self.receipts, heads, len(self.record.steps), servers)
