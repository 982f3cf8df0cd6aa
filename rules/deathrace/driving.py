"""What each step of a move costs, which rolls it brings, and when it is not allowed."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.deathrace.moves import Drive, IllegalMove, Step
from rules.deathrace.odds import Odds
from rules.deathrace.state import Motion, Pace, Vehicle
from rules.deathrace.tables import PARTS, PLAY
from rules.deathrace.track import WALL, Track
from rules.dice import WAYS
from rules.hexes import opposite
from rules.tables import at_least
from rules.terrain import Footing, Gear, Surface, Tyres, footing

STACKING_LIMIT = 2
_SHORT = "it has too few movement points left"
_FORWARD, _BACK, _RIGHT = Step.FORWARD, Step.BACK, Step.RIGHT
"""A search takes many steps, and an enum's members are slow to look up."""


class Leg(Struct, frozen=True, gc=False):
    """One step of a plan, the rolls that it brings, and where it leaves the vehicle."""

    step: Step
    motion: Motion
    rolls: tuple[Odds, ...] = ()


class MovePlan(Struct, frozen=True):
    """A whole move, not yet made. A roll that cannot fail is left out."""

    vehicle: int
    legs: tuple[Leg, ...]
    end: Motion
    pace: Pace
    chance: float
    """The chance that every roll is passed."""

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(leg.step for leg in self.legs)

    def drive(self, charge: int | None = None) -> Drive:
        return Drive(self.vehicle, self.steps, charge)


@cache
def footings(motive: Gear, mods: tuple[Gear, ...]) -> tuple[Footing, ...]:
    """The vehicle's footing on each `Surface`."""
    return tuple(footing(surface, motive, Tyres.PLAIN, *mods) for surface in Surface)


@lru_cache(maxsize=64)
def _ground(track: Track, motive: Gear, mods: tuple[Gear, ...]) -> tuple[Footing, ...]:
    return tuple(footings(motive, mods)[surface] for surface in track.surfaces)


def blocked_cells(vehicles: Iterable[Vehicle]) -> dict[int, str]:
    """The hexes that these vehicles close to any other, and why."""
    present = [each for each in vehicles if not each.cleared]
    counts = Counter(each.cell for each in present)
    full = {cell: "two vehicles are there" for cell, n in counts.items() if n >= STACKING_LIMIT}
    return full | {each.cell: "a wreck is in the way" for each in present if not each.alive}


