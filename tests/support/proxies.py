"""Real proxies for tests and benchmarks: nginx on loopback, and PgBouncer on a socket."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from kifu.addresses import Address
from tests.support.postgres import spawn
from tests.support.serving import eventually, free_port

SHIPPED = Path(__file__).parents[2] / "deploy" / "nginx.conf"
_SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def shipped_configuration(servers, tls=None, web_port=0):
    """deploy/nginx.conf as an operator edits it.

    With no certificate and key it has no TLS, and with no port for browsers it serves none.
    """
    text = SHIPPED.read_text()

    def list_servers(ports, targets):
        first, second = re.findall(rf" +server 127.0.0.1:{ports} .*\n", text)
        return text.replace(first + second, "".join(re.sub(r"127\S+", it, first) for it in targets))

    text = list_servers("544.", [server.target for server in servers])
    text = text.replace("listen 5438 ssl http2", f"listen LISTEN {'ssl ' if tls else ''}http2")
    if web_port:
        text = list_servers("545.", [f"127.0.0.1:{server.web_port}" for server in servers])
        text = text.replace("listen 443", f"listen 127.0.0.1:{web_port}")
    else:
        text = text[: text.index("# The rest is for browsers")] + "}"
    if tls:
        return text.replace("/etc/kifu/chain.pem", str(tls[0])).replace(
            "/etc/kifu/key.pem", str(tls[1])
        )
    return re.sub(r" +ssl_.*\n", "", text)


@contextmanager
def nginx(configuration):
    """The address of an nginx, whose configuration has LISTEN in place of that."""
    address = Address("127.0.0.1", free_port())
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
