"""Real proxies for tests and benchmarks: nginx on loopback, and PgBouncer on a socket."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from kifu.addresses import Address
from tests.support.postgres import spawn
from tests.support.serving import eventually

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def shipped_configuration(servers, tls=None):
    """deploy/nginx.conf as an operator edits it. With no certificate and key, it has no TLS."""
    text = SHIPPED.read_text()
    first, second = re.findall(r" +server 127.*\n", text)
    lines = [re.sub(r"127\S+", server.target, first) for server in servers]
    text = text.replace(first + second, "".join(lines))
    text = text.replace("listen 5438 ssl http2", f"listen LISTEN {'ssl ' if tls else ''}http2")
    if tls:
        return text.replace("/etc/kifu/chain.pem", str(tls[0])).replace(
            "/etc/kifu/key.pem", str(tls[1])
        )
    return re.sub(r" +ssl_.*\n", "", text)


@contextmanager
def nginx(configuration):
    """The address of an nginx, whose configuration has LISTEN in place of that."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = Address(*free.getsockname())
    with tempfile.TemporaryDirectory(prefix="kifu-nginx-") as name:
        folder, scratch = Path(name), "".join(f" {each}_temp_path {name};" for each in _SCRATCH)
        text = configuration.replace("LISTEN", address.target)
        (folder / "nginx.conf").write_text(text.replace("http {", f"http {{{scratch}"))
        settings = f"daemon off; pid {folder}/pid;"
        command = ["nginx", "-e", folder / "log", "-c", folder / "nginx.conf", "-g", settings]
        with _running(subprocess.Popen(command), folder, folder / "pid"):
            yield address


@contextmanager
def pgbouncer(postgres, **settings):
    """What turns the URL of a database into its URL through a PgBouncer."""
    with tempfile.TemporaryDirectory(prefix="kifu-pool-") as name:
        folder = Path(name)
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(folder, "nobody")
        settings |= {"unix_socket_dir": folder, "listen_port": 5432, "auth_type": "any"}
        lines = ["[databases]", f"* = host={postgres.folder} user=kifu", "[pgbouncer]"]
        lines += [f"{name} = {value}" for name, value in settings.items()]
        (folder / "pool.ini").write_text("\n".join(lines))
        process = spawn([shutil.which("pgbouncer"), "pool.ini"], folder)
        with _running(process, folder, folder / ".s.PGSQL.5432"):
            yield lambda url: url.replace(str(postgres.folder), name)


@contextmanager
def _running(process, folder, sign_of_life):
    try:
        eventually(lambda: sign_of_life.exists() or process.poll() is not None)
        assert process.poll() is None, (folder / "log").read_text()
        yield
    finally:
        process.terminate()
        process.wait(30)
