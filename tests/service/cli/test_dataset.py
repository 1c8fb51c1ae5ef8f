import json

import pandas

from kifu_domain.deals import Say
from kifu_domain.kit import SPECTATOR
from kifu_replays.record import seal_record
from tests.support.command import kifu
from tests.support.recording import GAME_ID, SERVER_KEY, chained, playout


def read(folder, name):
    return pandas.read_csv(folder / f"{name}.csv", keep_default_na=False, na_values=[""])


def test_the_tables_of_a_simulation_agree_with_its_report(tmp_path):
    records, tables = tmp_path / "records", tmp_path / "tables"
    simulate = ("simulate", "rising-sun", "--players", 2, "--games", 6, "--option", "rounds=3")
    simulate += ("--bots", "random,honest,treacherous", "--out", records, "--jobs", 2, "--json")
    report = json.loads(kifu(*simulate).out)
    assert "exists already" in kifu(*simulate).err
    assert kifu("dataset", records, "--out", tables).out.startswith("Read 6 records.\n")
    results, moves, terms = (read(tables, name) for name in ("results", "moves", "terms"))
    wins = results.groupby("player").won.sum().to_dict()
    assert wins == {each["name"]: each["wins"] for each in report["ratings"]}
    assert set(report["ratings"][0]) == {"name", "games", "wins", "rating", "low", "high"}
    assert len(moves) == report["moves"] and read(tables, "games").verified.all()
    assert "mandate" in json.loads(moves.fields[0]) and moves.label[0].startswith("Pick ")
    offers = read(tables, "talk").query("kind == 'offered'")
    assert 0 < len(terms) == len(terms.merge(offers, on=["game_id", "deal"]))


def test_users_text_stays_text_and_a_redacted_record_gives_no_secret(tmp_path):
    play, path = playout("bluff", 2), tmp_path / "game.kifu"
    said = ["=1+1", "NA", 'a,"b"', "@x", "\x1b[2J"]
    talk = [play.act(0, Say(text)) for text in said] + [play.act(0, Say("psst", (1,)))]
    steps = chained([*play.opening, *talk, *play.steps()], play.table.rules, 2)
    seal_record(GAME_ID, steps, SERVER_KEY, viewer=SPECTATOR).write(path)
    assert kifu("dataset", path, "--out", tmp_path).code == 0
    *texts, escape = read(tmp_path, "talk").text
    assert texts == ["'=1+1", "NA", 'a,"b"', "'@x"] and "\x1b" not in escape
    moves = read(tmp_path, "moves")
    assert len(moves) == 6 and moves.hidden.all() and moves.label.isna().all()
    assert read(tmp_path, "terms").empty and read(tmp_path, "games").viewer[0] == "public"

    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    for sources, message in [((path, path), "the same game"), ((path, __file__), "test_dataset")]:
        code, _, err = kifu("dataset", *sources, "--out", tmp_path)
        assert code == 2 and message in err
        assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before
