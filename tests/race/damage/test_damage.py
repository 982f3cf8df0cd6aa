import numpy as np
import pytest
from msgspec.structs import replace

from maps.catalogue import FIRST_MAP
from physics.controls import Controls
from race.damage.events import DamageSource
from race.frames.frame import Out, Part, Piece
from race.race import Race
from race.simulate import run
from race.state import RaceState
from rules.damage import gunfire, rams
from rules.damage.blow import Victim
from rules.damage.report import DamageReport, Shed
from rules.handling.crash import ControlLoss
from rules.house import DEFAULT, TABLETOP
from rules.phrases import phrase
from tests.race.players import Beginner
from tests.race.scenes import ai_race, course_named, drive, lights_out, of_kind, own_race, place
from tests.rules.cars.editing import DUELLISTS
from tests.rules.dice import scripted

MPH = 0.44704


def wreck(race, car, *parts, off=False, shed=()):
    """Destroy parts as a collision would."""
    for part in map(race.state.damage.conditions[car].parts.get, parts):
        part.left, part.off = 0, off
    report = DamageReport(phrase("cause.debris"), news=[phrase("news.leak")], shed=list(shed))
    return race.damage.apply(car, report, DamageSource(race.time_s, "collision", "back"))


def lay_wheel(race, point):
    wreck(race, 0, shed=[Shed("wheel")])
    (wheel,) = race.state.damage.litter
    wheel.x_m, wheel.y_m, wheel.east_mps, wheel.south_mps = point.real, point.imag, 0, 0
    wheel.touched_s.clear()
    race.fleet.world.strew([wheel])
    return wheel


def victim(race, car=0):
    condition = race.state.damage.conditions[car]
    return Victim(race.setup.entrants[car].car, condition, race.state.dice, race.setup.rules)


def alone(course, mph, rules=TABLETOP, **where):
    race, car = own_race(course, car="ferrari", rules=rules)
    place(lights_out(race), car, 0, speed_mps=mph * MPH, **where)
    return race


def shunt(course, mph, rules, car="ferrari"):
    race, _ = own_race(course, car=car, rivals=[car], count=2, grid=1, rules=rules)
    place(lights_out(race), 0, 100, speed_mps=mph * MPH)
    place(race, 1, 105)
    race.state.marshals.released_s[1] = np.inf
    return race, drive(race, 0.5, 0)


def test_one_touch_is_one_roll_of_the_ram_dice_for_both_cars(stadium):
    race, events = shunt(stadium, 40, TABLETOP)
    rammed = [event for event in of_kind(events, "damage") if event.cause == "collision"]
    front, back = sorted(rammed, key=lambda damage: damage.car)
    assert (front.face, back.face, len(front.dice), back.dice) == ("front", "back", 3, front.dice)
    assert front.points == back.points == round(sum(front.dice) * 2 / 3)
    assert race.frame().parts[0, Part.FRONT_ARMOUR] == (20 - front.points) / 20


def test_a_ramplate_doubles_what_the_car_ahead_takes(stadium):
    _, events = shunt(stadium, 40, TABLETOP, str(DUELLISTS / "rhino.toml"))
    front, back = sorted(of_kind(events, "damage"), key=lambda damage: damage.car)
    assert (front.cause, back.cause) == ("collision", "ram")
    assert (back.points, front.steps[0]) == (2 * sum(back.dice), ("ramplate", 0))


def test_with_damage_off_nothing_is_harmed(stadium):
    race, events = shunt(stadium, 200, replace(TABLETOP, damage=0))
    assert of_kind(events + drive(race, 3, 0), "contact")
    assert np.nanmin(race.frame().parts) == 1
    assert not race.frame().out.any()


def test_a_race_in_which_everyone_is_destroyed_ends(stadium):
    race, events = shunt(stadium, 210, TABLETOP)
    assert race.over
    assert [(r.index, r.status) for r in race.results()] == [(1, "destroyed"), (0, "destroyed")]
    assert {out.reason for out in of_kind(events, "retirement")} == {
        result.reason for result in race.results()
    }
    assert race.frame().cleared.all()


