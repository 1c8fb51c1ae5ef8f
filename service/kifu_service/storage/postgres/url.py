"""Reading a postgresql:// URL, without ever showing its password."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from kifu_service.storage.database import StoreError

_DEFAULTS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
_PARTS = re.compile(r"\w+://(?P<user>[^@/]*@)?(?P<place>[^?]*)")  # as libpq cuts it


def parameters_of(url: str) -> dict[str, Any]:
    """The connection's parameters. Text is UTF-8, whatever the database's encoding is."""
    try:
        parameters = conninfo_to_dict(url)
    except (psycopg.Error, ValueError):  # its message could quote the password
        parameters = None
    if parameters is None or _spills_its_password(url):
        raise StoreError(
            "That is not a valid postgresql:// URL. In a password or a name,"
            " write / as %2F, @ as %40, ? as %3F, & as %26 and % as %25."
        )
    return _DEFAULTS | parameters | {"client_encoding": "UTF8"}


def name_of(parameters: dict[str, Any]) -> str:
    host, port, name = (parameters.get(part, "") for part in ("host", "port", "dbname"))
    host = "" if host.startswith("/") else host  # the folder of a socket
    return f"postgresql://{host}{port and ':'}{port}/{name}"


def _spills_its_password(url: str) -> bool:
    """Whether libpq could take a part of the password for the host, port or database."""
    parts = _PARTS.match(url)
    assert parts is not None
    user, before_an_at = parts["user"] or "", parts["place"].rpartition("@")[0]
    return "password=" in user or ("@" in parts["place"] and ":" in user + before_an_at)