class Mover:
    """The movement rules for one vehicle, with all the others where they stand now."""

    def __init__(self, track: Track, vehicle: Vehicle, vehicles: Sequence[Vehicle]) -> None:
        design, others = vehicle.design, [each for each in vehicles if each.index != vehicle.index]
        self.track, self.vehicle = track, vehicle
        self.footings = footings(design.motive, design.mods)
        self._ground = _ground(track, design.motive, design.mods)
        self.blocked = blocked_cells(others)
        self.enemies = {each.cell for each in others if each.team != vehicle.team and each.alive}
        self.hovers = design.motive is Gear.HOVER
        self.start = vehicle.motion
        if not self.start.mp and not self.hovers:
            self.start = replace(self.start, paved=track.surfaces[vehicle.cell] is Surface.PAVEMENT)
        self.trapped = self.under(vehicle.cell).traps and not self.start.mp
        self.most_mp = vehicle.cruise_mp if self.trapped else vehicle.flank_mp
        self._free_climb = PARTS.motives[design.motive].free_climb
        self._backwards = vehicle.hobble == "backwards-only"
        self._barred = _barred_steps(vehicle)
        self._rolls: dict[tuple[str, int, int | None, int], tuple[Odds, ...]] = {}

    def under(self, cell: int) -> Footing:
        return self._ground[cell]

    def plan(self, steps: Iterable[Step]) -> MovePlan:
        """Raises `IllegalMove`, with the reason, at the first step that is not allowed."""
        legs, at = [], self.start
        for step in steps:
            leg = self.advance(at, Step(step))
            if isinstance(leg, str):
                raise IllegalMove(leg)
            legs.append(leg)
            at = leg.motion
        return self.plan_of(tuple(legs))

    def plan_of(self, legs: tuple[Leg, ...]) -> MovePlan:
        """The move that is made of these legs, each of which came from `advance`."""
        at = legs[-1].motion if legs else self.start
        if self.never_rolls(at):
            legs = tuple([Leg(leg.step, leg.motion) if leg.rolls else leg for leg in legs])
        elif legs and (closing := self.closing_rolls(at)):
            legs = (*legs[:-1], replace(legs[-1], rolls=closing))
        chance = math.prod([roll.chance for leg in legs for roll in leg.rolls])
        return MovePlan(self.vehicle.index, legs, at, self.pace(at), chance)

    def pace(self, end: Motion) -> Pace:
        if end.mp > self.vehicle.cruise_mp + end.paved:
            return Pace.FLANK
        return max(self.vehicle.pace, Pace.CRUISE if end.mp else Pace.STILL)

    def never_rolls(self, end: Motion) -> bool:
        """A hovercraft sideslips only in a move that turns out to be at flank speed."""
        return self.hovers and not self.vehicle.boosted and self.pace(end) is not Pace.FLANK

    def closing_rolls(self, end: Motion) -> tuple[Odds, ...]:
        """Under the supercharger, even a last turn must be rolled for."""
        return self._turning_rolls(end) if self.vehicle.boosted and end.turned else ()

    def advance(self, at: Motion, step: Step) -> Leg | str:
        """One step on, or the reason why not."""
        if step in self._barred:
            return self._barred[step]
        if step is _FORWARD or step is _BACK:
            return self._enter(at, step)
        if at.mp >= (self.vehicle.cruise_mp if at.backed else self.most_mp) + at.paved:
            return _SHORT
        if self._ground[at.cell].traps and (at.halted or self._holds_its_line(at)):
            return "it cannot turn in water"
        facing = (at.facing + (1 if step is _RIGHT else -1)) % 6
        return Leg(step, replace(at, facing=facing, mp=at.mp + 1, turned=True))

    def _enter(self, at: Motion, step: Step) -> Leg | str:
        if at.halted:
            return "its move ends in this hex"
        track, back = self.track, step is _BACK
        heading = opposite(at.facing) if back else at.facing
        cell = track.links[at.cell][heading]
        if cell == WALL:
            return "a wall is in the way"
        if cell in self.blocked:
            return self.blocked[cell]
        here, there = self._ground[at.cell], self._ground[cell]
        climb = abs(track.levels[cell] - track.levels[at.cell])
        if climb > 1:
            return "the step is too high"
        if climb and back and not (self._backwards or here.traps):
            return "it cannot change level in reverse"
        cheap = at.cheap_hexes < there.cheap_hexes
        free_climb = climb > 0 and self._free_climb and not at.climbed
        if here.traps:
            cost = here.cost
        else:
            cost = 1 if cheap or there.traps else there.cost
            cost += PLAY.climb_mp if climb and not free_climb else 0
        backed = back or at.backed
        paved = at.paved and track.surfaces[cell] is Surface.PAVEMENT
        limit = (self.vehicle.cruise_mp if backed else self.most_mp) + paved
        if at.mp + cost > limit and not self._minimum_move(at, step):
            return _SHORT
        rolls = self._turning_rolls(at) if at.turned else ()
        if here.traps and not there.traps:
            rolls += self._roll("water", track.surfaces[at.cell])
        if there.bog and not here.bog:
            rolls += self._roll("mud", track.surfaces[cell])
        crosses = track.zones[cell] != track.zones[at.cell]
        motion = Motion(
            cell,
            at.facing,
            at.mp + cost,
            at.hexes + 1,
            heading,
            False,
            backed,
            paved,
            at.cheap_hexes + cheap,
            at.climbed or free_climb,
            at.swerves + (at.turned and self.vehicle.boosted),
            cell in self.enemies or (there.traps and not here.traps),
            at.passed + (crosses and track.checkpoints_passed(at.cell, cell)),
            1 if at.turned else at.straight + 1,
        )
        return Leg(step, motion, rolls)

    def _minimum_move(self, at: Motion, step: Step) -> bool:
        """One hex as the whole move, whatever it costs."""
        freed = self.trapped and not self.track.deep_water
        usual = step is Step.FORWARD or freed or self._backwards
        return usual and not at.mp and not self.vehicle.stunned

    def _turning_rolls(self, at: Motion) -> tuple[Odds, ...]:
        surface = self.track.surfaces[at.cell]
        if self.vehicle.boosted or (at.hexes and self.footings[surface].skids):
            return self._roll("skid", surface, at.hexes, at.swerves)
        return self._roll("sideslip", surface) if self.hovers and at.hexes else ()

    def _roll(
        self, rule: str, surface: Surface, hexes: int | None = None, swerves: int = 0
    ) -> tuple[Odds, ...]:
        key = rule, surface, hexes, swerves
        if key not in self._rolls:
            situation = {surface.label: self.footings[surface].driving, "earlier turns": swerves}
            if hexes is not None:
                situation["hexes moved"] = at_least(PLAY.skid_distance, hexes)
            odds = self.vehicle.driving_odds(rule, situation)
            if rule == "water" and not (odds.chance or self.track.deep_water):
                situation["never trapped"] = max(WAYS) - odds.needs
                odds = self.vehicle.driving_odds(rule, situation)
            self._rolls[key] = (odds,) if odds.chance < 1 else ()
        return self._rolls[key]

    def _holds_its_line(self, at: Motion) -> bool:
        """In water, a vehicle may turn only if it would be trapped, or could never make a lap."""
        if self.track.deep_water or self.track.bent_ford:
            return self.track.deep_water
        levels, rear = self.track.levels, opposite(at.facing)
        for heading in (rear,) if self._backwards else (at.facing, rear):
            cell = at.cell
            while (ahead := self.track.links[cell][heading]) != WALL:
                if abs(levels[ahead] - levels[cell]) > 1:
                    break
                if not self.under(ahead).traps:
                    return True
                cell = ahead
        return False


def _barred_steps(vehicle: Vehicle) -> dict[Step, str]:
    if not vehicle.mobile:
        return dict.fromkeys(Step, "it cannot move")
    barred = {
        "left-only": {Step.RIGHT: "it can only turn left"},
        "right-only": {Step.LEFT: "it can only turn right"},
        "backwards-only": {Step.FORWARD: "it can only drive backwards"},
    }.get(vehicle.hobble or "", {})
    if vehicle.boosted or vehicle.pace is Pace.FLANK:
        barred[Step.BACK] = "it cannot reverse at this speed"
    return barred
