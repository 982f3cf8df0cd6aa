from pathlib import Path

import numpy as np
import pytest

from race.lapchart.from_race import to_chart
from race.replay.playback import Replay
from race.saves.files import SAVE, head_of
from race.saves.realtime import resume_race, save_race
from store.errors import FileError
from tests.race.replay.films import RING, altered, full_disk, state_of
from tests.race.scenes import ai_race, course_named, drive, lights_out, own_race, write_map

DATA = Path(__file__).parents[2] / "data" / "replays"


@pytest.fixture(scope="module")
def saved(ring, tmp_path_factory):
    race, path = ai_race(ring, count=4), tmp_path_factory.mktemp("saves") / "a.hairpin-save"
    drive(race, 8.05)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HAIRPIN_HOME", str(path.parent))
        save_race(race, path)
    return race, path


def test_a_save_resumes_to_the_same_state_and_twice_gives_one_race(saved):
    race, path = saved
    first, second = resume_race(path), resume_race(path)
    assert (state_of(first), first.setup) == (state_of(race), race.setup)
    assert drive(first, 2) == drive(second, 2)
    assert state_of(first) == state_of(second)
    assert head_of(path).map == "ring"


def test_a_race_whose_wear_was_settled_before_the_lights_resumes(ring, tmp_path):
    to_chart(race := ai_race(ring))
    save_race(race, tmp_path / "save")
    assert state_of(resume_race(tmp_path / "save")) == state_of(race)


def test_a_battered_race_resumes(live, tmp_path):
    save_race(live.race, tmp_path / "save")
    assert live.race.state.dice.thrown
    assert state_of(resume_race(tmp_path / "save")) == state_of(live.race)


def test_a_race_on_a_hex_map_goes_on_as_it_would_have(tmp_path):
    race = lights_out(ai_race(course_named("redrock")))
    drive(race, 1)
    save_race(race, tmp_path / "save")
    resumed = resume_race(tmp_path / "save")
    assert state_of(resumed) == state_of(race)
    assert drive(resumed, 2) == drive(race, 2)
    assert resumed.frame().position == pytest.approx(race.frame().position)
    assert resumed.frame().distance_m == pytest.approx(race.frame().distance_m)


def test_a_save_outlives_its_map_and_can_be_saved_again(tmp_path):
    race = ai_race(write_map(tmp_path / "gone.tmx", RING))
    save_race(race, tmp_path / "save")
    (tmp_path / "gone.tmx").unlink()
    save_race(resume_race(tmp_path / "save"), tmp_path / "save")
    resumed = resume_race(tmp_path / "save")
    assert (state_of(resumed), resumed.course.name) == (state_of(race), "gone")


def test_a_full_disk_leaves_the_old_save_loadable(ring, tmp_path):
    race = ai_race(ring)
    save_race(race, tmp_path / "save")
    before = state_of(race)
    drive(race, 1)
    with full_disk():
        with pytest.raises(FileError, match="No space left"):
            save_race(race, tmp_path / "save")
        assert state_of(resume_race(tmp_path / "save")) == before


def test_fields_that_a_save_lacks_come_from_a_fresh_state(saved, tmp_path):
    def make_older(state):
        del state["watch"], state["minds"]["pace"], state["harm"]["conditions"][1]["fuel_gal"]
        state["minds"]["lane"][1][0] = 99

    race, path = saved
    state = resume_race(altered(path, tmp_path / "old", b"STAT", make_older, SAVE)).state
    assert (state.driver_state.pace == race.state.driver_state.pace).all()
    assert (state.tick, state.driver_state.lane[0]) == (race.state.tick, 0)
    assert state.damage.conditions[1].fuel_gal > 0


def set_first(array, value):
    array[1][0] = value


@pytest.mark.parametrize(
    "change",
    [
        lambda state: set_first(state["fleet"]["bodies"]["position"], np.nan),
        lambda state: set_first(state["fleet"]["surface"], 77),
        lambda state: set_first(state["timing"]["order"], 9),
        lambda state: set_first(state["sights"]["aim"], 9),
        lambda state: state["watch"].update(slow_s=["f", [0.0]]),
        lambda state: state["watch"].update(slow_s=["O", [0.0]]),
        lambda state: state["harm"]["conditions"][0]["parts"].popitem(),
        lambda state: state["harm"]["conditions"].pop(),
        lambda state: set_first(state["fleet"]["skids"]["gauge"], 50.0),
        lambda state: set_first(state["fleet"]["tow"], 9.0),
        lambda state: state.update(swapped=[12]),
        lambda state: state.update(tick=10**15),
    ],
)
def test_an_absurd_state_is_refused_by_name(saved, tmp_path, change):
    with pytest.raises(FileError, match="odd-save: the state: this is damaged"):
        resume_race(altered(saved[1], tmp_path / "odd-save", b"STAT", change, SAVE))


def test_a_cut_off_save_is_refused(saved, tmp_path):
    (tmp_path / "save").write_bytes(saved[1].read_bytes()[:-5])
    with pytest.raises(FileError, match="cut off"):
        resume_race(tmp_path / "save")


def test_the_wheel_changes_hands_and_that_is_saved(ring, tmp_path):
    race, own = own_race(ring, count=2)
    rival = 1 - own
    race.hand_to_ai(own)
    race.take_wheel(rival)
    save_race(lights_out(race), tmp_path / "save")
    race = resume_race(tmp_path / "save")
    assert (race.seats, race.state.unofficial) == ([rival], True)
    drive(race, 1)
    speed = np.abs(race.frame().velocity)
    assert (speed[own] > 3, speed[rival]) == (True, 0)
    drive(race, 1, rival, throttle=1.0)
    assert abs(race.frame().velocity[rival]) > 3


def test_files_of_the_third_format_keep_their_levels_and_a_skid():
    replay, race = Replay(DATA / "v3.hairpin"), resume_race(DATA / "v3.hairpin-save")
    for setup, frame in ((replay.setup, replay.frame(replay.last)), (race.setup, race.frame())):
        assert [each.level for each in setup.entrants] == ["98", "club", "75"]
        assert frame.skid[0] > 0.9 and frame.slip[0] > np.radians(15)
        assert 0.6 < frame.push_left[0] < 0.8
    events = drive(race, 3)
    assert (race.frame().distance_m > frame.distance_m + 60).all()
    assert not {"control_roll", "contact"} & {event.kind for event in events}


@pytest.mark.parametrize(("version", "has_them"), [(3, False), (4, True)])
def test_a_race_keeps_the_spare_cars_and_dodging_that_it_began_with(version, has_them):
    name = f"v{version}.hairpin"
    for setup in (Replay(DATA / name).setup, resume_race(DATA / f"{name}-save").setup):
        assert setup.spare_cars == setup.rules.dodging == has_them


def test_a_save_of_the_first_format_resumes():
    race = resume_race(DATA / "v1.hairpin-save")
    before = race.frame().distance_m
    assert race.state.tick == 360
    drive(race, 1)
    assert (race.frame().distance_m > before + 10).all()
