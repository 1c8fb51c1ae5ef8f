"""`kifu key`. Keys are printed one to a line, in the form that `kifu verify --key` reads."""

from collections.abc import Sequence

from kifu.home import Home
from kifu.proofs import public_key
from kifu.v1.service_pb2 import ServerKey
from kifu_domain.kit import quoted
from kifu_replays.record.chain import utc
from kifu_service.cli.options import DEFAULT_SERVER, Db, Json, Server, command, location_of
from kifu_service.cli.output import print_json
from kifu_service.cli.servers import connect

app = command("Show your player keys, or show or rotate a server's.")


@app.command()
def players(as_json: Json = False) -> None:
    """The public key of each of your players."""
    keys = {name: public_key(private).hex() for name, private in Home().players().items()}
    if as_json:
        print_json({"players": keys})
        return
    for name, key in keys.items():
        print(f"{key}  # {quoted(name)}")
    if not keys:
        print("# You have no player yet. One is made when you first join a table.")


@app.command("server")
def server_keys(db: Db = None, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """A server's signing keys, oldest first: from the server, or with --db, from its database."""
    if db is None:
        with connect(server) as client:
            _print(client.server().keys, as_json)
        return
    from kifu_service.storage import keys, open_database

    with open_database(db, read_only=True) as database:
        _print(keys.keyring_of(database).history, as_json)


@app.command()
def rotate(db: Db = None, as_json: Json = False) -> None:
    """Start a new signing key. Running servers take it up, and old records still verify."""
    from kifu_service.storage import keys, open_database

    with open_database(location_of(db), create=False) as database:
        _print(keys.rotate(database).history, as_json)


def _print(history: Sequence[ServerKey], as_json: bool) -> None:
    if as_json:
        print_json({"keys": [{"key": k.key.hex(), "since": utc(k.since_ms)} for k in history]})
        return
    for key in history:
        in_use = ", in use" if key == history[-1] else ""
        print(f"{key.key.hex()}  # since {utc(key.since_ms)}{in_use}")
