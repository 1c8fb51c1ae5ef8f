"""The versions of the rules that a record's steps were taken under (D-23)."""

from collections.abc import Iterator, Sequence

from google.protobuf.message import DecodeError

from kifu.v1 import record_pb2, seating_pb2
from kifu_catalog import games
from kifu_domain.kit import By, Rules, counted
from kifu_domain.kit.common import VERSION
from kifu_domain.kit.versions import SHARED_VERSION
from kifu_replays.verify.links import ChainedStep
from kifu_replays.verify.report import StepError

FIRST_VERSION = 1
_NAME = VERSION.encode()


def versions_of(setup: record_pb2.Setup, steps: Sequence[ChainedStep]) -> list[int]:
    """The version of the game's rules in each step. Only a plug-in's game upgrades."""
    if min(setup.version, shared_version(setup)) < FIRST_VERSION:
        raise StepError(0, "names a version of the rules that there never was")
    version, versions = setup.version, []
    for step in steps:
        versions.append(version)
        number = step.header.number
        try:
            new, upgrade = [*_new_versions(step)], _upgrade(step)
        except DecodeError:
            raise StepError(number, "makes no sense") from None
        if not number:
            if new != [version]:
                raise StepError(0, "starts the game under other rules than it names")
        elif new or upgrade is not None:
            if games.is_bundled(setup.game):
                raise StepError(
                    number, "changes the version of the rules, which this game never does"
                )
            if upgrade is None or new != [upgrade] or upgrade <= version:
                raise StepError(number, "changes the version of the rules, and is no upgrade")
            version = upgrade
    return versions


def shared_version(setup: record_pb2.Setup) -> int:
    return setup.shared_version if setup.HasField("shared_version") else FIRST_VERSION


def first_playable(rules: Rules, setup: record_pb2.Setup, versions: list[int]) -> tuple[int, str]:
    """The step from which this release can play all the rest, and why it cannot play the others."""
    if (shared := shared_version(setup)) > SHARED_VERSION:
        then = f"It was played under version {shared} of the rules of deals"
        return len(versions), f"{then}, and this release plays up to version {SHARED_VERSION}."
    unplayable = [number for number, version in enumerate(versions) if not rules.plays(version)]
    if not unplayable:
        return 0, ""
    first = unplayable[-1] + 1
    which = "It was" if first == len(versions) else f"Its first {counted(first, 'step')} were"
    then = f"{which} played under version {versions[first - 1]} of the rules"
    return first, f"{then}, and this release plays version {rules.version}."


def _new_versions(step: ChainedStep) -> Iterator[int]:
    for body in step.link.bodies:
        for change in record_pb2.Part.FromString(body).changes if _NAME in body else ():
            if change.variable == VERSION:
                yield change.value.number


def _upgrade(step: ChainedStep) -> int | None:
    if step.header.by is not By.HOST or not step.header.number:
        return None
    upgrade = seating_pb2.UpgradeRules()
    action = record_pb2.Part.FromString(step.link.bodies[0]).command.action
    return upgrade.version if action.Unpack(upgrade) else None
