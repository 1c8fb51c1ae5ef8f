"""Checking the seed's secret and the seats' shares against their commitments (D-21)."""

from collections.abc import Sequence

from google.protobuf.message import DecodeError

from kifu import proofs
from kifu.v1 import record_pb2, seating_pb2
from kifu_domain.kit import chance, listed
from kifu_replays.verify.links import ChainedStep
from kifu_replays.verify.report import StepError, VerifyError


def check_seed(setup: record_pb2.Setup, secret: bytes, steps: Sequence[ChainedStep]) -> str:
    if len(secret) != chance.SECRET_BYTES or chance.commitment(secret) != setup.commitment:
        raise VerifyError(0, "The secret in the seal is not the one that step 0 committed to.")
    shown, withheld = _shares(setup.seats, steps)
    if setup.fixed_seed:
        return "It is a fixed seed: whoever chose it could know every shuffle."
    if not shown:
        said = "The secret fits its commitment. No seat added a share, so the server alone chose."
    else:
        said = f"The secret and the shares of {_seats(shown)} fit their commitments."
    return f"{said} It was made without the share of {_seats(withheld)}." if withheld else said


def _shares(seats: int, steps: Sequence[ChainedStep]) -> tuple[list[int], list[int]]:
    """The seats that showed their shares, and those that committed to one and did not."""
    joined = 0
    shown: list[int] = []
    withheld: list[int] = []
    committed: dict[int, bytes] = {}
    owed: dict[int, bytes] = {}
    for header, link, _ in steps:
        if joined == seats and not owed:
            break
        try:
            part = record_pb2.Part.FromString(link.bodies[0])
            fact, show = seating_pb2.Joined(), seating_pb2.ShowShare()
            vacated = seating_pb2.SeatVacated()
            if any(told.fact.Unpack(fact) for told in part.facts):
                joined += 1
                if fact.player.share_commitment:
                    owed[header.seat] = committed[header.seat] = fact.player.share_commitment
            elif any(told.fact.Unpack(vacated) for told in part.facts):
                if shown:
                    raise KeyError
                committed.pop(vacated.seat, None)
                joined, owed, withheld = joined - 1, dict(committed), []
            elif part.command.action.Unpack(show):
                if joined < seats or proofs.share_commitment(show.share) != owed.pop(header.seat):
                    raise KeyError
                shown.append(header.seat)
            elif part.command.action.Is(seating_pb2.WithholdShare.DESCRIPTOR):
                del owed[header.seat]
                withheld.append(header.seat)
        except (DecodeError, KeyError):
            problem = "does not fit the seats' commitments to shares"
            raise StepError(header.number, problem) from None
    return shown, withheld


def _seats(seats: list[int]) -> str:
    return f"{'seats' if len(seats) > 1 else 'seat'} {listed(map(str, sorted(seats)))}"
