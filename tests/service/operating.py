"""What an operator has at hand: health, metrics, the log and the database itself."""

import http.client
import json
import re
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import grpc
import psycopg
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from kifu.addresses import Address
from kifu.client.channels import open_channel
from kifu_replays.record import Record
from kifu_replays.verify import verify

METRICS = ("--metrics", "127.0.0.1:0")
JSON_LOG = ("--log-format", "json")


def is_healthy(server):
    with open_channel(grpc, Address.parse(str(server.address))) as channel:
        answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
    return answer.status == answer.SERVING


def metrics_of(server):
    """Each sample by its name, followed by the values of its labels."""
    port = getattr(server, "metrics_port", 0) or re.search(r"on port (\d+)", server.printed)[1]
    with closing(http.client.HTTPConnection("127.0.0.1", int(port))) as connection:
        connection.request("GET", "/metrics")
        families = text_string_to_metric_families(connection.getresponse().read().decode())
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}


def log_of(server):
    return [json.loads(line) for line in server.log.read_text().splitlines()]


def is_postgres(database):
    return database.startswith("postgresql://")


def connect(database):
    if is_postgres(database):
        return closing(psycopg.connect(database, autocommit=True))
    return closing(sqlite3.connect(database, isolation_level=None, timeout=30))


def sql(database, statement, *values):
    """Run one statement, with `?` for each value, and give its rows."""
    with connect(database) as connection:
        marked = statement.replace("?", "%s") if is_postgres(database) else statement
        cursor = connection.execute(marked, values)
        return cursor.fetchall() if cursor.description else []


def stored_steps(database, game_id):
    return sql(database, "SELECT COUNT(*) FROM kifu_events WHERE originator_id = ?", game_id)[0][0]


@contextmanager
def commits_held(database):
    """No step can be stored while in the block."""
    with connect(database) as connection:
        locking = "; LOCK kifu_events IN EXCLUSIVE MODE" if is_postgres(database) else " IMMEDIATE"
        connection.execute(f"BEGIN{locking}")
        yield


def assert_proven(export, receipts):
    """The game is over, plays again by the rules, and holds the step of every receipt."""
    report = verify(export, receipts=receipts)
    assert report.ok, report.failure
    assert {"chain", "seal", "rules", "receipts"} <= set(report.checked)
    assert max(receipt.step for receipt in receipts) < len(Record.decode(export).steps)


def receipts_of(players):
    return [receipt for player in players for receipt in player.receipts]


def table_in_guide(first_heading):
    """The rows of a table of the operator's guide, each by its headings."""
    guide = (Path(__file__).parents[2] / "docs" / "operator.md").read_text()
    text = guide[guide.index(f"\n| {first_heading} |") :].strip().split("\n\n")[0]
    headings, _, *rows = (
        [cell.strip(" `") for cell in line.split("|")[1:-1]] for line in text.splitlines()
    )
    return [dict(zip(headings, row, strict=True)) for row in rows]