def test_a_car_with_no_engine_coasts_stops_and_is_cleared(stadium):
    race = alone(stadium, 50)
    (out,) = of_kind(wreck(race, 0, "engine"), "retirement")
    assert (out.status, out.reason) == ("retired", phrase("out.engine_destroyed"))
    drive(race, 2, 0, throttle=1)
    assert abs(race.frame().velocity[0]) / MPH == pytest.approx(40, abs=0.2)
    drive(race, 8, 0)
    frame = race.frame()
    assert (frame.velocity[0], frame.out[0], frame.ghost[0]) == (0, Out.ENGINE, False)
    drive(race, 6, 0)
    assert race.frame().cleared[0]


def test_the_ai_goes_round_a_wreck_and_is_classified_ahead_of_it(stadium):
    race = lights_out(ai_race(stadium, count=3, laps=1, rules=TABLETOP))
    for car, station_m in ((0, 150), (1, 250)):
        place(race, car, station_m)
        wreck(race, car, "crew.0")
    assert not run(race)["contact"]
    assert [(r.index, r.status) for r in race.results()] == [
        (2, "finished"),
        (1, "retired"),
        (0, "retired"),
    ]


def test_a_crippled_car_gets_round_more_slowly():
    def lap(*lost):
        race = lights_out(ai_race(course_named(FIRST_MAP), laps=1, rules=TABLETOP))
        wreck(race, 0, *lost, off=True)
        counts = run(race)
        assert not counts["contact"] + counts["recovery"] + counts["crash"]
        return race.results()[0].time, race

    (whole_s, _), (crippled_s, race) = lap(), lap("tyre.back-left", "wing.airdam", "wing.spoiler")
    assert crippled_s > whole_s * 1.1
    assert race.frame().shed[0].nonzero()[0].tolist() == [10, Part.AIRDAM, Part.SPOILER]


def test_a_wheel_on_the_road_is_a_hazard_once_until_it_is_swept_up(stadium):
    race = alone(stadium, 40)
    lay_wheel(race, race.frame().position[0] + 20)
    assert race.frame().debris_kind.tolist() == [Piece.WHEEL]
    events = drive(race, 1.3, 0)
    assert (
        len([roll for roll in of_kind(events, "damage_roll") if "obstacle" in str(roll.rule)]) == 4
    )
    assert race.state.fleet.control_checks.hazards
    drive(race, 11, 0)
    assert not len(race.frame().debris_position)


@pytest.mark.parametrize(("part", "outward"), [("tyre.front-left", -1), ("tyre.back-right.2", 1)])
def test_a_shed_wheel_flies_outward_and_slides_to_rest(stadium, part, outward):
    race = alone(stadium, 150)
    start = race.frame().position[0]
    wreck(race, 0, shed=[Shed("wheel", part)])
    assert not of_kind(drive(race, 2, 0), "damage_roll")
    (rest,) = race.frame().debris_position
    assert 10 < (rest - start).real < 40
    assert (rest - start).imag * outward > 1
    drive(race, 0.5, 0)
    assert race.frame().debris_position.tolist() == [rest]


@pytest.mark.parametrize(("pips", "rolls"), [(2, 0), (3, 4), (4, 4), (6, 0)])
def test_a_car_may_run_over_its_own_airdam(stadium, pips, rolls):
    race = alone(stadium, 40)
    race.damage.dice = scripted(pips)
    wreck(race, 0, shed=[Shed("wing", "wing.airdam")])
    events = of_kind(drive(race, 0.5, 0), "damage_roll")
    assert len([roll for roll in events if "obstacle" in str(roll.rule)]) == rolls


