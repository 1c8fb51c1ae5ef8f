"""Running the site on uvicorn, in the server's own event loop."""

import asyncio
import socket
import ssl
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from pathlib import Path

import uvicorn

from kifu.addresses import Address
from kifu_service.server.api.service import SERVICE, Service
from kifu_service.server.limits import Limits
from kifu_service.server.tls import Identity
from kifu_service.server.web.rpc import RpcApp
from kifu_service.server.web.site import Site

_DRAIN_SECONDS = 5


class _Uvicorn(uvicorn.Server):
    """A uvicorn server that leaves signals to its caller."""

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()


@asynccontextmanager
async def serving_web(
    listen: Address,
    service: Service,
    limits: Limits,
    identity: Identity | None,
    other_names: Iterable[str],
) -> AsyncIterator[int]:
    """Serve browsers while in the block, which gets the port."""
    names = {listen.host, socket.gethostname(), *other_names}
    site = Site(RpcApp(SERVICE, service.handlers(), limits.message_bytes), names)
    config = uvicorn.Config(
        site,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        forwarded_allow_ips=["127.0.0.1", "::1"],  # a proxy on this machine names its clients
        limit_concurrency=2 * limits.streams,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
        ssl_context_factory=(lambda *_: _tls_context(identity)) if identity else None,
    )
    server = _Uvicorn(config)
    family = socket.getaddrinfo(listen.host, listen.port, type=socket.SOCK_STREAM)[0][0]
    with socket.create_server((listen.host, listen.port), family=family) as listener:
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # drop a peer that has stopped reading
            timeout_ms = 2000 * limits.stall_seconds
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, timeout_ms)
        task = asyncio.create_task(server.serve([listener.dup()]))
        port = listener.getsockname()[1]
    try:
        yield port
    finally:
        server.should_exit = True
        await task


def _tls_context(identity: Identity) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with tempfile.TemporaryDirectory() as private:  # `ssl` reads a key only from a file
        path = Path(private, "identity.pem")
        path.write_bytes(identity.key + identity.chain)
        context.load_cert_chain(path)
    return context
