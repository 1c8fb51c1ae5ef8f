"""Orders, and whose move it is, from the command line."""

from tests.service.cli.test_table_life import run, started  # noqa: F401

# ruff: noqa: F811


def test_games_mine_puts_your_moves_first_the_most_urgent_on_top(run):
    urgent, relaxed = (started(run, "-o", f"deadline={each}") for each in ("90m", "2d"))
    untimed, moved = started(run), started(run)
    run("Ann", "seat", "order", moved, "play the default")
    run("Ann", "seat", "cancel-order", moved, "--all")
    games = run("Ann", "games", "--mine", "--json")["games"]
    assert [each["game_id"] for each in games] == [urgent, relaxed, untimed, moved]
    assert [each["your_move"] for each in games] == [True, True, True, False]
    assert 0 == games[2]["deadline_ms"] < games[0]["deadline_ms"] < games[1]["deadline_ms"]
    said = run("Ann", "games", "--mine", "--limit", 1)
    assert urgent in said and "Your move, by 20" in said and "(1h 29m left)" in said


def test_a_move_is_queued_listed_and_cancelled(run):
    game = started(run, game="rising-sun")
    assert "could be" in run("Ann", "seat", "queue", game, "pick", fails=True)
    assert "no condition" in run("Ann", "seat", "queue", game, "fight", "--if", "x y", fails=True)
    step = run("Ann", "seat", "queue", game, "fight", "--if", "I defend", "--json")["step"]
    assert f"{step}: When next asked to choose a stance: Fight, if I defend." in run(
        "Ann", "seat", "orders", game
    )
    assert run("Bo", "seat", "orders", game, "--json")["in_force"] == []
    assert "no longer in force" in run("Ann", "seat", "cancel-order", game, step)
