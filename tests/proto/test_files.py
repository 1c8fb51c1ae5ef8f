import stat

import pytest

from kifu.files import write_whole


@pytest.mark.parametrize("exists", [True, False])
def test_a_symlink_stays_and_its_file_is_written(tmp_path, exists):
    (tmp_path / "shelf").mkdir()
    real, link = tmp_path / "shelf" / "game.kifu", tmp_path / "latest"
    link.symlink_to("shelf/game.kifu")
    if exists:
        real.write_bytes(b"old")
    write_whole(link, b"new")
    assert link.is_symlink() and real.read_bytes() == b"new"
    assert list(real.parent.iterdir()) == [real] and stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_symlink_that_leads_to_itself_is_an_error_and_stays(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError, match="symbolic links"):
        write_whole(tmp_path / "loop", b"new")
    assert (tmp_path / "loop").is_symlink()
