from dataclasses import replace as altered
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from ai.levels import Level
from race.frames.frame import Out
from race.race import Race
from race.replay.playback import Replay
from race.replay.recorder import recorded
from race.saves.realtime import resume_race, save_race
from race.timing.lap_estimate import at_wear, estimate, scaled_wear
from rules.house import DEFAULT
from rules.phrases import phrase
from rules.skills import Skills
from rules.terrain import COMPOUNDS, Tyres
from rules.units import MILE_M
from rules.wear import shod
from rules.weather import Rain, Weather
from tests.race.replay.films import RING
from tests.race.scenes import (
    ai_race,
    course_named,
    drive,
    lights_out,
    of_kind,
    own_race,
    place,
    spec_named,
    write_map,
)
from tests.race.wearing import flying_lap

DATA = Path(__file__).parents[2] / "data" / "replays"
MCLAREN = spec_named("mclaren")


def wearing(multiple):
    return replace(DEFAULT, damage=0, wear=multiple)


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("wear") / "ring.tmx", RING)


def test_the_estimate_is_a_real_lap(ring):
    soft = shod(MCLAREN, Tyres.SOFT)
    lap_s, use = estimate(ring, soft, 1)
    driven = flying_lap(ring, soft, replace(wearing(0.1), push=False), Weather.LIGHT_RAIN)
    assert (lap_s, use.fuel_gal, use.tyre_percent) == pytest.approx(driven[:3], rel=0.03)
    assert use.brake_percent == pytest.approx(driven[3], rel=0.1, abs=0.02)


def test_in_heavy_rain_rain_tyres_beat_slicks_by_8_percent():
    course = course_named("comet")
    rain, soft = (estimate(course, shod(MCLAREN, t), 2).lap_s for t in (Tyres.RAIN, Tyres.SOFT))
    assert rain < soft * 0.92


