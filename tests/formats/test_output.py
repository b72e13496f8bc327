import errno
import os

import pytest
from support import SAMPLE, drawn, linux_only

from fastboard import BoardError, loads, save
from fastboard.formats.output import write_whole


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "disk full")])
def test_an_earlier_file_survives_a_failed_write(tmp_path, failure):
    def chunks():
        yield b"half"
        raise failure

    (tmp_path / "old").write_text("kept")
    for name in "old", "new":
        with pytest.raises(type(failure)):
            write_whole(tmp_path / name, chunks())
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": "kept"}


def test_a_rectangle_needs_npy(tmp_path):
    with pytest.raises(BoardError, match=r"\.npy"):
        save(drawn("RR"), tmp_path / "board.in")
    assert not list(tmp_path.iterdir())


@linux_only
def test_links_and_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    save(loads(SAMPLE), link)
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == (SAMPLE, 0o600)


def test_an_error_names_the_users_path(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        save(drawn("R"), tmp_path / "missing" / "board.in")
    assert caught.value.filename == os.fspath(tmp_path / "missing" / "board.in")
