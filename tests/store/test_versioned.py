import errno
import os

import pytest
from msgspec import Struct
from msgspec.structs import replace

from store.versioned import NewerFile, UserFile, load, save


class Garage(Struct, frozen=True):
    cars: int = 0
    tyres: int = 0


@pytest.fixture
def path(tmp_path):
    return tmp_path / "garage.json"


def test_a_value_comes_back_as_it_was_saved(path):
    save(path, Garage(2, 8), 3)
    assert load(path, Garage, 3) == Garage(2, 8)


def test_an_older_file_with_a_byte_order_mark_takes_defaults_for_what_it_lacks(path):
    path.write_text('{"version": 1,\r\n"cars": 2}', encoding="utf-8-sig")
    assert load(path, Garage, 2) == Garage(2, 0)


def test_a_missing_file_is_no_trouble(path):
    told = []
    assert UserFile(path, Garage, 1, told.append).value == Garage()
    assert not told
    assert not path.exists()


def test_a_newer_file_is_refused_by_name_and_never_overwritten(path):
    newer = '{"version": 2, "cars": "many"}'
    path.write_text(newer)
    with pytest.raises(NewerFile, match=r"garage\.json.*format 2"):
        load(path, Garage, 1)
    told = []
    file = UserFile(path, Garage, 1, told.append)
    file.update(lambda garage: replace(garage, cars=5))
    assert file.value.cars == 5
    assert path.read_text() == newer
    assert ["newer" in message for message in told] == [True, True]


def test_each_damaged_file_is_set_aside_under_a_name_of_its_own(path):
    damaged = [b"", b'{"version": 1, "ca', b"[]", b"\xff\xfe\x00", b'{"cars": 1}', b"[" * 99_999]
    for number, content in enumerate(damaged, 1):
        path.write_bytes(content)
        told = []
        UserFile(path, Garage, 1, told.append).update(lambda garage: replace(garage, cars=1))
        assert f"garage.damaged-{number}.json" in told[0]
        assert load(path, Garage, 1) == Garage(1)
    assert [aside.read_bytes() for aside in sorted(path.parent.glob("*damaged*"))] == damaged


def test_a_full_disk_leaves_the_old_file_and_the_change_is_saved_later(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(path, Garage(1), 1)
    told = []
    file = UserFile(path, Garage, 1, told.append)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        file.update(lambda garage: replace(garage, cars=2))
    assert "No space" in told[0]
    assert load(path, Garage, 1) == Garage(1)
    file.update(lambda garage: replace(garage, tyres=4))
    assert load(path, Garage, 1) == Garage(2, 4)


def test_two_games_keep_each_other_s_changes(path):
    one, other = (UserFile(path, Garage, 1, pytest.fail) for _ in range(2))
    one.update(lambda garage: replace(garage, cars=2))
    other.update(lambda garage: replace(garage, tyres=4))
    assert load(path, Garage, 1) == Garage(2, 4)
