"""GetAudit's pages. An audit is made once for all its pages, of the game as the first found it."""

import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import replace

from kifu.v1 import service_pb2 as api
from kifu_service.server.errors import ApiError
from kifu_service.server.history import AuditPages, RecordScope

_CACHE_BYTES = 64 << 20
_TOKEN = re.compile(r"([1-9][0-9]{0,8})\.([0-9a-f]{16})\.([1-9][0-9]{0,8})")
_Key = tuple[RecordScope, bytes]


class AuditPager:
    """Serves the pages of audits, and keeps the latest audits that have several."""

    def __init__(self) -> None:
        self._kept: OrderedDict[_Key, AuditPages] = OrderedDict()

    async def page(
        self,
        request: api.GetAuditRequest,
        scope: RecordScope,
        make: Callable[[RecordScope], Awaitable[AuditPages]],
    ) -> bytes:
        """An encoded GetAuditResponse. `scope` is what the caller may see now, token or none."""
        digest, number = None, 0
        if request.page_token:
            token = _TOKEN.fullmatch(request.page_token)
            if token is None or int(token[1]) > scope.steps:
                raise ApiError("INVALID", "That page_token is not one of this game's audits.")
            steps, digest, number = int(token[1]), token[2], int(token[3])
            scope = replace(scope, steps=steps, whole_steps=min(scope.whole_steps, steps))
        key = (scope, _without_token(request))
        made = self._kept.get(key) or await make(scope)
        if len(made.responses) > 1:
            self._keep(key, made)
        if digest not in (None, made.digest) or number >= len(made.responses):
            message = "The request, or what you may see, has changed. Ask for the first page again."
            raise ApiError("STALE_PAGE", message)
        return made.responses[number]

    def _keep(self, key: _Key, made: AuditPages) -> None:
        self._kept[key] = made
        self._kept.move_to_end(key)
        size = sum(each.size for each in self._kept.values())
        while size > _CACHE_BYTES and len(self._kept) > 1:
            size -= self._kept.popitem(last=False)[1].size


def _without_token(request: api.GetAuditRequest) -> bytes:
    first = api.GetAuditRequest()
    first.CopyFrom(request)
    first.ClearField("page_token")
    first.DiscardUnknownFields()
    return first.SerializeToString()
