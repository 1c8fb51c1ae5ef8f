"""Putting an audit together from its pages."""

from kifu.v1.audit_pb2 import Audit


def add_page(audit: Audit, page: Audit) -> None:
    """Add the next page to an audit. A deal that the page goes on with stays one deal."""
    count = len(audit.deals)
    audit.MergeFrom(page)
    if count and page.deals and page.deals[0].id == audit.deals[count - 1].id:
        audit.deals[count - 1].timeline.extend(page.deals[0].timeline)
        del audit.deals[count]
