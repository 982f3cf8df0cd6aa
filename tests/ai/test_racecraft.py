"""Each behaviour, staged on the way into the stadium's first corner."""

import random
from collections import Counter
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from ai.characters import Character, deal_characters
from ai.lanes import SAFE_LANE
from ai.levels import Level, pace_of
from ai.trigger import is_rested, is_worth_it
from race.frames.frame import Flag
from race.race import Race
from race.setup import Entrant
from race.state import RaceState
from rules.house import DEFAULT
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M
from tests.ai.duels import LINE_M, Car, record, staged
from tests.race.scenes import GRIP_ALONE, ai_race, course_named, drive, of_kind, own_race, place
from tests.rules.dice import scripted

CAREFUL, BOLD, TRIGGER_HAPPY = Character
BRAKES_M, TURNS_IN_M, APEX_M = 400, 500, 620
INSIDE_M = -5.0


@pytest.fixture(scope="module")
def alone(stadium):
    return record(staged(stadium, Car(150)), 8)


def seen_at(run, figures, car, station_m):
    return np.interp(station_m, run.station_m[:, car], getattr(run, figures)[:, car])


def shadow(behind_m, offsets_m):
    """Keeps the second car behind the first, changing sides each second."""

    def script(race):
        speed = abs(race.state.fleet.bodies.velocity[0])
        offset_m = offsets_m[int(race.time_s) % len(offsets_m)]
        place(race, 1, race.state.timing.station_m[0] - behind_m, offset_m, speed_mps=speed)

    return script


def test_a_driver_sets_up_a_pass_on_the_inside(stadium, alone):
    run = record(staged(stadium, Car(170), Car(150)), 4)
    assert seen_at(alone, "offset_m", 0, BRAKES_M) == pytest.approx(LINE_M, abs=1.5)
    assert seen_at(run, "offset_m", 1, BRAKES_M) > LINE_M + 1.5 + CAR_WIDTH_M


@pytest.mark.parametrize(("character", "passes"), [(CAREFUL, False), (BOLD, True)])
def test_a_bold_driver_out_brakes_an_equal_from_further_back(stadium, character, passes):
    run = record(
        staged(stadium, Car(261), Car(250, INSIDE_M, character=character), rules=GRIP_ALONE), 8
    )
    assert (run.station_m[-1, 1] > run.station_m[-1, 0]) == passes
    assert run.on_road.all() and not run.push.any() and "contact" not in run.kinds()


def test_a_driver_defends_once_and_does_not_weave(stadium):
    race = staged(stadium, Car(150, character=BOLD), Car(130, level=None))
    run = record(race, 5, shadow(20, (LINE_M, LINE_M, 3.0, LINE_M, 3.0)))
    offset_m = run.offset_m[: run.at(0, TURNS_IN_M), 0]
    assert seen_at(run, "offset_m", 0, BRAKES_M) > LINE_M + 1.5 + CAR_WIDTH_M
    assert (np.maximum.accumulate(offset_m) - offset_m).max() < 0.5


def test_nobody_moves_across_a_car_that_has_the_inside(stadium, alone):
    race = staged(stadium, Car(150, character=BOLD), Car(143, INSIDE_M, level=None))
    run = record(race, 3, shadow(7, (INSIDE_M,)))
    assert seen_at(run, "offset_m", 0, BRAKES_M) < seen_at(alone, "offset_m", 0, BRAKES_M) + 0.5


@pytest.mark.parametrize("ahead_m", [-3, 0, 3])
def test_cars_side_by_side_leave_each_other_room(stadium, ahead_m):
    run = record(staged(stadium, Car(250 + ahead_m), Car(250, INSIDE_M)), 9)
    level = np.abs(np.diff(run.station_m)) < CAR_LENGTH_M
    assert level.sum() > 10 and np.abs(np.diff(run.offset_m))[level].min() > CAR_WIDTH_M
    assert run.on_road.all() and "contact" not in run.kinds()


def test_a_lapped_car_yields_the_line_on_a_straight(stadium):
    run = record(staged(stadium, Car(25, lap=1), Car(0, lap=2)), 4.5)
    assert run.offset_m[-1, 0] > 0 and run.offset_m[-1, 1] == pytest.approx(LINE_M, abs=3)
    assert run.station_m[-1, 1] > run.station_m[-1, 0] and "contact" not in run.kinds()


def test_a_lapped_car_yields_the_inside_of_a_corner(stadium):
    run = record(staged(stadium, Car(280), Car(250, lap=1), rules=GRIP_ALONE), 8)
    assert seen_at(run, "offset_m", 0, APEX_M) < 0 < seen_at(run, "offset_m", 1, APEX_M)
    assert run.station_m[-1, 1] > run.station_m[-1, 0] and "contact" not in run.kinds()


def test_a_driver_slows_for_a_yellow_flag_and_does_not_attack(stadium, alone):
    stopped = Car(505, 20.0, level=None, speed_mps=0)
    race = staged(stadium, Car(20), Car(-25, character=BOLD), stopped, rules=GRIP_ALONE)
    drive(race, 3.2)
    run = record(race, 2.5)
    assert race.frame().flag[1] == Flag.YELLOW
    for car in (0, 1):
        assert seen_at(run, "speed_mps", car, 440) < seen_at(alone, "speed_mps", 0, 440) - 3
        assert seen_at(run, "offset_m", car, 440) == pytest.approx(LINE_M + 1.5, abs=1.5)


