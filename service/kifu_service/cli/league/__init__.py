"""`kifu league`."""

from kifu_service.cli.league import member, organiser, reading
from kifu_service.cli.options import command

app = command("Run a league of scheduled seasons, or play in one.")
for part in (organiser, member, reading):
    app.registered_commands += part.app.registered_commands
