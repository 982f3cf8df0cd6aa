import numpy as np
import pytest
from msgspec.structs import replace

from maps.course import Deck
from physics.controls import Controls
from race.frames.frame import Job, Notice, PitPhase
from race.orders.turns import OrderTurns
from race.pits.autopilot import AutopilotPath
from race.pits.boxes import boxes
from race.pits.giving_way import OtherCar, may_pull_out
from race.pits.lane import LanePosition
from race.race import Race
from race.saves.realtime import resume_race, save_race
from race.timing.lap_estimate import at_wear, estimate, scaled_wear
from rules.combat.aim import Hold
from rules.house import DEFAULT
from rules.phrases import phrase
from rules.pits import LIMIT_MPS, Service
from rules.terrain import Tyres
from tests.race.pits.rush import rush
from tests.race.rewinding import assert_rewinds_truly
from tests.race.scenes import (
    ai_race,
    course_named,
    drive,
    lights_out,
    of_kind,
    own_race,
    place,
    play_turn,
    spec_named,
    write_map,
)

SOFTS = Service(Tyres.SOFT)


def until(race, done, seconds=60, controls=None):
    events = []
    for _ in range(seconds * 60):
        if done():
            return events
        events += race.step(controls or {})
    raise AssertionError("it never happened")


def approaching(course, laps=3, **terms):
    """A person, 80 m before the way through the pits on the first lap."""
    race, car = own_race(course, laps=laps, **terms)
    place(lights_out(race), car, race.pits.way.road_from_m - 80, speed_mps=25)
    return race, car


def at_the_limit(course, speed_mps):
    """A person who has driven in by hand, and is about to cross the line."""
    race, car = approaching(course)
    way = race.pits.way
    sample = int(way.limit_from_m / way.route.step_m) - 1
    place(race, car, way.road_from_m + way.limit_from_m)
    race.fleet.put(car, way.route.points[sample], np.angle(way.route.directions[sample + 9]))
    race.state.fleet.bodies.velocity[car] = speed_mps * way.route.directions[sample + 9]
    return race, car


def phase(race, car):
    return race.pits.state.phase[car]


def test_a_called_car_drives_in_is_served_and_is_handed_back(oval, tmp_path):
    race, car = approaching(oval, weapons=True)
    race.state.targeting.free[car] = True
    assert race.pits.call(car, SOFTS) is None
    assert race.frame().pit[car] == PitPhase.CALLED
    events = until(race, lambda: race.pits.state.work[car] > 0.5)
    frame = race.frame()
    assert abs(frame.position[car] - boxes(oval, race.setup).points[car]) < 0.7
    assert (frame.notice[car], frame.hold[car]) == (Notice.NONE, Hold.COLD)
    assert frame.pit_job[car] == Job.WHEELS

    save_race(race, tmp_path / "stop.hairpin")
    race = resume_race(tmp_path / "stop.hairpin")
    wild = {car: Controls(steer=1, throttle=1)}
    events += until(race, lambda: phase(race, car) == PitPhase.NONE, controls=wild)
    told = [event.kind for event in events if event.kind not in ("sector", "lap")]
    assert told == ["pit_entry", "pit_stop", "pit_exit"]
    assert race.wear.specs[car].tyres is Tyres.SOFT
    assert (race.results()[0].pit_stops, race.results()[0].laps) == (1, 1)
    assert not race.pits.drives(car)


def test_an_electric_car_is_recharged_and_has_its_boosters_renewed(oval):
    rules = replace(DEFAULT, wear=1, spare_cars=False)
    race, car = approaching(oval, car="volt", rules=rules)
    plant = race.state.damage.conditions[car]
    full, plant.fuel_gal = plant.fuel_gal, 0.8 * plant.fuel_gal
    race.state.targeting.arsenals[car].boosters_spent = (0, 1)
    race.pits.call(car, Service(fuel_gal=full, ammunition=True))
    (stop,) = of_kind(until(race, lambda: phase(race, car) == PitPhase.LANE_OUT), "pit_stop")
    assert "pit.charge" in repr(stop)
    assert (plant.fuel_gal, race.using.left(car, 0)) == (pytest.approx(full, rel=0.02), 2)


def test_a_stop_that_is_rewound_is_done_once_and_the_same_way(oval):
    race, car = approaching(oval, rules=replace(DEFAULT, wear=1))
    race.pits.call(car, SOFTS)
    until(race, lambda: race.pits.state.work[car] > 0.5)
    again = assert_rewinds_truly(race)
    assert (again.results()[0].pit_stops, again.wear.specs[car].tyres) == (1, Tyres.SOFT)


def test_a_field_pits_together_with_no_contact_and_team_mates_take_turns(oval):
    counted = rush(oval, cars=6, teams=True)
    assert (counted.stops, counted.lane_contacts, counted.crashes) == (6, 0, 0)
    assert counted.miscounted == 0
    assert 5 < counted.longest_wait_s < 25


def test_a_drawn_lane_works_and_a_finish_in_it_counts(tmp_path):
    lane = '<object id="2" type="pit" x="0" y="0"><polyline points="{}"/></object>'
    points = "380,4 420,24 450,26 550,26 580,24 620,4"
    race, car = approaching(write_map(tmp_path / "own.tmx", objects=lane.format(points)), laps=1)
    race.pits.call(car, SOFTS)
    events = until(race, lambda: race.over)
    assert race.pits.in_lane[car]
    assert race.results()[0].status == "finished"
    assert not of_kind(events, "contact") + of_kind(events, "short_cut")


def test_speeding_is_fined_once_and_driving_through_is_no_stop(oval):
    race, car = at_the_limit(oval, 40)
    events = drive(race, 2, car, throttle=0.13)
    (penalty,) = of_kind(events, "penalty")
    assert (penalty.fine, penalty.seconds) == (pytest.approx(9750, abs=500), 10)
    assert race.state.control.fines[car] == penalty.fine
    assert not race.pits.drives(car)
    assert not of_kind(events, "pit_stop")