@pytest.mark.parametrize(
    ("laps", "stops"), [(1, 0), (3, 0), (4, 1), (6, 1), (7, 2), (10, 2), (138, 2)]
)
def test_scaled_wear_asks_the_mclaren_for_so_many_stops(laps, stops):
    course = course_named("meadow")
    wear = scaled_wear(course, laps)
    tank_laps = int(25 / (estimate(course, MCLAREN).use.fuel_gal * wear))
    assert -(-laps // tank_laps) - 1 == stops
    assert (wear < 1.03) == (laps * course.road.length_m > 185 * MILE_M)


def test_where_none_can_refuel_the_fuel_lasts(ring):
    course = altered(ring, pit=None)
    lap = at_wear(estimate(course, MCLAREN).use, 100, course, 50, MCLAREN)
    assert 15 < lap.fuel_gal * 50 < 25
    race = ai_race(course, cars=["mclaren"], laps=1, rules=wearing(100))
    while not race.over:
        drive(race, 1)
    assert race.results()[0].status == "finished" and 0 < race.frame().fuel[0] < 0.5


def test_a_car_that_runs_dry_retires(ring):
    rules = replace(wearing(100), spare_cars=False)
    race, car = own_race(course_named("meadow"), car="mclaren", rules=rules)
    race.state.damage.conditions[car].fuel_gal = 0.5
    (out,) = of_kind(drive(lights_out(race), 4, car, throttle=1), "retirement")
    frame = race.frame()
    assert (out.reason, frame.out[car], frame.fuel[car]) == (phrase("out.no_fuel"), Out.FUEL, 0)
    assert car in race.state.fleet.coasting_mps2


def test_the_estimate_allows_for_push():
    course = course_named("meadow")
    lap_s, use = estimate(course, MCLAREN, push=True)
    driven = flying_lap(course, MCLAREN, wearing(0.1), Weather.DRY)
    assert lap_s == pytest.approx(driven[0], rel=0.015)
    assert use.tyre_percent == pytest.approx(driven[2], rel=0.05)


def test_a_skid_wears_tyres_faster_and_nothing_wears_with_wear_off(stadium):
    def worn(multiple, push):
        race, car = own_race(stadium, count=1, rules=wearing(multiple))
        place(lights_out(race), car, 100, -9, speed_mps=30)
        drive(race, 0.5, car, steer=1, throttle=0.125, push=push)
        before, at_mps = race.state.wear.tyre_miles[car], abs(race.frame().velocity[car])
        drive(race, 0.1, car, steer=1, throttle=0.125, push=push)
        return (race.state.wear.tyre_miles[car] - before) / at_mps

    assert worn(1, True) == pytest.approx(worn(1, False) * 1.5, rel=0.1)
    assert worn(1, False) > worn(0, True) == 0


def test_the_aids_ask_for_less_speed_in_a_storm():
    def urgency(weather):
        race, car = own_race(course_named("harbour"), weather=weather)
        safe_mps = race.ai_drivers.lanes_of(car)[1].safe_mps
        place(lights_out(race), car, 0, speed_mps=safe_mps[1, 0] * 0.9)
        return safe_mps[1].min(), race.guidance(car).urgency[0]

    (dry_mps, _), (wet_mps, wet_urgency) = urgency(Weather.DRY), urgency(Weather.STORM)
    assert wet_mps < dry_mps * 0.65 and wet_urgency > 0.5


def test_rain_comes_with_an_event_and_the_drivers_learn_it_one_at_a_time(ring, monkeypatch):
    race = ai_race(ring, count=12, laps=1, weather=Weather.CHANGING, seed=1)
    change, learnt = race.wear.sky.next_change, []
    assert race.frame().rain == Rain.NONE
    monkeypatch.setattr(race.ai_drivers, "refit", lambda *_: learnt.append(race.state.tick))
    (event,) = of_kind(drive(lights_out(race), change.from_s + 3), "rain_change")
    assert event.rain == race.frame().rain == change.rain
    assert 0 < race.frame().wetness < 0.2 and (race.fleet.limits.grip_share < 1).all()
    assert len(set(learnt)) == len(learnt) >= 12


def test_skills_and_rain_count_in_a_race(ring):
    setup = ai_race(ring, count=2, cars=["ferrari"], weapons=True, weather=Weather.STORM).setup
    skilled = [replace(each, skills=Skills(driver=6, driver_gunnery=5)) for each in setup.entrants]
    race = lights_out(Race(ring, replace(setup, entrants=tuple(skilled))))
    race.state.targeting.free[:] = True
    shot = of_kind(drive(race, 8), "shot")[0]
    assert (shot.modifiers["skill"], shot.modifiers["rain"]) == (5, -3)
    assert "bad road" not in shot.modifiers
    race.fleet.shake(0, 1)
    assert race.state.fleet.control_checks.hazards[0].fades_per_s > 1
    assert -6 in race.fleet.lose_control(0, race.time_s)[0].modifiers.values()


def test_a_wet_worn_race_is_saved_and_replayed(ring, tmp_path):
    race = ai_race(ring, levels=[Level.ACE], laps=1, rules=wearing(60), weather=Weather.CHANGING)
    with recorded(race, tmp_path / "a.hairpin"):
        drive(lights_out(race), race.wear.sky.next_change.from_s + 2.5)
    live, shown = race.frame(), Replay(tmp_path / "a.hairpin").frame(race.state.tick)
    for name in ("fuel", "tyre_wear", "brake_wear", "compound", "rain", "wetness"):
        assert getattr(shown, name) == pytest.approx(getattr(live, name), abs=0.006)
    assert live.fuel < 1 and live.wetness > 0
    save_race(race, tmp_path / "save")
    resumed = resume_race(tmp_path / "save")
    assert resumed.wear.specs == race.wear.specs
    assert drive(resumed, 2) == drive(race, 2)
    assert resumed.frame().fuel == pytest.approx(race.frame().fuel)


def test_files_of_the_second_format_keep_their_rain_and_wear():
    replay, race = Replay(DATA / "v2.hairpin"), resume_race(DATA / "v2.hairpin-save")
    assert race.setup.rules.push_gauge and not replay.setup.rules.push_gauge
    for frame in (replay.frame(replay.last), race.frame()):
        assert (frame.rain, frame.wetness) == (Rain.LIGHT, 1)
        assert np.all(frame.compound == COMPOUNDS.index(Tyres.RAIN))
        assert frame.fuel.max() < 0.95 and frame.tyre_wear.min() > 0.01
    drive(race, 2)
    assert (race.frame().fuel < frame.fuel).all()


def test_earlier_files_are_dry_and_unworn():
    replay = Replay(DATA / "v1.hairpin")
    for frame in (replay.frame(replay.last), resume_race(DATA / "v1.hairpin-save").frame()):
        assert (frame.rain, frame.wetness, frame.tyre_wear.max()) == (Rain.NONE, 0, 0)
        assert np.all(frame.compound == COMPOUNDS.index(Tyres.HARD))
