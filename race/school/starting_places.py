"""Sets a lesson's cars down on the road. From then on it is a race like any other."""

import numpy as np
from msgspec.structs import replace

from ai.characters import Character
from ai.levels import Level
from maps.course import Course
from physics.controls import Controls
from race.grid.default_cars import default_cars
from race.race import Race
from race.school.lessons import Lesson
from race.setup import Seat, Setup, line_up
from race.staging import staged_state
from rules.cars.catalogue import load_spec
from rules.cars.design import Weapon
from rules.cars.spec import CarSpec
from rules.damage.fresh import design_of
from rules.units import MPS_PER_MPH

MAP = "meadow"
TARGET_CAR = "arrows"
FOLLOWS_AT_M, CLOSES_IN_S = 18.0, 1.2
MINES = Weapon("minedropper", "back")
CHASER, LEADS_BY_S = Level("70"), 1.3
"""The pupil is held this far ahead of a chaser, who is slow to see a mine."""
GUN, GUNMAN, GUNMANS_PACE = Weapon("light-machine-gun", "front"), Level.PRO, 0.68
"""A chaser who shoots as often as a pro, but drives slowly enough to leave room for a swerve."""
EASES_OFF_M, EASED_PACE = (6.0, 20.0), 0.2
"""Between these gaps that chaser slows to this pace, so a clumsy swerve does not let it past."""
CRAWL_MPS, FULL_PEDAL_MPS = 8.0, 3.0
"""The pupil is never held below the first. The second, over or under, is worth a full pedal."""
LAPS = 3
WEAR = 10.0
LOW_FUEL = 0.15
"""A worn car starts with this share of its tank."""
WORN_PERCENT = 55.0


def setup_of(course: Course, lesson: Lesson, seed: int) -> Setup:
    """The pupil's car is the last."""
    count, own = 1 + bool(lesson.target_ahead_m), default_cars(course)[0]
    own, level = (_armed(own, MINES), CHASER) if lesson.target_ahead_m < 0 else (own, Level.ROOKIE)
    rivals, seats = [_armed(load_spec(TARGET_CAR))], [Seat(own, count)]
    if lesson.under_fire:
        rivals, seats, level = [_armed(rivals[0], GUN)], [Seat(_armed(own), count)], GUNMAN
    setup = line_up(course, rivals, [level], seed=seed, count=count, laps=LAPS, seats=seats)
    careful = tuple(replace(each, character=Character.CAREFUL) for each in setup.entrants)
    setup = replace(setup, entrants=careful, rules=replace(setup.rules, spare_cars=False))
    if lesson.worn:
        pupil = replace(setup.entrants[-1], fuel_gal=LOW_FUEL * design_of(own).fuel_gal)
        setup = replace(setup, entrants=(pupil,), rules=replace(setup.rules, wear=WEAR))
    return replace(setup, weapons=count > 1)


def staged(course: Course, lesson: Lesson, setup: Setup) -> Race:
    station_m = lesson.from_m + np.array([lesson.target_ahead_m, 0.0])[-len(setup.entrants) :]
    state = staged_state(course, setup, station_m)
    if lesson.under_fire:
        state.targeting.arsenals[0].acted_s[0] = 0.0  # The pupil has time to get up to speed.
    if lesson.worn:
        condition = state.damage.conditions[-1]
        condition.front_wear = condition.back_wear = WORN_PERCENT
    return Race(course, setup, state)


def keep_gunman_behind(race: Race) -> None:
    gap_m = np.diff(race.state.timing.station_m).item()
    race.state.driver_state.pace[0] = np.interp(gap_m, EASES_OFF_M, (EASED_PACE, GUNMANS_PACE))


def held_back(race: Race, lesson: Lesson, controls: Controls) -> Controls:
    """Keeps the pupil's car to the lesson's speed, or close to a car that it would outrun."""
    station_m, speed_mps = race.state.timing.station_m, np.abs(race.state.fleet.bodies.velocity)
    most_mps = lesson.most_mph * MPS_PER_MPH
    if lesson.target_ahead_m:
        most_mps = speed_mps[0] + (station_m[0] - station_m[-1] - FOLLOWS_AT_M) / CLOSES_IN_S
    if lesson.target_ahead_m < 0:
        lead_m = max(LEADS_BY_S * speed_mps[0] * (not lesson.under_fire), -lesson.target_ahead_m)
        most_mps += (FOLLOWS_AT_M + lead_m) / CLOSES_IN_S
    over_mps = float(speed_mps[-1] - max(most_mps, CRAWL_MPS))
    throttle = min(controls.throttle, max(-over_mps / FULL_PEDAL_MPS, 0.0))
    brake = max(controls.brake, min(over_mps / FULL_PEDAL_MPS, 1.0))
    return replace(controls, throttle=throttle, brake=brake)


def _armed(car: CarSpec, *weapons: Weapon) -> CarSpec:
    return replace(car, design=replace(design_of(car), weapons=weapons))
