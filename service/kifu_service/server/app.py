"""Starting a server, keeping it running, and stopping it cleanly."""

import asyncio
import errno
import os
import re
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import start_http_server

from kifu.addresses import DEFAULT_SERVER, Address
from kifu.client.channels import is_loopback
from kifu.errors import KifuError
from kifu_catalog import games
from kifu_replays.codec import Codec
from kifu_service.logs import log
from kifu_service.server import tls
from kifu_service.server.api.service import SERVICE, Service
from kifu_service.server.jobs import BackgroundJobs
from kifu_service.server.limits import Limits
from kifu_service.server.live.registry import GameRegistry
from kifu_service.server.metrics import Metrics
from kifu_service.server.notices.destinations import AllowedDestinations
from kifu_service.server.notices.sender import NoticeSender
from kifu_service.server.open_files import raise_open_file_limit
from kifu_service.storage import Database, open_database

_DRAIN_SECONDS = 5.0
_WEB_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", re.ASCII
)
_PING_TIMEOUT_MS = 20_000
_DAY = 86_400


@dataclass(frozen=True)
class Settings:
    """What `kifu serve` is told."""

    database: str
    listen: str = DEFAULT_SERVER  # port 0 takes a free one
    advertise: str = ""  # the address for invitations, if it is not the one listened on
    tls: bool = False
    certificate: Path | None = None
    certificate_key: Path | None = None
    operator_token: str = ""
    insecure: bool = False
    metrics: str = ""
    web: str = ""  # where to listen for browsers
    web_url: str = ""  # the address for links, if it is not that one
    notify: Sequence[str] = ()  # the schemes and hosts that notices may go to
    limits: Limits = field(default_factory=Limits)


@dataclass(frozen=True)
class Server:
    """A running server. `address` has its pins, and `local` is the same on this machine."""

    address: Address
    local: Address
    registry: GameRegistry
    metrics_port: int
    web_url: str = ""
    web_port: int = 0


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Server]:
    """Serve while in the block. Leaving it drains: what was accepted is stored and answered."""
    listen = Address.parse(settings.listen)
    _check_safety(settings, listen)
    _check_port(listen)
    if settings.web or settings.web_url:
        _check_web(settings)
    allowed = AllowedDestinations(settings.notify)
    raise_open_file_limit(settings.limits.streams)
    async with AsyncExitStack() as stack:
        database = stack.enter_context(
            open_database(settings.database, serving=True, seconds=settings.limits.store_seconds)
        )
        registry = GameRegistry(database, settings.database, settings.limits, Metrics())
        stack.push_async_callback(registry.close)
        metrics_port = _serve_metrics(stack, settings.metrics, registry.metrics)
        server = grpc.aio.server(options=_options(settings.limits))
        identity = _identity(settings, database)
        local = _bind(server, listen, identity)
        local = replace(local, key=registry.keyring.public.hex())
        address = _advertised(settings, local)
        service, checks = (
            Service(registry, address, settings.operator_token, allowed),
            health.aio.HealthServicer(),
        )
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(SERVICE.full_name, service.handlers())]
        )
        health_pb2_grpc.add_HealthServicer_to_server(checks, server)
        _enable_reflection(server)
        web_port = await _serve_web(stack, settings, service, identity) if settings.web else 0
        director, delay = service.director, settings.limits.notice_seconds
        director.web_url = service.web_url
        sender = NoticeSender(director.outbox, director.app.repository, allowed, delay)
        stack.callback(sender.close)
        await server.start()
        jobs = await BackgroundJobs(registry, service, checks).start(director.tend, sender.send_due)
        try:
            host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(local.host, local.host)
            if settings.certificate:
                await tls.prove_usable(settings.certificate, replace(local, host=host))
            log.info("serving", address=local.target, database=database.name)
            yield Server(
                address,
                replace(local, host=host),
                registry,
                metrics_port,
                service.web_url,
                web_port,
            )
        finally:
            for job in jobs:
                job.cancel()
            await checks.enter_graceful_shutdown()
            await registry.drain()
            await server.stop(_DRAIN_SECONDS)
            await asyncio.wait(jobs)
            log.info("stopped")


def _check_safety(settings: Settings, listen: Address) -> None:
    if bool(settings.certificate) != bool(settings.certificate_key):
        raise KifuError("--tls-cert and --tls-key go together.", "INVALID")
    if not all("!" <= letter <= "~" for letter in settings.operator_token):
        raise KifuError("An operator's token is printable ASCII, with no spaces.", "INVALID")
    is_guarded = (settings.tls or settings.certificate) and settings.operator_token
    if not (is_loopback(listen.host) or is_guarded or settings.insecure):
        raise KifuError(
            f"Serving on {listen.target}, beyond this machine, needs --tls and --operator-token."
            " To do without them, add --insecure.",
            "INVALID",
        )