@pytest.mark.parametrize(("faces", "result"), [((3, 4, 1), "roll"), ((2, 2, 2), "spin")])
def test_the_field_avoids_a_car_that_crashes_ahead(stadium, faces, result):
    cars = [Car(60, 0.0, level=None), *(Car(-20 * n, (-4, 4)[n % 2]) for n in range(4))]
    race = staged(stadium, *cars)
    race.fleet._dice = scripted(*faces, *[6] * 99)
    assert race.fleet.lose_control(0, race.time_s)[0].result == result
    run = record(race, 7)
    assert (run.station_m[-1, 1:] > run.station_m[-1, 0]).all()
    assert not [contact for contact in of_kind(run.events, "contact") if contact.other is not None]


def lunge(stadium, character, face=6, gauge=0.0):
    """Every die shows this face, and the second car's Push gauge is held at this."""
    race = staged(stadium, Car(260, lap=2), Car(250, INSIDE_M, character=character, lap=2))
    race.fleet._dice = scripted(*[face] * 99)
    return record(race, 7, lambda race: np.put(race.state.fleet.skids.gauge, 1, gauge))


@pytest.mark.parametrize(("face", "crashes"), [(6, False), (1, True)])
def test_a_bold_driver_brakes_too_late_and_the_dice_decide(stadium, face, crashes):
    run = lunge(stadium, BOLD, face)
    rolls = of_kind(run.events, "control_roll")
    assert run.push[:, 1].any() and rolls
    assert ("crash" in run.kinds()) == any(roll.result == "lost" for roll in rolls) == crashes


def test_a_lunge_within_the_gauge_makes_the_pass_with_no_dice(stadium):
    run = lunge(stadium, BOLD, gauge=1.0)
    assert run.push[:, 1].any() and run.station_m[-1, 1] > run.station_m[-1, 0]
    assert not {"control_roll", "contact"} & run.kinds()


def test_a_careful_driver_never_needs_the_dice(stadium):
    run = lunge(stadium, CAREFUL)
    assert not run.push[:, 1].any() and "control_roll" not in run.kinds()


def test_a_trigger_happy_driver_fires_sooner_and_at_longer_odds():
    def firing(chance, since_shot_s):
        plan = SimpleNamespace(chance=chance)
        rested = {each for each in Character if is_rested(Level.PRO, each, since_shot_s)}
        return {each for each in rested if is_worth_it(Level.PRO, each, plan)}

    assert firing(0.9, 4) == firing(0.3, 60) == {TRIGGER_HAPPY}
    assert firing(0.9, 60) == set(Character)


def test_a_grand_prix_spreads_out_the_shots_of_a_quick_race(stadium):
    def shots(**terms):
        race = ai_race(stadium, count=6, laps=30, weapons=True, cars=["ferrari"], **terms)
        race.state.targeting.free[:] = True
        return len(of_kind(drive(race, 22), "shot"))

    assert 0 < shots(grand_prix=True) <= 6 < shots()


def test_characters_are_dealt_evenly_from_the_seed(stadium):
    def dealt(seed):
        return [result.character for result in own_race(stadium, count=7, seed=seed)[0].results()]

    assert dealt(1) == dealt(1) != dealt(2) and dealt(1).count(None) == 1
    assert set(Counter(deal_characters(12, random.Random(1))).values()) == {4}


def test_an_entrant_in_an_older_file_is_careful(stadium):
    plain = msgspec.to_builtins(replace(ai_race(stadium).setup.entrants[0], character=BOLD))
    del plain["character"]
    assert msgspec.convert(plain, Entrant).character is CAREFUL


def test_skill_adds_pace_but_never_more_than_the_car_has():
    assert pace_of(Level.PRO, 3) < pace_of(Level.PRO) < pace_of(Level.PRO, 6) < 1
    assert pace_of(Level.ACE, 9) == 1


def test_a_duel_goes_on_from_a_saved_state(stadium):
    race = staged(stadium, Car(263), Car(250, INSIDE_M, character=BOLD))
    drive(race, 2.1)
    resumed = Race(stadium, race.setup, RaceState.from_bytes(race.snapshot()))
    assert record(resumed, 4).station_m == pytest.approx(record(race, 4).station_m, abs=0.01)


def test_the_racing_line_is_quicker_than_the_straightest_and_the_shown_line_keeps_its_margin():
    lanes, speeds = ai_race(course_named("harbour")).ai_drivers.lanes_of(0)
    route, shown_m = lanes.route, lanes.offset_m[SAFE_LANE]
    assert speeds.lost_s[1:, len(route)].min() > 1
    assert np.minimum(route.left_m + shown_m, route.right_m - shown_m).min() > 2


def test_a_crowd_keeps_off_the_walls_of_a_street_circuit():
    events = drive(ai_race(course_named("harbour"), count=20, rules=DEFAULT), 22)
    assert not [contact for contact in of_kind(events, "contact") if contact.other is None]


def test_the_field_gets_round_a_car_that_stays_on_the_grid(stadium):
    race, idle = own_race(stadium, count=8, grid=1)
    while race.time_s < 6:
        assert not of_kind(race.step({}), "contact")
    assert race.state.timing.order[-1] == idle
