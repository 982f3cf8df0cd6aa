import numpy as np
import pytest
from msgspec.structs import replace

from game.sound.jukebox import PEAK, RACE_LEVEL, Jukebox
from game.sound.mixer import CEILING
from game.sound.noises import BLOWS, TAKES, impact
from game.sound.race_sound import Ear
from rules.cars.catalogue import load_spec
from rules.events import Finish
from rules.motion import Motion
from rules.terrain import Gear, Surface
from sprites.camera import Lens
from tests.game.sound.recording import (
    above_hz,
    all_differ,
    colour,
    contact,
    pitch_hz,
    record,
    rms,
    setup_of,
    steady,
)

ENGINE, EFFECTS = (1, 1, 0), (1, 0, 1)


def test_pitch_rises_with_speed_and_drops_at_each_of_six_shifts():
    heard = record(lambda t: {"velocity": 10 * t, "throttle": 1}, 9.2, volumes=ENGINE)
    steps = np.diff([pitch_hz(part) for part in np.split(heard, 92)])
    falling = steps < 0
    assert np.count_nonzero(falling[1:] & ~falling[:-1]) == 6
    assert np.mean(steps > 0) > 0.7


def test_a_speed_that_wavers_at_a_shift_does_not_hunt_between_gears():
    heard = record(lambda t: {"velocity": 82 + np.sin(9 * t), "throttle": 1}, 3, volumes=ENGINE)
    pitches = [pitch_hz(part) for part in np.split(heard, 30)[5:]]
    assert max(pitches) / min(pitches) < 1.06


def test_the_throttle_revs_the_engine_on_the_grid():
    idle, revved = (steady(time_s=-2, throttle=throttle) for throttle in (0, 1))
    assert pitch_hz(revved) > 2.5 * pitch_hz(idle)


def test_lifting_off_is_quieter_and_duller():
    on, off = (steady(volumes=ENGINE, velocity=60, throttle=throttle) for throttle in (1, 0))
    assert rms(off) < 0.7 * rms(on)
    assert colour(off)[10:].sum() < colour(on)[10:].sum()


def test_each_kind_of_car_has_its_own_voice():
    setups = [setup_of(kind="f1"), setup_of(kind="road")]
    setups += [setup_of(kind="offroad", gear=gear) for gear in Gear]
    assert all_differ(steady(setup, velocity=90, throttle=1, volumes=ENGINE) for setup in setups)


def test_each_surface_and_each_material_has_its_own_sound():
    assert all_differ(steady(volumes=EFFECTS, velocity=20, surface=s) for s in Surface)
    assert all_differ(impact(material) for material in BLOWS)


def test_a_rival_is_heard_on_its_side_fainter_far_off_and_higher_when_closing():
    def rival(x_m, speed_mps=60):
        both = steady(setup_of(2), ENGINE, position=[0, x_m], velocity=[60, speed_mps])
        return both - steady(volumes=ENGINE, velocity=60)

    right, left = rival(10), rival(-10)
    assert rms(right[:, 1]) > 2 * rms(right[:, 0])
    assert rms(left[:, 0]) > 2 * rms(left[:, 1])
    assert rms(rival(60)) < rms(right) / 2
    assert rms(rival(300)) == 0
    assert pitch_hz(rival(-20, 90)) / pitch_hz(rival(20, 90)) == pytest.approx(373 / 313, rel=0.02)


def test_impacts_grow_with_closing_speed_and_are_rationed_for_each_car():
    def level(*contacts):
        return rms(record(lambda _: {}, 1.5, setup_of(2), EFFECTS, contacts))

    first = contact(20, 0.1)
    assert 0 < level(contact(5, 0.1)) < level(first) < level(contact(60, 0.1))
    assert level(first, contact(20, 0.3)) == level(first)
    assert level(first, contact(20, 0.3, car=1, other=0)) == level(first)
    for second in (contact(20, 0.7), contact(20, 0.3, car=1), contact(80, 0.3)):
        assert level(first, second) > 1.2 * level(first)


def pile_up(volumes):
    values = {"velocity": 90, "throttle": 1, "motion": Motion.SPIN, "surface": Surface.DEBRIS}
    crashes = [contact(200, 0.2, car, material="armco") for car in range(20)]
    events = [Finish(0.1, 0, 1), *crashes]
    return record(lambda _: values, 1, setup_of(20), volumes, events)


def test_a_pile_up_under_a_fanfare_leaves_room_for_the_music(monkeypatch):
    monkeypatch.setattr(Jukebox, "peak", RACE_LEVEL * PEAK)
    assert 0.4 < np.abs(pile_up((1, 1, 1))).max() <= 1 - RACE_LEVEL * PEAK


def test_the_loudest_moment_leaves_room_for_a_menu_cue():
    assert CEILING < np.abs(pile_up((1, 1, 1))).max() < 0.9


@pytest.mark.parametrize("volumes", [(0, 1, 1), (1, 0, 0), (float("nan"), 1, 1), (-1, 1, 1)])
def test_no_volume_is_silence(volumes):
    assert not pile_up(volumes).any()


def test_late_frames_leave_no_gap():
    frames_s = (0.016, 0.016, 0.2, 0.005, 0.05)
    heard = record(lambda t: {"velocity": 20 * t, "throttle": 1}, 3, frames_s=frames_s)
    assert min(rms(part) for part in np.split(heard, 300)[10:]) > 0.02


@pytest.mark.parametrize("material", BLOWS)
def test_most_of_a_crash_is_high_enough_for_a_laptop(material):
    assert all(above_hz(impact(material, take), 300) > 0.5 for take in range(TAKES))


@pytest.mark.parametrize("angle", [0, 1, 2.5, 4])
def test_what_is_on_the_right_of_a_turned_picture_is_heard_on_the_right(angle):
    lens = Lens(0j, 8, angle, (1280, 720))
    left, right = Ear(0, lens.right).gains(lens.to_world(800 + 360j), 1)
    assert right > 2 * left


def test_an_electric_car_whines_higher_with_speed_and_never_changes_gear():
    setup, design = setup_of(kind="road"), load_spec("mclaren").design
    design = replace(design, engine=replace(design.engine, plant="large"))
    car = replace(setup.entrants[0].car, design=design)
    setup = replace(setup, entrants=(replace(setup.entrants[0], car=car),))
    heard = record(lambda t: {"velocity": 30 * t, "throttle": 1}, 3, setup, ENGINE)
    pitches = [pitch_hz(part) for part in np.split(heard, 15)]
    assert pitches == sorted(set(pitches)) and pitches[-1] > 1000
