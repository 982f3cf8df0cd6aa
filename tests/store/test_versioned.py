import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import Struct
from msgspec.structs import replace

from store.user_file import UserFile
from store.versioned import NewerFile, load, save
from tests.store.test_files import refusing


class Garage(Struct, frozen=True):
    cars: int = 0
    tyres: int = 0


class Bests(Struct, frozen=True):
    laps: dict[str, float] = {}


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


def test_games_that_save_at_the_same_moment_lose_no_change(path):
    def play(game):
        file = UserFile(path, Bests, 1, pytest.fail)
        for lap in range(10):
            file.update(lambda bests, key=f"{game}{lap}": Bests({**bests.laps, key: 1.0}))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(play, "abc"))
    assert len(load(path, Bests, 1).laps) == 30


@pytest.mark.parametrize("refusals", [1, 99])
def test_a_file_that_cannot_be_read_is_not_damaged(path, monkeypatch, refusals):
    save(path, Garage(2), 1)
    told = []
    with monkeypatch.context() as patch:
        refusing(patch, "open", refusals)
        file = UserFile(path, Garage, 1, told.append)
    assert file.value == (Garage(2) if refusals == 1 else Garage())
    assert len(told) == (refusals > 1) and "damaged" not in "".join(told)
    file.update(lambda garage: replace(garage, tyres=4))
    assert load(path, Garage, 1) == Garage(2, 4)
    assert not list(path.parent.glob("*damaged*"))


@pytest.mark.parametrize("bad", ['"fast"', "NaN", "null", "{}", "[1]", "1e999"])
def test_a_bad_entry_loses_only_itself(path, bad):
    text = f'{{"version": 1, "laps": {{"a": 1.5, "b": {bad}, "c": 2.5}}}}'
    path.write_text(text)
    told = []
    assert UserFile(path, Bests, 1, told.append).value.laps == {"a": 1.5, "c": 2.5}
    assert UserFile(path, Bests, 1, pytest.fail).value.laps == {"a": 1.5, "c": 2.5}
    assert "garage.damaged-1.json" in told[0]
    assert path.with_stem("garage.damaged-1").read_text() == text


def test_no_flipped_bit_changes_a_file_with_a_checksum(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    bests = Bests({"a": 31.25})
    UserFile(path, Bests, 1, pytest.fail, checksum=True).update(lambda _: bests)
    sound = path.read_bytes()
    for at in range(len(sound)):
        for bit in (1, 16, 128):
            path.write_bytes(sound[:at] + bytes([sound[at] ^ bit]) + sound[at + 1 :])
            assert UserFile(path, Bests, 1, lambda _: None, checksum=True).value == bests


def test_a_checksum_outlasts_another_layout_and_may_be_taken_out(path):
    save(path, Bests({"é": 0.1, "a": 1e16}), 1, checksum=True)
    fields = json.loads(path.read_bytes())
    path.write_text(json.dumps(fields, indent=8, sort_keys=True), "utf-8-sig", newline="\r\n")
    assert load(path, Bests, 1) == Bests({"é": 0.1, "a": 1e16})
    del fields["checksum"], fields["laps"]["a"]
    path.write_text(json.dumps(fields))
    assert load(path, Bests, 1) == Bests({"é": 0.1})
