import dataclasses
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from race.replay.ghosts import LapTracer, best_ghost, ghost_of, keep_if_best, read_ghost
from race.replay.library import Library, read_card
from race.replay.playback import Replay
from race.replay.recorder import Recorder
from race.simulate import run
from store.errors import FileError
from tests.race.scenes import ai_race, drive
from tests.store.test_files import refusing

DATA = Path(__file__).parents[2] / "data" / "replays"


@pytest.fixture
def library(live):
    """Four automatic recordings, `a` the oldest."""
    library = Library()
    library.recent_folder.mkdir(parents=True)
    for age, name in enumerate("abcd"):
        os.utime(shutil.copy(live.path, library.new_path(name)), (1000 + age, 1000 + age))
    return library


def names(library):
    return [entry.name for entry in library.entries()]


def test_pruning_takes_the_oldest_unkept_and_spares_ghosts(library, live):
    keep_if_best("key", ghost_of(Replay(live.path), 0))
    library.keep(library.entries()[-1])
    pruned = library.prune(2.5 * live.path.stat().st_size / 2**20)
    assert ([entry.name for entry in pruned], names(library)) == (["b"], ["d", "c", "a"])
    assert best_ghost("key")


def test_a_recording_under_way_is_neither_pruned_nor_deleted(library, ring):
    recorder = Recorder(ai_race(ring), library.new_path("now"))
    os.utime(recorder.path, (1, 1))
    library.prune(0)
    assert names(library) == ["d", "now"]
    with pytest.raises(FileError, match="still being recorded"):
        library.delete(library.entries()[-1])
    recorder.close()
    library.delete(library.entries()[0])
    assert names(library) == ["d"]


def test_a_name_is_made_safe_and_overwrites_nothing(library, tmp_path):
    renamed = [library.rename(entry, "../my: race") for entry in library.entries()[:2]]
    assert [entry.name for entry in renamed] == ["-my- race", "-my- race (2)"]
    assert all(entry.kept and entry.path.parent == library.kept_folder for entry in renamed)
    assert library.rename(renamed[0], "nul").name == "Race nul"
    copies = [library.save_copy(renamed[1], tmp_path) for _ in range(2)]
    assert copies[0] != copies[1]
    assert copies[1].read_bytes() == renamed[1].path.read_bytes()


def test_a_card_has_the_result_and_a_picture(live, ring, tmp_path):
    card = read_card(live.path)
    assert (card.head.title, card.seconds, card.cut_off) == ("ring", live.race.time_s, False)
    assert card.results[0]["driver"] == live.race.results()[0].driver
    assert complex(*card.head.outline[0]) == pytest.approx(ring.road.points[0], abs=0.1)
    png = next((DATA.parent / "tiled" / "art").glob("*.png")).read_bytes()
    recorder = Recorder(ai_race(ring), tmp_path / "a.hairpin")
    recorder.add_picture(png)
    recorder.close()
    assert (card.picture, read_card(recorder.path).picture) == (None, png)


def test_a_ghost_is_where_its_car_was_and_gives_the_gap_to_another(live):
    replay = Replay(live.path)
    winner, second = (result.index for result in replay.results()[:2])
    ghost, lap = ghost_of(replay, winner, 2), replay.laps[winner][1]
    began_s = lap.time_s - lap.seconds
    for tick in range(int(began_s * 60) // 3 * 3 + 6, int(lap.time_s * 60) - 6, 39):
        frame = live.frames[tick]
        assert abs(ghost.pose(frame.time_s - began_s).position - frame.position[winner]) < 0.06
        assert ghost.gap_of(frame, winner) == pytest.approx(0, abs=0.06)
    other = replay.laps[second][1]
    gap_s = ghost.gap_s(ghost.lap_m, other.seconds)
    assert gap_s == pytest.approx(other.seconds - lap.seconds, abs=0.06)
    assert ghost_of(replay, winner, 3) is None


def test_a_live_lap_becomes_the_best_ghost_only_if_it_is_quicker(ring):
    race = ai_race(ring, laps=2)
    tracer = LapTracer(race, 0)
    drive(race, 24)
    standing = tracer.last
    run(race)
    assert tracer.last.seconds == race.frame().best_lap_s[0] < standing.seconds
    assert [keep_if_best("k", each) for each in (standing, tracer.last, standing)] == [1, 1, 0]
    assert np.allclose(best_ghost("k").trace, tracer.last.trace, rtol=0, atol=0.001)
    assert best_ghost("another") is None


def test_a_ghost_of_the_first_format_loads():
    ghost = read_ghost(DATA / "v1.ghost")
    assert ghost.pose(ghost.seconds).position.real == pytest.approx(100, abs=1)


def test_a_ghost_that_cannot_be_read_is_not_replaced_by_a_slower_one(monkeypatch):
    ghost = read_ghost(DATA / "v1.ghost")
    keep_if_best("k", ghost)
    with monkeypatch.context() as patch, pytest.raises(FileError, match="Access is denied"):
        refusing(patch, "open", 6)
        keep_if_best("k", dataclasses.replace(ghost, seconds=ghost.seconds + 1))
    assert best_ghost("k").seconds == ghost.seconds
