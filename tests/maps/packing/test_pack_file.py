import shutil
from pathlib import Path

import msgspec
import pytest

from game.profile.record_keys import record_keys
from maps.catalogue import check_map, known_maps, load_course, own_folder
from maps.packing.bundle import pack_map, unpack_map
from maps.packing.pack_file import HEAD, MAP_FILES, PACKED_MAP
from race.season.venues import calendar_name, on_calendar
from rules.cars.catalogue import load_spec
from store.blocks import Format, pack_all
from store.errors import FileError
from tests.game.commands.test_map import run
from tests.maps.generated import stadium, write_map

KEPT = Path(__file__).parents[2] / "data" / "maps" / "v1.hairpin-map"


def test_a_packed_map_is_the_same_map_with_its_source_gone(tmp_path):
    source = write_map(tmp_path / "mine" / "My Oval.tmx", stadium())
    report, car = check_map(source), load_spec("mclaren")
    keys = record_keys(load_course(source), car)
    assert run("pack", source, packed := own_folder() / "gift.hairpin-map").exit_code == 0
    shutil.rmtree(tmp_path / "mine")
    assert check_map("gift") == report
    assert record_keys(on_calendar(calendar_name(packed)), car) == keys
    assert isinstance(run("guide", "gift").exception, FileError)
    assert isinstance(run("pack", "meadow", packed).exception, FileError)


def test_the_kept_file_opens_goes_into_a_replay_and_unpacks(tmp_path):
    course = load_course(str(KEPT))
    assert (course.name, course.title, course.board.counts()) == ("v1", "Kept", {"mud": 1})
    assert len(unpack_map(pack_map(course.document)).files) == 3
    assert run("unpack", KEPT, out := tmp_path / "again.tmx").exit_code == 0
    assert check_map(str(out)) == check_map(str(KEPT))
    assert {path.parent.name for path in load_course(str(out)).document.files[1:]} == {"again-art"}


def test_a_map_keeps_its_name_beside_its_packed_copy():
    source = write_map(own_folder() / "oval.tmx", stadium())
    shutil.copy(KEPT, own_folder() / "oval.hairpin-map")
    assert known_maps()["oval"] == Path(source)


def holding(files):
    blocks = [(HEAD, {"title": "A"}), (MAP_FILES, files)]
    return PACKED_MAP.opening + pack_all((tag, msgspec.msgpack.encode(v)) for tag, v in blocks)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not a Hairpin packed map"),
        (KEPT.read_bytes()[:-9], "damaged or cut off"),
        (Format("", PACKED_MAP.tag, 2).opening, "a newer Hairpin"),
        (holding({"../0-a.tmx": b"<map/>"}), "name is not plain"),
        (holding({"0-a.tmx": b'<map><tileset source="../a.tsx"/></map>'}), "outside itself"),
        (holding({"0-a.tmx": b'<map width="2100" height="2100"><cut'}), "damaged: it spans 2,100"),
        (holding({f"{n}-a.png": b"" for n in range(5001)}), "5000"),
        (holding({"0-a.tmx": bytes(2**21)}), "limit of 1 MB"),
    ],
    ids=lambda data: data if isinstance(data, str) else "",
)
def test_a_faulty_file_is_refused_and_writes_nothing(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr("maps.packing.pack_file.MOST_MB", 1)
    (path := tmp_path / "gift.hairpin-map").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        load_course(str(path))
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [path]
