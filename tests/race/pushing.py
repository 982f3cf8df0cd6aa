"""A driver who uses Push, for comparing with one who does not."""

import cmath

import numpy as np

from physics.controls import Controls
from physics.drive import PUSH_GRIP
from tests.race.scenes import own_race, place


class Pusher:
    """Follows the racing line exactly, at the speed that its grip allows with or without Push."""

    def __init__(self, race, car, *, push):
        self.race, self.car, self.push = race, car, push
        spec = race.setup.entrants[car].car
        self.route = race.course.ground.route_for(spec)
        self.grip = (
            3.92
            * (1 + PUSH_GRIP * push)
            * np.array([spec.handling_class, spec.fast_handling_class])
        )
        bend = np.abs(self.route.curvature) + 1e-6
        self.corner = 0.97 * np.where(0.97 * self.grip[1] / bend > 27.5**2, *self.grip[::-1]) / bend
        self.braking = 0.9 * 0.447 * (spec.safe_braking_mph + 20)

    def __call__(self):
        race, car, route = self.race, self.car, self.route
        if race.state.tick % 3 == 0 or not hasattr(self, "controls"):
            bodies = race.state.fleet.bodies
            near = race.state.minds.station_m[car : car + 1]
            station, offset = route.locate(bodies.position[car : car + 1], near)
            speed = max(abs(bodies.velocity[car]), 1)
            ahead = np.arange(0, 300, route.step_m)
            samples = route.index(station + ahead + speed * 0.05)
            most = np.sqrt(self.corner[samples] + 2 * self.braking * ahead).min()
            here = route.index(station)[0]
            swept = route.curvature[here] * (
                station[0] - round(station[0] / route.step_m) * route.step_m
            )
            wanted = swept - np.clip(offset[0] * 2 / speed, -0.5, 0.5) - bodies.heading[car]
            error = cmath.phase(route.directions[here] * cmath.rect(1, wanted))
            turn = route.curvature[samples[0]] * speed + 6 * error
            steer = turn / min(speed / 6, self.grip[int(speed > 26.8)] / speed)
            change = (most - speed) / 0.1
            self.controls = Controls(
                steer,
                throttle=(change + 2.2) / 18,
                brake=min((-change - 2.2) / (25 if self.push else 18), 0.72 if self.push else 1),
                push=self.push,
                recover=race.state.watch.slow_s[car] > 2 or race.state.watch.wrong_way_s[car] > 1,
            )
        return {car: self.controls}


def stretch_s(course, start_m, end_m, speed_mps, *, push, seed):
    """The time over one stretch, and whether control was kept."""
    race, car = own_race(course, seed=seed)
    race.state.tick = 0
    driver = Pusher(race, car, push=push)
    sample = course.road.index(np.array([start_m]))[0]
    on_line = driver.route.points[np.abs(driver.route.points - course.road.points[sample]).argmin()]
    offset_m = ((on_line - course.road.points[sample]) / course.road.directions[sample]).imag
    place(race, car, start_m, offset_m, speed_mps=speed_mps)
    kept = True
    while race.state.timing.station_m[car] < end_m and race.time_s < 60:
        kept &= not any(event.kind == "crash" for event in race.step(driver()))
    past_m = race.state.timing.station_m[car] - end_m
    return race.time_s - past_m / max(abs(race.state.fleet.bodies.velocity[car]), 1), kept