def test_a_race_with_pieces_in_flight_goes_on_from_its_state(stadium):
    race = alone(stadium, 100)
    wreck(race, 0, shed=[Shed("wheel"), Shed("wing", "wing.spoiler"), Shed("debris")])
    drive(race, 0.2, 0)
    before, twin = race.frame(), Race(stadium, race.setup, RaceState.from_bytes(race.snapshot()))
    for each in (race, twin):
        drive(each, 0.1, 0)
    after = race.frame()
    assert twin.frame().debris_position == pytest.approx(after.debris_position)
    assert (np.abs(after.debris_position - before.debris_position) > 1).all()
    midway = (before.debris_position + after.debris_position) / 2
    assert after.since(before, 0.5).debris_position == pytest.approx(midway)


def test_a_retired_car_that_is_then_smashed_is_classified_as_destroyed(stadium):
    race = alone(stadium, 0)
    wreck(race, 0, "engine")
    assert race.results()[0].status == "retired"
    smash = rams.ram(victim(race), "back", 200)
    assert not of_kind(
        race.damage.apply(0, smash, DamageSource(0, "collision", "back")), "retirement"
    )
    assert race.results()[0].status == "destroyed"


def test_the_least_damage_multiplier_harms_nothing(stadium):
    race, events = shunt(stadium, 200, replace(TABLETOP, damage=5e-324))
    assert of_kind(events, "damage")
    assert np.nanmin(race.frame().parts) == pytest.approx(1)


def test_the_ai_steers_round_debris(stadium):
    race = lights_out(ai_race(stadium, rules=TABLETOP))
    on_line = stadium.ground.route_for(race.setup.entrants[0].car).points[60]
    lay_wheel(race, on_line)
    assert not of_kind(drive(race, 8), "damage_roll")
    assert race.frame().position[0].real > on_line.real


def test_a_roll_lands_on_each_face_in_turn(stadium):
    race = alone(stadium, 35)
    race.state.fleet.control_checks.crash(0, ControlLoss(35, 3, 0), 1, -1, scripted(6, 5), 0)
    damage = of_kind(drive(race, 0.9, 0), "damage")
    assert [each.face for each in damage] == ["right", "top", "left", "underbody"]


def test_only_push_past_its_gauge_brakes_hard_enough_to_harm_the_tyres(stadium):
    for push in (False, True):
        race = alone(stadium, 80)
        race.state.fleet.skids.gauge[0], race.state.fleet.skids.overdrawn_s[0] = 0, 9
        damage = of_kind(drive(race, 0.7, 0, brake=0.83 if push else 1, push=push), "hard_braking")
        assert len(damage) == push
        assert (race.frame().parts[0, Part.BACK_LEFT_TYRE] < 1) == push


def test_a_leak_runs_each_second_and_is_blamed_on_what_began_it(stadium):
    race = alone(stadium, 50)
    wreck(race, 0)
    condition = race.state.damage.conditions[0]
    condition.fuel_gal = condition.leaking_gal = 2.0
    scratch = gunfire.shoot(victim(race), "left", gunfire.WeaponHit("machine-gun", 1))
    race.damage.apply(0, scratch, DamageSource(0, "gunfire", "left"))
    (out,) = of_kind(drive(race, 2.1, 0), "retirement")
    assert (out.time_s, out.reason, out.cause) == (2, phrase("out.no_fuel"), "collision")


def test_braking_help_makes_a_beginners_start_clean():
    for seed in range(3):
        race, car = own_race(course_named(FIRST_MAP), count=12, seed=seed, rules=DEFAULT)
        player = Beginner(lights_out(race), car, braking_help=True)
        events = [event for _ in range(8 * 60) for event in race.step(player())]
        assert not [e for e in of_kind(events, "contact") if car in (e.car, e.other)]


def test_the_tabletop_rules_allow_no_aids(stadium):
    race = alone(stadium, 200)
    place(race, 0, 520, speed_mps=90)
    assert race.guidance(0) is None
    assert race.braking_help(0, Controls(throttle=1)) == Controls(throttle=1)
