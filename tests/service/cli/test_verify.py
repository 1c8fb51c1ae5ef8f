import pytest
from google.protobuf.json_format import MessageToJson

from kifu.home import Home
from tests.support.command import kifu
from tests.support.recording import SERVER_KEY, record_of
from tests.support.signed import SignedGame, key_of, public

ID = "abcdefgh23456777"
GAME = SignedGame(game_id=ID, names=("Ann", "\x1b[2J\n  checked  rules", "guest")).start().play()
OTHER = SignedGame(game_id=ID, seed=2).start()
SERVER, ANN, NEW = (public(key).hex() for key in (SERVER_KEY, key_of("Ann"), key_of("new")))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    GAME.record().write(tmp_path / "good")
    (tmp_path / "bad").write_bytes(GAME.record().encode().replace(b"guest", b"ghost"))
    (tmp_path / "notes").write_text("Red owes me.\n")
    (tmp_path / "keys").write_text(f"# ours\n{NEW} current\n\n{SERVER}\n")


def line(receipt):
    return MessageToJson(receipt, indent=None) + "\n"


def test_a_good_record_lists_its_checks_and_keys():
    ran = kifu("verify", "good")
    lines = ran.out.splitlines()
    assert (ran.code, lines[0]) == (0, "good: OK, 15 steps.")
    assert f"  server   {SERVER}" in lines
    assert ran.out.count("not checked against a key that you trust") == 3
    assert "\x1b" not in ran.out
    assert sum(each.startswith("  checked  rules") for each in lines) == 1


def test_a_bad_record_exits_1_and_names_the_step():
    assert kifu("verify", "bad").out.startswith("bad: FAILED at step 3. ")
    ran = kifu("verify", "bad", "--json")
    assert (ran.code, ran.json["ok"], ran.json["first_bad_step"]) == (1, False, 3)


def test_a_file_that_is_no_record_exits_2():
    assert kifu("verify", "notes") == (2, "", "notes is not a kifu record.\n")


@pytest.mark.parametrize("key", [SERVER, f"server={SERVER}", f"{NEW},{SERVER}", "keys", f"0={ANN}"])
def test_a_trusted_key_is_checked(key):
    ran = kifu("verify", "good", "--key", key, "--json")
    assert (ran.code, ran.json["skipped"]) == (0, ["receipts"])


@pytest.mark.parametrize("key", [NEW, f"1={ANN}", f"arbiter={ANN}", "0=keys"])
def test_a_trusted_key_that_is_not_there_fails(key):
    ran = kifu("verify", "good", "--key", SERVER, "--key", key)
    assert ran.code == 1
    assert "which you trust" in ran.out.splitlines()[0]


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--key", SERVER[:-1], "neither a key of 64 hex digits nor a file"),
        ("--key", "notes", "notes is not a list of public keys"),
        ("--receipts", "notes", "Line 1 of notes is not a receipt."),
        ("--receipts", "good", "Line 1 of good is not a receipt."),
        ("--receipts", "none", "Cannot read none"),
    ],
)
def test_bad_keys_and_receipts_get_a_sentence(option, value, cause):
    ran = kifu("verify", "good", option, value)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


def test_receipts_come_from_a_file_or_a_folder_and_a_torn_last_line_is_passed_over(tmp_path):
    (tmp_path / f"{ID}.jsonl").write_text(line(GAME.receipt(1)) + line(OTHER.receipt(4)) + '{"ga')
    for path in (f"{ID}.jsonl", "."):
        ran = kifu("verify", "good", "--receipts", path)
        assert ran.code == 1
        assert "History was rewritten between steps 2 and 4" in ran.out


def test_the_users_own_receipts_are_checked_unasked():
    Home().keep_receipt(GAME.receipt(5))
    assert "receipts" in kifu("verify", "good", "--json").json["checked"]
    Home().keep_receipt(OTHER.receipt(4))
    assert kifu("verify", "good", "--json").json["first_bad_step"] == 4


def test_many_files_get_a_line_each_and_one_bad_file_stops_none():
    ran = kifu("verify", "good", "notes", "bad")
    assert (ran.code, ran.err) == (1, "notes is not a kifu record.\n")
    assert [each[:12] for each in ran.out.splitlines()] == [
        "good: OK, 15",
        "bad: FAILED ",
        "1 of 3 recor",
    ]


def test_several_processes_give_the_same_reports(tmp_path):
    record_of("rising-sun", 3).write(tmp_path / "sun")
    (tmp_path / "bad").write_bytes((tmp_path / "sun").read_bytes().replace(b"Bot 2", b"Bob 2"))
    alone, shared = (kifu("verify", "sun", "bad", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert shared == alone
    assert [file["ok"] for file in shared.json["files"]] == [True, False]
    assert shared.json["first_bad_step"] == 3
