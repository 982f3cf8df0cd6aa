import os
import time
from pathlib import Path

import pytest

from store.blocks import Format, pack
from store.errors import FileError
from store.files import read_text, replacing, write_bytes
from store.growing import GrowingFile
from store.names import find
from store.temporary import sweep_user_folder


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "kept"
    write_bytes(path, b"old")
    with pytest.raises(FileError, match="kept: cannot write: full"), replacing(path) as stream:
        stream.write(b"ne")
        raise OSError(28, "full")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("kept", b"old")]


def test_a_file_past_its_limit_is_refused_by_name(tmp_path):
    write_bytes(tmp_path / "big", b" " * 1_100_000)
    with pytest.raises(FileError, match="limit of 1 MB"):
        read_text(tmp_path / "big", 1)


KNOWN = {"Bar": Path("a"), "Barge": Path("b"), "Barn Owl": Path("c")}


@pytest.mark.parametrize(("typed", "file"), [("BAR", "a"), ("barg", "b"), ("barn-o", "c")])
def test_a_name_is_any_unique_prefix_in_any_case(typed, file):
    assert find(typed, KNOWN, "car") == Path(file)


@pytest.mark.parametrize(
    ("typed", "words"), [("ba", "Bar, Barge"), ("brage", "did you mean Barge")]
)
def test_an_unclear_name_gets_the_near_matches(typed, words):
    with pytest.raises(FileError, match=words):
        find(typed, KNOWN, "car")


def refusing(monkeypatch, method, times):
    """As Windows does while a virus scanner holds the file."""
    real, refusals = getattr(Path, method), iter(range(times))

    def refuse(path, *args):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return real(path, *args)

    monkeypatch.setattr(Path, method, refuse)
    monkeypatch.setattr("time.sleep", lambda _: None)


def full_disk(*_):
    raise OSError(28, "No space left on device")


def grow(path, data):
    file = GrowingFile(path, FORMAT, [])
    file.append([(b"DATA", data)])
    file.finish()


FORMAT = Format("test", b"TEST", 1)
WRITERS = pytest.mark.parametrize(
    ("write", "written"), [(write_bytes, b"new"), (grow, FORMAT.opening + pack(b"DATA", b"new"))]
)
posix = pytest.mark.skipif(os.name != "posix", reason="it needs links, pipes and terminals")


@WRITERS
def test_a_refused_rename_is_tried_again_but_not_for_ever(tmp_path, monkeypatch, write, written):
    path = tmp_path / "held"
    path.write_bytes(b"old")
    with monkeypatch.context() as patch, pytest.raises(FileError, match="Access is denied"):
        refusing(patch, "replace", 99)
        write(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
    refusing(monkeypatch, "replace", 3)
    write(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [written]


@posix
@WRITERS
def test_a_private_file_stays_private(tmp_path, write, written):
    (path := tmp_path / "mine").touch(0o600)
    write(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (written, 0o600)


@posix
@WRITERS
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_and_its_target_is_replaced_whole(tmp_path, write, written, exists):
    target, link = tmp_path / "synced" / "file", tmp_path / "link"
    target.parent.mkdir()
    link.symlink_to("synced/file")
    if exists:
        target.write_bytes(b"old")
        (tmp_path / "reader").hardlink_to(target)
    write(link, b"new")
    assert link.is_symlink() and target.read_bytes() == written
    assert not exists or (tmp_path / "reader").read_bytes() == b"old"
    assert list(target.parent.iterdir()) == [target]


@posix
@WRITERS
def test_a_pipe_gets_the_bytes_and_stays_a_pipe(tmp_path, write, written):
    pipe, link = tmp_path / "pipe", tmp_path / "link"
    os.mkfifo(pipe)
    link.symlink_to(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:  # noqa: PTH123
        for path in (pipe, link):
            write(path, b"new")
            assert reader.read() == written
    assert pipe.is_fifo() and link.is_symlink()


@posix
def test_a_device_gets_the_bytes(tmp_path):
    screen, terminal = os.openpty()
    (link := tmp_path / "terminal").symlink_to(os.ttyname(terminal))
    write_bytes(link, b"new")
    assert os.read(screen, 9) == b"new" and link.is_char_device()
    os.close(terminal)
    os.close(screen)


@posix
def test_a_folder_or_a_loop_of_links_is_not_replaced(tmp_path):
    (loop := tmp_path / "loop").symlink_to("loop")
    for path in (loop, tmp_path):
        with pytest.raises(FileError, match="not a file"):
            write_bytes(path, b"new")
    assert loop.is_symlink()


def left(path, age_s):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.utime(path, (time.time() - age_s,) * 2)
    return path


def test_a_write_clears_away_only_the_temporary_files_that_a_kill_left(tmp_path):
    left(tmp_path / ".hairpin-0123456789abcdef.tmp", 60)
    young = left(tmp_path / ".hairpin-fedcba9876543210.tmp", 1)
    foreign = left(tmp_path / ".0123456789abcdef.tmp", 1e7)
    with replacing(tmp_path / "slow") as stream:
        left(Path(stream.name), 1e6)
        write_bytes(tmp_path / "quick", b"")
    assert set(tmp_path.iterdir()) == {young, foreign, tmp_path / "slow", tmp_path / "quick"}


def test_the_user_folder_is_cleared_of_any_release_s_temporary_files(home):
    for name in (".0123456789abcdef.tmp", "replays/recent/.hairpin-0123456789abcdef.tmp"):
        left(home / name, 60)
    own = left(home / "maps" / "notes.tmp", 1e7)
    sweep_user_folder()
    assert [path for path in home.rglob("*") if path.is_file()] == [own]


def test_names_that_differ_by_a_vowel_mark_are_two_and_an_accent_may_be_stored_either_way():
    known = {"कम": Path("a"), "काम": Path("b"), "Cafe\u0301": Path("c")}
    assert [find(typed, known, "map").name for typed in ("कम", "काम", "caf\xe9")] == list("abc")
