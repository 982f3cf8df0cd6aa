import struct
import zlib
from itertools import product
from operator import setitem

import pytest
import zstandard

from race.replay.format import REPLAY
from race.replay.library import read_card
from race.replay.playback import Replay
from race.replay.recorder import Recorder, recorded
from race.simulate import run
from store import blocks, growing
from store.errors import FileError
from store.versioned import NewerFile
from tests.race.replay.films import altered, film, full_disk
from tests.race.scenes import ai_race, drive


def use_all_of(path):
    replay = Replay(path)
    for span in replay.spans:
        replay.frame(span.first)
    return replay.course, replay.events(), replay.results(), replay.summary()


def block_that_unpacks_to(size):
    frame = zstandard.FRAME_HEADER + struct.pack("<BI", 0xA0, size)
    return struct.pack("<4sIII", b"DATA", len(frame), size, zlib.crc32(b"DATA" + frame)) + frame


def test_a_file_cut_anywhere_plays_as_far_as_it_is_whole_and_says_so(live, tmp_path):
    whole, path = live.path.read_bytes(), tmp_path / "cut.hairpin"
    notes = [b for b in blocks.BlockFile(live.path, REPLAY).blocks if b.tag == b"NOTE"]
    ends = [span.last for span in Replay(live.path).spans]
    for size in range(0, len(whole), len(whole) // 23):
        path.write_bytes(whole[:size])
        written = sum(note.offset + note.packed <= size for note in notes)
        if not written:
            with pytest.raises(FileError, match=r"cut\.hairpin"):
                Replay(path)
            continue
        replay = Replay(path)
        assert (replay.last, replay.cut_off) == (ends[written - 1], True)
        assert "cut off" in replay.warning
        assert read_card(path).seconds == replay.end_s


@pytest.mark.parametrize(("byte", "bit"), [(99, 0), *product(range(-16, 0), (0, 7))])
def test_a_damaged_byte_ends_the_replay_there(live, tmp_path, byte, bit):
    """The 16 bytes before a block are its label."""
    data, span = bytearray(live.path.read_bytes()), Replay(live.path).spans[3]
    data[span.data.offset + byte] ^= 1 << bit
    (path := tmp_path / "a.hairpin").write_bytes(data)
    assert (Replay(path).last, Replay(path).cut_off) == (span.first, True)


def test_a_recording_that_is_never_closed_is_at_most_five_seconds_behind(ring, tmp_path):
    race = ai_race(ring)
    recorder = Recorder(race, tmp_path / "a.hairpin")
    for _ in range(4):
        assert 0 <= race.time_s - Replay(recorder.path).end_s < 5
        drive(race, 2.9)
    recorder.close()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a Hairpin replay"),
        (b"PK\3\4" + bytes(99), "not a Hairpin replay"),
        (blocks.MAGIC + b"SAVE\1\0\0\0", "another kind of Hairpin file"),
        (REPLAY.opening + block_that_unpacks_to(2**30), "limit of 512 MB"),
    ],
)
def test_other_files_are_refused_by_name(tmp_path, data, cause):
    (path := tmp_path / "odd.hairpin").write_bytes(data)
    with pytest.raises(FileError, match=rf"odd\.hairpin.*{cause}"):
        Replay(path)


def test_a_newer_version_is_refused(live, tmp_path):
    (path := tmp_path / "a").write_bytes(
        blocks.MAGIC + b"PLAY\5\0\0\0" + live.path.read_bytes()[16:]
    )
    with pytest.raises(NewerFile, match="format 5"):
        Replay(path)


def car_of(setup):
    return setup["entrants"][0]["car"]


