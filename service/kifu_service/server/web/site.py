"""The ASGI app that browsers meet: it checks where a request is from, and serves the files."""

import gzip
import ipaddress
from collections.abc import Awaitable, Callable, Collection
from hashlib import sha256
from importlib import resources
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from kifu_service.server.web.rpc import RpcApp

Send = Callable[[dict[str, Any]], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

_TYPES = {
    "html": b"text/html; charset=utf-8",
    "js": b"text/javascript; charset=utf-8",
    "css": b"text/css; charset=utf-8",
    "svg": b"image/svg+xml",
    "webmanifest": b"application/manifest+json",
}
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    b" connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none';"
    b" frame-ancestors 'none'"
)
_SAFETY: Headers = [
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class _File(NamedTuple):
    """One of the app's files, ready to send."""

    content_type: bytes
    plain: bytes
    compressed: bytes
    tag: bytes


def _read_files() -> dict[str, _File]:
    files = {}
    for path in resources.files(__package__).joinpath("static").iterdir():
        if content_type := _TYPES.get(path.name.rpartition(".")[2]):
            data = path.read_bytes()
            tag = b'W/"%s"' % sha256(data).hexdigest()[:16].encode()
            files[f"/{path.name}"] = _File(content_type, data, gzip.compress(data), tag)
    return files | {"/": files["/index.html"]}


class Site:
    """Serves the app and the API to pages of its own origin, and to programs that are no page."""

    def __init__(self, rpc: RpcApp, host_names: Collection[str]) -> None:
        self._rpc, self._files = rpc, _read_files()
        self._host_names = {name.lower() for name in (*host_names, "localhost")}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        host, origin = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin"))
        if not self._is_own(host):
            text = b"This server does not go by that name. Its operator can give it with --web-url."
            await _respond(send, 421, text)
        elif origin and origin.partition("://")[2].lower() != host.lower():
            await _respond(send, 403, b"Pages of another origin cannot use this server.")
        elif scope["path"].startswith(self._rpc.path):
            await self._rpc(scope, receive, send)
        elif (file := self._files.get(scope["path"])) is None:
            await _respond(send, 404, b"There is no such page.")
        elif scope["method"] not in ("GET", "HEAD"):
            await _respond(send, 405, b"A page is asked for with GET.", [(b"allow", b"GET, HEAD")])
        else:
            await _send_file(send, file, headers)

    def _is_own(self, host: str) -> bool:
        """Another site can point a name of its own at this server, but not a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._host_names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


async def _send_file(send: Send, file: _File, asked: dict[bytes, bytes]) -> None:
    headers = [(b"etag", file.tag), (b"cache-control", b"no-cache"), (b"vary", b"accept-encoding")]
    if asked.get(b"if-none-match") == file.tag:
        await _respond(send, 304, b"", headers, file.content_type)
    elif b"gzip" in asked.get(b"accept-encoding", b""):
        headers.append((b"content-encoding", b"gzip"))
        await _respond(send, 200, file.compressed, headers, file.content_type)
    else:
        await _respond(send, 200, file.plain, headers, file.content_type)


async def _respond(
    send: Send,
    status: int,
    body: bytes,
    headers: Headers | None = None,
    content_type: bytes = b"text/plain; charset=utf-8",
) -> None:
    about = [(b"content-type", content_type), (b"content-length", b"%d" % len(body))]
    start = {"status": status, "headers": [*about, *_SAFETY, *(headers or ())]}
    await send({"type": "http.response.start", **start})
    await send({"type": "http.response.body", "body": body})
