from pathlib import Path

import pytest

from store.errors import FileError
from store.files import read_text, replacing, write_bytes
from store.names import find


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
