"""Finding the games in a store that can no longer be loaded, or hold what cannot be read."""

from collections.abc import Iterator
from typing import Any

from kifu_domain.kit import Datum, Refusal, Rules, quoted
from kifu_domain.kit.common import AGENDA, QUESTIONS, VERSION
from kifu_domain.kit.datum import Opaque
from kifu_domain.kit.step import GONE, Change, Splice
from kifu_domain.kit.typecheck import TypeChecker, var_checks
from kifu_replays.record import DamagedRecord, RecordError
from kifu_service.server.application import GameApplication
from kifu_service.server.limits import Limits
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.storage.database import EVENTS, Database


def damaged_games(database: Database) -> tuple[int, dict[str, str]]:
    """How many games there are, and what is wrong with each damaged one."""
    with database.transaction() as sql:
        rows = sql.rows(f"SELECT DISTINCT originator_id FROM {EVENTS} ORDER BY 1")
    app, damaged = GameApplication(database, Limits()), {}
    for row in rows:
        try:
            _check_game(app, row["originator_id"])
        except (RecordError, Refusal) as error:
            damaged[row["originator_id"]] = str(error)
    return len(rows), damaged


def check_playable(game: LoadedGame) -> None:
    """Raise a `DamagedRecord` if a game waits on a task or a question that cannot be read."""
    if not game.is_under_newer_rules:
        t = game.table
        _check_values((t.value(AGENDA), *t[QUESTIONS].values()), game.version)


def _check_game(app: GameApplication, game_id: str) -> None:
    """Steps under a plug-in's older rules may hold what those alone knew, and are not read."""
    game = None
    for stored in app.read(game_id):
        game = app.repository.fold(game, [stored])
        assert game is not None
        t, step = game.table, game.version
        if t.value(VERSION) >= (t.rules.oldest_version or t.rules.version):
            for name, key, value in stored.event.changes:
                if name not in t:
                    raise _unreadable(f"the variable {quoted(name)}", step)
                _check_values((key, value, () if step else t.setup.content), step)
                _check_types(t.rules, (name, key, value), step)
            if not (step or t.setup.content is None or TypeChecker().datum(t.setup.content)):
                raise DamagedRecord("Step 0 holds a pack with a value of the wrong type.", 0)
    if game is not None:
        check_playable(game)


def _check_types(rules: Rules, change: Change, step: int) -> None:
    name, key, value = change
    key_fits, value_fits = var_checks(rules)[name]
    held = value.items if type(value) is Splice else value
    if not (key_fits(key) and (value is GONE or value_fits(held))):
        place = f"{'value' if key_fits(key) else 'key'} of the wrong type in {quoted(name)}"
        raise DamagedRecord(f"Step {step} holds a {place}.", step)


def _check_values(value: Any, step: int) -> None:
    for unknown in _opaque_in(value):
        raise _unreadable(f"a {quoted(unknown.name)}", step)


def _opaque_in(value: Any) -> Iterator[Opaque]:
    if isinstance(value, Opaque):
        yield value
    elif isinstance(value, Datum):
        yield from _opaque_in(tuple(getattr(value, name) for name in value.__struct_fields__))
    elif isinstance(value, tuple):
        for item in value:
            yield from _opaque_in(item)


def _unreadable(what: str, step: int) -> DamagedRecord:
    return DamagedRecord(
        f"Step {step} holds {what}, which this version of its game cannot read.", step
    )
