"""`kifu serve`."""

import asyncio
import gc
import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from kifu_domain.kit import plain
from kifu_service import logs, loop
from kifu_service.cli.options import DEFAULT_SERVER, Db, command, location_of, read_options
from kifu_service.server.app import Server, Settings, serving
from kifu_service.server.limits import Limits

app = command()


def _flag(name: str, help: str, metavar: str | None = None) -> Any:
    variable = f"KIFU_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, metavar=metavar, help=help)


@app.command()
def serve(
    listen: Annotated[
        str, _flag("listen", "Where to listen. Port 0 takes a free one.", "HOST:PORT")
    ] = DEFAULT_SERVER,
    web: Annotated[str, _flag("web", "Serve the browser app here too.", "HOST:PORT")] = "",
    web_url: Annotated[
        str, _flag("web-url", "The address to put in links, such as a proxy's.", "URL")
    ] = "",
    db: Db = None,
    advertise: Annotated[
        str, _flag("advertise", "The address to put in invitations.", "HOST:PORT")
    ] = "",
    tls: Annotated[bool, _flag("tls", "Use TLS, with a certificate made on first start.")] = False,
    tls_cert: Annotated[Path | None, _flag("tls-cert", "Use TLS, with this PEM chain.")] = None,
    tls_key: Annotated[Path | None, _flag("tls-key", "The PEM key of --tls-cert.")] = None,
    operator_token: Annotated[
        str, _flag("operator-token", "A token that making a table needs.", "TOKEN")
    ] = "",
    insecure: Annotated[
        bool, _flag("insecure", "Serve beyond loopback without TLS and an operator's token.")
    ] = False,
    metrics: Annotated[str, _flag("metrics", "Serve Prometheus metrics here.", "HOST:PORT")] = "",
    notify: Annotated[
        list[str] | None,
        _flag("notify", "Let leagues' notices go here. Repeat it for more.", "SCHEME://HOST"),
    ] = None,
    limit: Annotated[
        list[str] | None, _flag("limit", "Change a limit. Repeat it for more.", "NAME=N")
    ] = None,
    log_format: Annotated[logs.Format, _flag("log-format", "How to write the log.")] = "console",
    log_level: Annotated[logs.Level, _flag("log-level", "The least that is logged.")] = "info",
) -> None:
    """Run a server, until it is interrupted or gets SIGTERM. It logs to stderr."""
    logs.configure(log_format, log_level)
    settings = Settings(
        database=location_of(db),
        listen=listen,
        advertise=advertise,
        tls=tls,
        certificate=tls_cert,
        certificate_key=tls_key,
        operator_token=operator_token,
        insecure=insecure,
        metrics=metrics,
        web=web,
        web_url=web_url,
        notify=notify or (),
        limits=Limits.read(read_options(limit)),
    )
    loop.run(serve_until_stopped(settings, _announce))


async def _announce(server: Server) -> None:
    print(f"Serving on {server.local.target}, with {plain(server.registry.database.name)}.")
    if server.web_url:
        print(f"Open it in a browser: {server.web_url}")
    if server.metrics_port:
        print(f"Metrics are on port {server.metrics_port}.")
    print(f"Its pinned address, for --server: {server.address}", flush=True)


async def serve_until_stopped(
    settings: Settings, started: Callable[[Server], Awaitable[None]]
) -> None:
    stop, running = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: running.call_soon_threadsafe(stop.set))
    async with serving(settings) as server:
        await started(server)
        gc.freeze()  # the collector need not walk the rules and their messages again
        gc.set_threshold(2000, 1, 100)  # many short pauses, since a long one delays every table
        await stop.wait()
