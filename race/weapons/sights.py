"""What a crew can see and shoot at: not through cars or walls, between decks or in the pit lane."""

from collections.abc import Sequence

import numpy as np

from ai.trigger import PossibleTarget
from maps.course import Course
from physics.fleet import Fleet
from race.setup import Setup
from race.state import RaceState
from race.weapons.road_hazards import SMOKE, RoadHazards
from race.weapons.targeting import TargetingState
from race.weather import sky_of
from rules.cars.parts import PARTS
from rules.combat import dodging
from rules.combat.aim import Aim
from rules.combat.arcs import Pose, arc_of, bearing, in_the_way, seen_from
from rules.combat.arsenal import Armed, Salvo
from rules.combat.firing import ShotPlan, Sighting, best_plan
from rules.combat.to_hit import spot


class Sights:
    """Call `survey` first: every answer is of that moment."""

    def __init__(
        self,
        course: Course,
        setup: Setup,
        race: RaceState,
        fleet: Fleet,
        armed: Sequence[Armed],
        targeting: TargetingState,
        hazards: RoadHazards | None,
    ) -> None:
        self._course, self._race, self._fleet = course, race, fleet
        self._armed, self._targeting, self._world = armed, targeting, fleet.world
        self._sky, self._dodging = sky_of(course, setup), setup.rules.dodging
        self._time_of_day, self._hazards = setup.time, hazards
        self._poses: list[Pose] = []
        self._solid: list[int] = []
        self.time_s = -np.inf

    def survey(self, time_s: float) -> None:
        if time_s != self.time_s:
            state, bodies = self._fleet.state, self._fleet.state.bodies
            columns = bodies.position.tolist(), bodies.velocity.tolist(), bodies.heading.tolist()
            self._poses = list(map(Pose, *columns))
            self._solid = (~state.ghost).nonzero()[0].tolist()
            self.time_s = time_s

    def look_at(self, fleet: Fleet) -> None:
        """From the next survey on, take the cars to be where this fleet has them."""
        self._fleet, self.time_s = fleet, -np.inf

    def is_live(self, car: int) -> bool:
        """It may fire, and be fired at."""
        race = self._race
        absent = race.wrecks.out.item(car) or self._fleet.state.ghost.item(car)
        running = not absent and race.timing.is_racing(car)
        return running and self._targeting.free.item(car) and not self._in_pit_lane(car)

    def near(self, car: int, reach_m: float) -> list[int]:
        """The solid cars within reach, the nearest first."""
        poses, here = self._poses, self._poses[car].position
        apart = [(abs(poses[n].position - here), n) for n in self._solid if n != car]
        return [n for _, n in sorted([each for each in apart if each[0] < reach_m])]

    def bears_on(self, car: int, target: int) -> bool:
        local = seen_from(self._poses[car], self._poses[target].position)
        return self._armed[car].covers(arc_of(local))

    def is_hidden(self, car: int, target: int) -> bool:
        """Smoke keeps an AI crew from seeing the target."""
        range_m = abs(self._poses[target].position - self._poses[car].position)
        return self._hazards is not None and self._hazards.hides(target, range_m)

    def clear(self, car: int, target: int, near: Sequence[int]) -> bool:
        """`near` are the cars that could be in the way."""
        decks, poses = self._race.fleet.deck, self._poses
        deck = decks.item(car) & decks.item(target)
        start, end = poses[car].position, poses[target].position
        if not deck or any(
            other != target and in_the_way(poses[other], start, end) and decks[other] & deck
            for other in near
        ):
            return False
        return not self._world.wall_between(start, end, deck)

    def sighted(self, car: int, target: int, aim: Aim) -> PossibleTarget:
        lie, theirs = bearing(self._poses[car], self._poses[target]), self._armed[target]
        where, swerves = spot(theirs.design, theirs.condition, lie, aim), self._targeting.swerves
        if not self._dodging:
            return PossibleTarget(target, lie, where)
        apart_m = swerves.offset_m.item(target) - swerves.offset_m.item(car)
        in_line = dodging.in_line(lie, self._armed[car].mounts, apart_m, swerves.expected(target))
        return PossibleTarget(target, lie, where, in_line)

    def plan(
        self, car: int, member: int, salvos: Sequence[Salvo], seen: PossibleTarget, lined_up: float
    ) -> ShotPlan | None:
        """The best shot of a crew member who is this well lined up. None if no weapon bears."""
        armed, target = self._armed[car], seen.target
        if not armed.covers(seen.lie.arc):
            return None
        stance = self._fleet.stance(car, self._sky.rain_at(self.time_s), self._time_of_day)
        more = self._modifiers(target, lined_up)
        if target in self._fleet.state.hops:
            more = more | {"target in the air": PARTS.boosting.airborne_to_hit}
        if self._hazards:
            line = self._poses[car].position, self._poses[target].position
            more = more | self._hazards.to_hit(car, *line, self.time_s)
            salvos = armed.without_lasers(salvos) if SMOKE in more else salvos
        at = Sighting(car, member, target, seen.lie, seen.spot, stance, self.time_s, more)
        return best_plan(armed, salvos, at)

    def _modifiers(self, target: int, lined_up: float) -> dict[str, int]:
        if not self._dodging:
            return {}
        cars = self._fleet.state
        skid = 1.0 if target in cars.control_checks.crashes else abs(cars.skids.amount.item(target))
        return dodging.modifiers(lined_up, self._targeting.swerves.of(target), skid)

    def _in_pit_lane(self, car: int) -> bool:
        pit, road, timing = self._course.pit, self._course.road, self._race.timing
        if pit is None:
            return False
        here = round(timing.station_m.item(car) / road.step_m) % len(road)
        if -road.left_m.item(here) <= timing.offset_m.item(car) <= road.right_m.item(here):
            return False
        apart_m = np.abs(pit.points - self._race.fleet.bodies.position[car])
        return bool((apart_m <= np.maximum(pit.left_m, pit.right_m) + pit.step_m / 2).any())