SHAPE, START = 0, 3
ABSURD = [
    (b"RULE", lambda setup: setup.update(entrants=[])),
    (b"RULE", lambda setup: setup["entrants"].pop()),
    (b"RULE", lambda setup: car_of(setup)["design"].update(body="submarine")),
    (b"RULE", lambda setup: car_of(setup)["design"]["crew"][0].update(role="cat")),
    (b"RULE", lambda setup: car_of(setup).update(top_speed_mph=float("nan"))),
    (b"RULE", lambda setup: setup["entrants"][0]["livery"].update(body=[0, 0, 999])),
    (b"ROAD", lambda course: course.update(decks=["<i8", [1], bytes(8)])),
    (b"ROAD", lambda course: course["road"].update(points=["|O", [1], bytes(8)])),
    (b"ROAD", lambda course: course.update(patches=[[1, b"junk"]])),
    (b"ROAD", lambda course: course["gates"].update(sectors=[1, 9999])),
    (b"DATA", lambda chunk: setitem(chunk["stepped"]["position"], SHAPE, [10**9, 6, 2])),
    (b"DATA", lambda chunk: setitem(chunk["keyed"]["out"], START, b"\xfe" * 6)),
    (b"DATA", lambda chunk: setitem(chunk["keyed"]["target"], START, b"\x0e" * 6)),
    (b"DATA", lambda chunk: chunk.update(keys=[])),
    (b"NOTE", lambda note: note.update(last=note["last"] + 10**6)),
    (b"NOTE", lambda note: note["results"][0].update(index=50)),
    (
        b"NOTE",
        lambda n: n["events"].append([n["last"], {"kind": "recovery", "time_s": 0, "car": 6}]),
    ),
]


@pytest.mark.parametrize(("tag", "change"), ABSURD)
def test_absurd_contents_are_refused_by_name(live, tmp_path, tag, change):
    with pytest.raises(FileError, match=r"odd\.hairpin.*damaged"):
        use_all_of(altered(live.path, tmp_path / "odd.hairpin", tag, change))


def test_on_a_full_disk_the_race_goes_on_and_what_was_written_plays(ring, tmp_path):
    race = ai_race(ring)
    with recorded(race, tmp_path / "a.hairpin") as recorder:
        drive(race, 10)
        with full_disk():
            drive(race, 6)
    assert recorder.message == "The recording has stopped: cannot write: No space left on device."
    assert race.time_s > 11
    assert (Replay(recorder.path).end_s, Replay(recorder.path).cut_off) == (5, True)


def test_a_folder_that_cannot_be_written_gives_a_message(ring, tmp_path):
    (tmp_path / "file").touch()
    race = ai_race(ring)
    with recorded(race, tmp_path / "file" / "a.hairpin") as recorder:
        drive(race, 1)
    assert recorder.message.startswith("This race is not being recorded: cannot write")


def test_an_existing_file_is_replaced_only_by_a_whole_recording(ring, tmp_path):
    (path := tmp_path / "a.hairpin").write_bytes(b"old")
    recorder = Recorder(ai_race(ring), path)
    with full_disk():
        recorder.close()
    assert (path.read_bytes(), recorder.path.name) == (b"old", "a.new.hairpin")
    film(ai_race(ring), path, 0)
    assert path.read_bytes() == b"old"
    assert Replay(tmp_path / "a.new (2).hairpin").cut_off
    with recorded(race := ai_race(ring, count=1, laps=1), path):
        run(race)
    assert not Replay(path).cut_off


def test_a_race_that_is_interrupted_is_recorded_to_its_last_step(ring, tmp_path):
    race = ai_race(ring)
    with pytest.raises(SystemExit), recorded(race, tmp_path / "a.hairpin"):
        drive(race, 1.05)
        raise SystemExit
    assert Replay(tmp_path / "a.hairpin").last == race.state.tick
    assert Replay(tmp_path / "a.hairpin").summary()["cut_off"]


def test_a_recording_stops_short_of_the_size_that_could_not_be_opened(ring, tmp_path, monkeypatch):
    race = ai_race(ring)
    with recorded(race, tmp_path / "a.hairpin") as recorder:
        monkeypatch.setattr(growing, "LIMIT_MB", 0)
        drive(race, 6)
    assert "limit" in recorder.message
    assert Replay(recorder.path).cut_off


def test_a_replay_opens_when_the_user_folder_cannot_be_written(live, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HAIRPIN_HOME", str(tmp_path / "file" / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert Replay(live.path).course.road.length_m == live.race.course.road.length_m
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "file"))
    with pytest.raises(FileError, match="cannot write"):
        assert Replay(live.path).course
