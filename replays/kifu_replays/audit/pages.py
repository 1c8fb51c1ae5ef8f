"""An audit cut into pages, as `GetAuditResponse` describes them."""

from collections.abc import Iterator

from kifu.audit_pages import add_page
from kifu.v1.audit_pb2 import Audit

_LISTS = ("answer", "deals", "disputes", "rulings", "agreements")
_FRAMING_BYTES = 16  # an item's tag and length, and those of a deal that goes on


def pages(audit: Audit, most_bytes: int) -> list[Audit]:
    """The pages, each within `most_bytes` unless it holds one item that is larger by itself."""
    found, room = [Audit()], most_bytes
    for piece in _pieces(audit):
        size = piece.ByteSize() + _FRAMING_BYTES
        if size > room and room < most_bytes:
            found.append(Audit())
            room = most_bytes
        add_page(found[-1], piece)
        room -= size
    return found


def _pieces(audit: Audit) -> Iterator[Audit]:
    """The smallest pages that there can be."""
    yield Audit(**{f.name: value for f, value in audit.ListFields() if f.name not in _LISTS})
    yield from (Audit(answer=[sentence]) for sentence in audit.answer)
    for deal in audit.deals:
        head = {f.name: value for f, value in deal.ListFields() if f.name != "timeline"}
        yield Audit(deals=[Audit.Deal(**head)])
        yield from (Audit(deals=[Audit.Deal(id=deal.id, timeline=[e])]) for e in deal.timeline)
    yield from (Audit(disputes=[dispute]) for dispute in audit.disputes)
    yield from (Audit(rulings=[ruling]) for ruling in audit.rulings)
    yield from (Audit(agreements=[entry]) for entry in audit.agreements)
