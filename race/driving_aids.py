"""The driving aids in a race: each car's are made when first asked for, and again if it changes."""

import numpy as np

from ai.aid_cues import Guidance
from ai.aids import Aids
from ai.braking_help import BrakingHelp, HelpedCar
from ai.driver_view import Hazards
from ai.drivers import AIDrivers
from maps.course import Course, Deck
from maps.road.route import Route
from physics.controls import Controls
from physics.fleet import Fleet
from physics.limits import limits_on
from rules.arrays import Ints
from rules.cars.spec import CarSpec
from rules.terrain import Surface


class DrivingAids:
    def __init__(
        self, course: Course, cars: list[CarSpec], fleet: Fleet, ai_drivers: AIDrivers
    ) -> None:
        self._course, self._fleet, self._ai_drivers = course, fleet, ai_drivers
        self._specs = cars.copy()
        self._aids: dict[int, Aids] = {}
        self._help: dict[int, BrakingHelp] = {}

    def refit(self, car: int, spec: CarSpec) -> None:
        self._specs[car] = spec
        self._aids.pop(car, None)

    def guidance(self, car: int, hazards: Hazards | None) -> Guidance:
        if car not in self._aids:
            limits = limits_on(self._specs[car], np.array([Surface.PAVEMENT], np.intp))
            lanes, speeds = self._ai_drivers.lanes_of(car)
            self._aids[car] = Aids(lanes, speeds, limits, self._decks_along(lanes.route))
        station_m, _, speed_mps = self._on_route(car)
        return self._aids[car].guidance(station_m, speed_mps, hazards)

    def braking_help(
        self, car: int, controls: Controls, road_m: float, most_mps: float
    ) -> Controls:
        """Brake for the road, the car ahead and `most_mps`. The car is `road_m` along the road."""
        if car not in self._help:
            self._help[car] = BrakingHelp(self._course.road)
        cars, limits = self._fleet.state, self._fleet.limits.of(slice(car, car + 1))
        solid = ~cars.ghost & ~cars.ghost[car] & (cars.deck & cars.deck[car] > 0)
        route_m, offset_m, speed_mps = self._on_route(car)
        own = HelpedCar(car, route_m, offset_m, road_m, speed_mps, limits)
        lines = self._ai_drivers.lanes_of(car)
        return self._help[car].apply(controls, own, lines, cars.bodies, solid, most_mps)

    def _decks_along(self, route: Route) -> Ints:
        road, decks = self._course.road, self._course.decks
        if not self._course.bridged:
            return np.full(len(route), Deck.GROUND.value)
        roughly_m = np.linspace(0, road.length_m, len(route), endpoint=False)
        return np.asarray(decks[road.index(road.locate(route.points, roughly_m)[0])])

    def _on_route(self, car: int) -> tuple[float, float, float]:
        """The car's station and offset on its own route, and its speed if it is going that way."""
        bodies, one = self._fleet.state.bodies, slice(car, car + 1)
        route = self._ai_drivers.lanes_of(car)[0].route
        station_m, offset_m = route.locate(
            bodies.position[one], self._ai_drivers.state.station_m[one]
        )
        moving = bodies.velocity[car] * route.directions[route.index(station_m)[0]].conjugate()
        return station_m.item(), offset_m.item(), float(abs(moving)) if moving.real > 0 else 0.0
