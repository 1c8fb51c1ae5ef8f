"""boardgame.io under the same load as kifu. It is installed here when it is first needed."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from kifu_service.bench.load import Measurement

FOLDER = Path(__file__).parent
ENVIRONMENT = os.environ | {"NODE_ENV": "production"}


def missing():
    """Why the peer cannot be run, or nothing once it is installed."""
    if not (shutil.which("node") and shutil.which("npm")):
        return "boardgame.io needs node and npm."
    if (FOLDER / "node_modules/.package-lock.json").exists():  # npm writes it last
        return ""
    flags = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
    done = subprocess.run(["npm", "install", *flags], cwd=FOLDER, capture_output=True, text=True)
    return f"npm could not install boardgame.io: {done.stderr.strip()}" if done.returncode else ""


def measure(store, tables, seconds, warm_up):
    """The figures of a new server on `store`: "memory", a folder or a PostgreSQL URL."""
    options = {"cwd": FOLDER, "env": ENVIRONMENT, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", "server.js", store], **options) as server:
        try:
            port = next(line.split()[1] for line in server.stdout if line.startswith("port "))
            driver = ["node", "driver.js", *map(str, (port, tables, warm_up, seconds, server.pid))]
            done = subprocess.run(driver, check=True, timeout=warm_up + seconds + 60, **options)
        finally:
            server.kill()
    return Measurement(**json.loads(done.stdout))