def _check_web(settings: Settings) -> None:
    if not settings.web:
        raise KifuError("--web-url needs --web, the address to listen on.", "INVALID")
    web = Address.parse(settings.web)
    _check_safety(settings, web)
    _check_port(web)
    if not settings.web_url:
        return
    if not (url := _WEB_URL.fullmatch(settings.web_url)):
        raise KifuError("--web-url is like https://kifu.example.org, with no path.", "INVALID")
    is_guarded = url["scheme"] == "https" and settings.operator_token
    if not (is_loopback(url["host"].strip("[]")) or is_guarded or settings.insecure):
        raise KifuError(
            f"Serving at {settings.web_url}, beyond this machine, needs https and --operator-token."
            " To do without them, add --insecure.",
            "INVALID",
        )


async def _serve_web(
    stack: AsyncExitStack, settings: Settings, service: Service, identity: tls.Identity | None
) -> int:
    from kifu_service.server.web.listener import serving_web

    web = Address.parse(settings.web)
    host = web.host
    if host in ("0.0.0.0", "::"):
        host = (
            Address.parse(settings.advertise).host if settings.advertise else socket.gethostname()
        )
    names = (host, urlsplit(settings.web_url).hostname or host)
    port = await stack.enter_async_context(
        serving_web(web, service, settings.limits, identity, names)
    )
    own_url = f"{'https' if identity else 'http'}://{Address(host, port).target}"
    service.web_url = settings.web_url.rstrip("/") or own_url
    service.is_local &= is_loopback(web.host) and is_loopback(
        urlsplit(service.web_url).hostname or ""
    )
    return port


def _check_port(listen: Address) -> None:
    """gRPC does not say why it cannot listen, and is content with one of a name's addresses."""
    try:
        found = socket.getaddrinfo(listen.host, listen.port, type=socket.SOCK_STREAM)
        for at, (family, *_, address) in enumerate(found):
            try:
                socket.create_server(address[:2], family=family).close()
            except OSError as error:
                if not at or error.errno == errno.EADDRINUSE:
                    raise
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise KifuError(f"Cannot listen on {listen.target}: {cause}.", "INVALID") from None


def _options(limits: Limits) -> list[tuple[str, int]]:
    return [
        ("grpc.so_reuseport", 0),
        # Both cost CPU for each message. Nothing reads channelz, and what clients send is small.
        ("grpc.enable_channelz", 0),
        ("grpc.http2.bdp_probe", 0),
        ("grpc.max_receive_message_length", limits.message_bytes),
        # A proxy cuts a stream that is silent for long, and a dead client's streams must end.
        ("grpc.keepalive_time_ms", min(limits.ping_seconds, _DAY) * 1000),
        ("grpc.keepalive_timeout_ms", _PING_TIMEOUT_MS),
        ("grpc.http2.ping_timeout_ms", _PING_TIMEOUT_MS),
        ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
        ("grpc.http2.max_pings_without_data", 0),
        # Calls that arrive together wait their turn, and are not cancelled.
        ("grpc.server.max_pending_requests", limits.streams),
        ("grpc.server.max_pending_requests_hard_limit", 2 * limits.streams),
        ("grpc.server_max_unrequested_time_in_server", _DAY),
    ]


def _identity(settings: Settings, database: Database) -> tls.Identity | None:
    if settings.certificate and settings.certificate_key:
        return tls.operator_identity(settings.certificate, settings.certificate_key)
    return tls.own_identity(database) if settings.tls else None


def _bind(server: grpc.aio.Server, listen: Address, identity: tls.Identity | None) -> Address:
    try:
        if identity is None:
            return Address(listen.host, server.add_insecure_port(listen.target))
        credentials = grpc.ssl_server_credentials([(identity.key, identity.chain)])
        port = server.add_secure_port(listen.target, credentials)
    except RuntimeError:
        message = f"Cannot listen on {listen.target}."
        if identity:  # the port was free a moment ago
            message += " gRPC does not take the certificate: see its key usage and key type."
        raise KifuError(message, "INVALID") from None
    return Address(listen.host, port, cert=identity.pin)


def _advertised(settings: Settings, local: Address) -> Address:
    if settings.advertise:
        public = Address.parse(settings.advertise)
        return replace(public, key=local.key, cert=public.cert or local.cert)
    return replace(local, host=socket.gethostname()) if local.host in ("0.0.0.0", "::") else local


def _serve_metrics(stack: AsyncExitStack, listen: str, metrics: Metrics) -> int:
    if not listen:
        return 0
    address = Address.parse(listen)
    _check_port(address)
    http, _ = start_http_server(address.port, address.host, metrics.registry)
    stack.callback(http.server_close)
    stack.callback(http.shutdown)
    return http.server_port


def _enable_reflection(server: grpc.aio.Server) -> None:
    """Every game's messages are loaded first, so that a client can look inside any `Any`."""
    for name in games.names():
        Codec.of(games.find(name))
    names = (SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME)
    reflection.enable_server_reflection(names, server)
