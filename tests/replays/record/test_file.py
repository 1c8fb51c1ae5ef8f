import os
import stat

import pytest

from kifu.v1 import record_pb2
from kifu_domain.kit import Refusal
from kifu_replays.codec.wire import nested
from kifu_replays.record import DamagedRecord, Record, RecordError, file
from kifu_replays.record.file import MAGIC
from kifu_replays.replay import Replay
from tests.support.signed import SignedGame

RECORD = SignedGame().start().play().record()
DATA = RECORD.encode()


def refusal(tmp_path, data):
    (tmp_path / "game.kifu").write_bytes(data)
    with pytest.raises(RecordError) as caught:
        Replay.open(Record.read(tmp_path / "game.kifu"))
    return str(caught.value).removeprefix(str(tmp_path / "game.kifu"))


def test_a_file_is_its_first_line_and_a_record_message():
    message = record_pb2.Record.FromString(DATA.removeprefix(b"kifu record 1\n"))
    assert MAGIC + message.SerializeToString() == DATA
    assert Record.decode(DATA) == RECORD


def test_a_written_file_reads_back_and_only_its_owner_can_read_it(tmp_path):
    RECORD.write(tmp_path / "game.kifu")
    assert Record.read(tmp_path / "game.kifu") == RECORD
    assert stat.S_IMODE((tmp_path / "game.kifu").stat().st_mode) == 0o600


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.kifu").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        RECORD.write(tmp_path / "game.kifu")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n", b'{"steps": []}', b"kifu record x\n", DATA[1:]]
)
def test_a_foreign_file_gets_a_sentence(tmp_path, data):
    assert refusal(tmp_path, data) == " is not a kifu record."


def test_a_newer_format_asks_for_a_newer_release(tmp_path):
    assert (
        refusal(tmp_path, b"kifu record 12\n") == " is in record format 12: it needs a newer kifu."
    )


def test_a_missing_file_or_a_folder_gets_a_sentence(tmp_path):
    for path, cause in ((tmp_path / "none", "No such file"), (tmp_path, "Is a directory")):
        with pytest.raises(RecordError, match=f"Cannot read .*: {cause}"):
            Record.read(path)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.write(MAGIC)
        huge.truncate(1 << 36)
    with pytest.raises(RecordError, match="larger than a record can be, 512 MiB"):
        Record.read(tmp_path / "huge")


def test_too_many_steps_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "MAX_STEPS", 14)
    assert refusal(tmp_path, DATA) == " is longer than a record can be, 14 steps."


def test_a_cut_file_names_the_step(tmp_path):
    cut = DATA.index(RECORD.steps[6]) + 10
    assert refusal(tmp_path, DATA[:cut]) == " is damaged or cut short at step 6."
    assert refusal(tmp_path, MAGIC + nested(1, b"id")) == " holds no steps."


@pytest.mark.parametrize(
    "rest", [b"\x12\xff\xff\xff\xff\x7f", b"\x12\x00" * 1000, b"\x12" + b"\x80" * 9]
)
def test_lengths_that_make_no_sense_get_a_sentence(tmp_path, rest):
    assert (
        refusal(tmp_path, MAGIC + nested(1, b"id") + rest) == " is damaged or cut short at step 0."
    )


def test_an_id_with_an_escape_in_it_is_damage():
    with pytest.raises(DamagedRecord):
        Record.decode(Record("a\x1b[2J", RECORD.steps, RECORD.seal).encode())


NAME = range(DATA.index(b"bluff"), DATA.index(b"bluff") + len("bluff"))


def open_with_a_changed_byte(at, bit):
    return Replay.open(Record.decode(DATA[:at] + bytes([DATA[at] ^ 1 << bit]) + DATA[at + 1 :]))


def test_no_changed_byte_makes_opening_a_record_crash():
    places, opened = [at for at in range(0, len(DATA), 11) if at not in NAME], 0
    for at in places:
        try:
            open_with_a_changed_byte(at, at % 8)
            opened += 1
        except RecordError as error:
            assert str(error).endswith(".")
    assert 0 < opened < len(places)


def test_a_changed_byte_in_the_games_name_is_refused_by_name():
    for at in NAME:
        with pytest.raises(Refusal, match="There is no game"):
            open_with_a_changed_byte(at, 0)
