"""Every check of a record, in turn (D-23)."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from google.protobuf.message import DecodeError

from kifu import proofs
from kifu.v1 import record_pb2
from kifu_catalog import games
from kifu_domain.kit import ALL_SEEING, Refusal, counted, listed, quoted
from kifu_domain.kit.flow import NO_SEAT
from kifu_replays.codec.steps import setup_message
from kifu_replays.record import Record
from kifu_replays.record.file import salvage
from kifu_replays.verify.links import Linked, check_seal, follow, open_seal
from kifu_replays.verify.receipts import check_receipts
from kifu_replays.verify.report import Check, Finding, Report, Signer, VerifyError
from kifu_replays.verify.rules import Rerun, Unplayable
from kifu_replays.verify.seed import check_seed
from kifu_replays.verify.signatures import Signatures
from kifu_replays.verify.trust import Trusted, check_keys


class _Skipped(Exception):
    """Why a check cannot be made."""


def verify(
    record: Record | bytes,
    *,
    keys: Sequence[Trusted] = (),
    receipts: Sequence[record_pb2.Receipt] = (),
    name: str = "That",
) -> Report:
    """Check a record, or a file's bytes. Only bytes that are no record raise a `RecordError`.

    After a flaw, the other checks still cover the steps before it, so the first bad one is named.
    """
    record, framed = salvage(record, name) if isinstance(record, bytes) else (record, True)
    return _Verification(record, framed, keys, receipts).run()


class _Verification:
    def __init__(
        self,
        record: Record,
        framed: bool,
        keys: Sequence[Trusted],
        receipts: Sequence[record_pb2.Receipt],
    ) -> None:
        self.record, self.framed, self.keys = record, framed, keys
        self.receipts = [receipt for receipt in receipts if receipt.game_id == record.game_id]
        self.report = Report(record.game_id, len(record.steps))
        self.steps: list[Linked] = []  # those that the chain holds
        self.setup: record_pb2.Setup | None = None
        self.statement: record_pb2.Statement | None = None
        self.joins = {"server": len(record.steps)}
        self.secret = b""

    def run(self) -> Report:
        checks: dict[Check, Callable[[], str]] = {
            "chain": self._chain,
            "seal": self._seal,
            "signatures": self._signatures,
            "seed": self._seed,
            "rules": self._rules,
            "keys": self._keys,
            "receipts": self._receipts,
        }
        for name, check in checks.items():
            try:
                detail = check()
                if len(self.steps) < len(self.record.steps) or not self.framed:
                    raise _Skipped(
                        f"Nothing is wrong before step {len(self.steps)}; no more is known."
                    )
                finding = Finding(name, "checked", detail)
            except VerifyError as flaw:
                finding = Finding(name, "failed", flaw.message, flaw.step)
            except (_Skipped, Unplayable) as reason:
                finding = Finding(name, "skipped", str(reason))
            self.report.findings.append(finding)
        return self.report

    def _chain(self) -> str:
        for step in follow(self.record):
            if not self.steps:
                self._read_setup(step)
            self.steps.append(step)
        count = len(self.steps)
        if not self.framed or not count:
            raise VerifyError(
                count, f"The file is damaged or cut short after {counted(count, 'step')}."
            )
        return f"Each of {counted(count, 'step')} follows from those before it."

    def _read_setup(self, first: Linked) -> None:
        with suppress(DecodeError, ValueError):
            setup = setup_message(first.link.bodies[0])
            if setup.seats + 2 == len(first.link.bodies):
                self.setup, self.report.game = setup, setup.game
                return
        raise VerifyError(0, "Step 0 does not set a game up.")

    def _started(self) -> record_pb2.Setup:
        if self.setup is None:
            raise _Skipped("Step 0 cannot be read.")
        return self.setup

    def _seal(self) -> str:
        if not self.framed:
            raise _Skipped("The file is damaged before its end.")
        statement = open_seal(self.record)
        self.report.sealed_ms = statement.time_ms
        self._add_signer(Signer("server", "", statement.key, vouches_through=statement.steps - 1))
        self._started()
        said = check_seal(self.record, self.steps, statement)
        self.statement = statement
        return said

    def _signatures(self) -> str:
        signatures = Signatures(self.record.game_id, self._started())
        self.report.backings = signatures.backings
        try:
            for step in self.steps:
                signatures.add(step)
        finally:
            for seat, actor in sorted(signatures.actors.items()):
                role, player = "arbiter" if seat == NO_SEAT else str(seat), actor.player
                self.joins[role] = actor.joined
                signed, through = len(actor.used), actor.vouches_through
                self._add_signer(Signer(role, player.name, player.key, False, signed, through))
        return signatures.summary()

    def _add_signer(self, signer: Signer) -> None:
        trusted = any(party.fits(signer) for party in self.keys)
        self.report.signers.append(signer._replace(trusted=trusted))

    def _seed(self) -> str:
        setup = self._started()
        if self.statement is None:
            raise _Skipped("The seed's secret would be in the seal, which does not hold.")
        if not self.statement.secret:
            raise _Skipped("The seed's secret is not in this export.")
        said = check_seed(setup, self.statement.secret, self.steps)
        self.secret = self.statement.secret
        return said

    def _rules(self) -> str:
        setup = self._started()
        lacks = [] if self.secret else ["the seed"]
        lacks += ["the redacted parts"] * any(step.viewer != ALL_SEEING for step in self.steps)
        if lacks:
            raise _Skipped(f"The moves cannot be played again without {listed(lacks)}.")
        try:
            rules = games.find(setup.game)
        except Refusal:
            raise _Skipped(f"The game {quoted(setup.game[:40])} is not installed.") from None
        return Rerun(rules, self.secret).run(self.steps)

    def _keys(self) -> str:
        if not self.keys:
            raise _Skipped("No key was checked against one that you trust (--key).")
        if not {"chain", "seal", "signatures"} <= set(self.report.checked):
            raise _Skipped("The record's own keys are not all known.")
        return check_keys(self.keys, self.report.signers, self.joins)

    def _receipts(self) -> str:
        if not self.receipts:
            raise _Skipped("There is no receipt for this game (--receipts).")
        if not any(map(proofs.receipt_is_signed, self.receipts)):
            raise _Skipped("Every receipt for this game has a bad signature.")
        servers = {signer.key for signer in self.report.signers if signer.role == "server"}
        for party in self.keys:
            if party.role == "server" or party.keys & servers:
                servers |= party.keys
        heads = [step.link.head for step in self.steps]
        return check_receipts(self.receipts, heads, len(self.record.steps), servers)
