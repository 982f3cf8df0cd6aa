"""The driving aids in a race: each car's are made when first asked for, and again if it changes."""

import numpy as np

from ai.aids import Aids, follow_mps
from ai.guidance import Guidance
from ai.pilots import Pilots
from physics.controls import Controls
from physics.fleet import Fleet
from physics.limits import limits_on
from rules.cars.spec import CarSpec
from rules.terrain import Surface


class Assistance:
    def __init__(self, cars: list[CarSpec], fleet: Fleet, pilots: Pilots) -> None:
        self._specs, self._fleet, self._pilots = cars.copy(), fleet, pilots
        self._aids: dict[int, Aids] = {}

    def refit(self, car: int, spec: CarSpec) -> None:
        self._specs[car] = spec
        self._aids.pop(car, None)

    def guidance(self, car: int) -> Guidance:
        return self._aids_for(car).guidance(*self._on_route(car))

    def braking_help(self, car: int, controls: Controls, most_mps: float) -> Controls:
        """For the corners, the car ahead and `most_mps`."""
        cars, limits = self._fleet.state, self._fleet.limits.of(slice(car, car + 1))
        solid = ~cars.ghost & ~cars.ghost[car] & (cars.deck & cars.deck[car] > 0)
        follow = min(follow_mps(cars.bodies, car, solid, limits.grip_share.item()), most_mps)
        return self._aids_for(car).braking_help(controls, *self._on_route(car), limits, follow)

    def _aids_for(self, car: int) -> Aids:
        if car not in self._aids:
            limits = limits_on(self._specs[car], np.array([Surface.PAVEMENT], np.intp))
            self._aids[car] = Aids(*self._pilots.lanes_of(car), limits)
        return self._aids[car]

    def _on_route(self, car: int) -> tuple[float, float]:
        """The car's station on its own route, and its speed if it is going that way."""
        bodies, one = self._fleet.state.bodies, slice(car, car + 1)
        route = self._pilots.lanes_of(car)[0].route
        station_m, _ = route.locate(bodies.position[one], self._pilots.minds.station_m[one])
        moving = bodies.velocity[car] * route.directions[route.index(station_m)[0]].conjugate()
        return float(station_m[0]), float(abs(moving)) if moving.real > 0 else 0.0