def test_the_limiter_holds_a_car_and_one_that_stops_in_its_box_uncalled_is_served(oval):
    race, car = at_the_limit(oval, 20)
    race.state.damage.conditions[car].parts["tyre.back-left"].left = 1
    assert not of_kind(drive(race, 2, car, throttle=1), "penalty")
    assert abs(race.state.fleet.bodies.velocity[car]) == pytest.approx(LIMIT_MPS, abs=0.1)
    found = boxes(oval, race.setup)
    race.fleet.put(car, found.points[car] - 3, found.headings[car])
    place_m = oval.road.station_of(found.points[car]) + oval.road.length_m
    race.state.timing.station_m[car] = place_m
    (stop,) = of_kind(drive(race, 1, car), "pit_stop")
    assert str(stop.result) == "hard tyres"


def test_a_car_left_standing_in_the_lane_is_driven_on(oval):
    race, car = at_the_limit(oval, 5)
    until(race, lambda: race.pits.drives(car), seconds=10)
    until(race, lambda: abs(race.state.fleet.bodies.velocity[car]) > 15, seconds=3)


def test_the_marshals_straighten_a_car_that_is_turned_round(oval):
    race, car = at_the_limit(oval, 5)
    race.pits.call(car, SOFTS)
    until(race, lambda: race.pits.in_lane[car])
    bodies = race.state.fleet.bodies
    race.fleet.put(car, bodies.position[car], bodies.heading[car] + 2.5)
    assert of_kind(until(race, lambda: phase(race, car) == PitPhase.STOPPED), "recovery")


def test_a_cancelled_call_gives_the_wheel_back(oval):
    race, car = approaching(oval)
    race.pits.call(car, SOFTS)
    until(race, lambda: race.pits.drives(car))
    race.pits.cancel(car)
    assert (race.pits.drives(car), race.pits.called(car)) == (False, None)
    assert phase(race, car) == PitPhase.NONE


def test_turns_need_no_orders_while_the_car_drives_itself(oval):
    race, car = approaching(oval)
    turns = OrderTurns(race)
    race.pits.call(car, SOFTS)
    play_turn(turns)
    assert turns.moving
    assert turns.due() is None


def test_with_no_lane_a_call_is_refused_with_the_reason():
    race, car = own_race(course_named("redrock").as_painted)
    assert race.pits.call(car, SOFTS) == phrase("pit.no_lane")
    assert race.pits.called(car) is None


def test_the_ai_comes_in_for_fuel_by_itself(oval):
    setup = ai_race(oval, laps=2, cars=["mclaren"], rules=replace(DEFAULT, wear=70)).setup
    race = Race(oval, setup)
    until(race, lambda: race.over, seconds=90)
    assert [(result.status, result.pit_stops) for result in race.results()] == [("finished", 1)]


def test_at_any_wear_a_tank_lasts_a_lap():
    course = course_named("comet")
    race = Race(course, ai_race(course, laps=2, rules=replace(DEFAULT, wear=100)).setup)
    until(race, lambda: race.over, seconds=120)
    assert [(result.status, result.pit_stops) for result in race.results()] == [("finished", 1)]


def test_where_the_lane_has_no_boxes_fuel_lasts_the_race(tmp_path):
    lane = '<object id="2" type="pit" x="0" y="0"><polyline points="380,4 500,6 620,4"/></object>'
    course, spec = write_map(tmp_path / "own.tmx", objects=lane), spec_named("mclaren")
    assert own_race(course)[0].pits.refusal(0) == phrase("pit.no_box")
    lap = at_wear(estimate(course, spec).use, scaled_wear(course, 12), course, 12, spec)
    assert 15 < 12 * lap.fuel_gal < 25


def test_a_place_that_is_lost_in_the_pits_is_no_overtake(oval):
    race, car = approaching(oval, count=2)
    race.pits.call(car, SOFTS)
    until(race, lambda: phase(race, car) == PitPhase.STOPPED)
    assert race.frame().place[car] == 1
    place(race, 1 - car, race.pits.way.road_from_m - 80, speed_mps=40)
    assert not of_kind(until(race, lambda: race.frame().place[car] == 2), "overtake")


def test_a_way_in_that_begins_under_a_bridge_belongs_to_the_road_below():
    course = course_named("pretzel")
    way = ai_race(course, count=2).pits.way
    assert course.decks[course.road.index(np.array([way.road_from_m]))] == Deck.GROUND
    assert way.road_span_m == pytest.approx(way.route.length_m, rel=0.05)


def test_forty_cars_have_forty_boxes_and_team_mates_are_neighbours():
    course = course_named("kestrel")
    setup = ai_race(course, count=40).setup
    paired = (replace(e, team=f"T{n % 20}") for n, e in enumerate(setup.entrants))
    found = boxes(course, replace(setup, entrants=tuple(paired)))
    assert np.sort(np.abs(found.points - found.points[:, None]))[:, 1].min() > 7
    assert np.abs(found.points[:20] - found.points[20:]) == pytest.approx(12, abs=0.1)
    assert (found.crews[:20] == found.crews[20:]).all()


def test_a_car_leaves_its_box_when_the_one_behind_is_waiting_for_it():
    boxed = LanePosition(100.0, 2.0, 0.0, 0.0)

    def behind(speed_mps):
        return [
            OtherCar(LanePosition(95.0, 0.0, speed_mps, 0.0), AutopilotPath(), 9.0, boxed=False)
        ]

    assert may_pull_out(boxed, behind(0.0)) and not may_pull_out(boxed, behind(5.0))
