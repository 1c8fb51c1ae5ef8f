import json

from tests.support.command import kifu


def test_an_exported_pack_checks_and_prints_its_cards(tmp_path):
    exported = json.loads(kifu("pack", "export", "lacrimosa", tmp_path, "--json").out)
    checked = json.loads(kifu("pack", "check", tmp_path, "--json").out)
    assert checked["ok"]
    assert checked["cards"] == exported["cards"] > 50
    assert sorted(exported["files"]) == sorted(path.name for path in tmp_path.iterdir())
    assert "Move 1: " in kifu("pack", "check", tmp_path / "actions.csv", "--cards").out


def test_export_replaces_nothing(tmp_path):
    (tmp_path / "Track.CSV").write_text("mine")
    code, _, err = kifu("pack", "export", "lacrimosa", tmp_path)
    assert code == 1
    assert "already holds Track.CSV" in err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_faults_go_to_stderr_and_into_the_json(tmp_path):
    kifu("pack", "export", "lacrimosa", tmp_path)
    actions = tmp_path / "actions.csv"
    actions.write_text(actions.read_text().replace("advance(1)", "advnace(1)", 1))
    code, out, err = kifu("pack", "check", tmp_path, "--json")
    report = json.loads(out)
    (fault,) = report["faults"]
    assert (code, report["ok"]) == (1, False)
    assert (fault["file"], fault["line"], fault["card"]) == ("actions.csv", 2, "Move 1")
    assert err.startswith('actions.csv:2: "Move 1": effects:')
    assert "Did you mean advance" in err


def test_a_path_with_no_pack_is_bad_usage(tmp_path):
    for path, cause in [(tmp_path, "with a pack.toml"), (tmp_path / "no", "No such file")]:
        code, _, err = kifu("pack", "check", path)
        assert code == 2
        assert cause in err
