"""One moment of a race: all that the picture and the sound may know of it."""

from dataclasses import dataclass, replace
from enum import IntEnum, IntFlag
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from physics.bodies import slip_of
from rules.arrays import Flags, Floats, Ints, Points

START_LIGHTS = 5
PUT_BACK_M = 10
"""What is further than this from where it was a frame ago did not travel there."""
_SAFETY = ("safety_position", "safety_heading", "safety_deck", "safety_lights")


class Notice(IntEnum):
    """What a car's driver must be told now."""

    NONE = 0
    WRONG_WAY = 1
    SHORT_CUT = 2
    """A gate was missed: go back, or the marshals bring the car back."""
    STUCK = 3
    OVERTURNED = 4
    REJOINING = 5
    """The marshals hold the car at the roadside, or it has only just left."""
    EARLY_THROTTLE = 6
    """On the grid of a Grand Prix: lift, and wait for the lights to go out."""
    GIVE_BACK = 7
    """It has passed a car behind the Safety Car, and must let that one by again."""
    PASSED_SAFETY_CAR = 8


class Flag(IntEnum):
    """What the marshals show to a car."""

    NONE = 0
    YELLOW = 1
    """A car has stopped or crashed just ahead."""
    BLUE = 2
    """It is about to be lapped."""
    SAFETY_CAR = 3


class Part(IntEnum):
    """The columns of `Frame.parts`. The middle tyres are a six-wheeler's."""

    FRONT_ARMOUR = 0
    BACK_ARMOUR = 1
    LEFT_ARMOUR = 2
    RIGHT_ARMOUR = 3
    TOP_ARMOUR = 4
    UNDERBODY_ARMOUR = 5
    FRONT_LEFT_TYRE = 6
    FRONT_RIGHT_TYRE = 7
    MIDDLE_LEFT_TYRE = 8
    MIDDLE_RIGHT_TYRE = 9
    BACK_LEFT_TYRE = 10
    BACK_RIGHT_TYRE = 11
    AIRDAM = 12
    SPOILER = 13
    FRONT_WEAPONS = 14
    BACK_WEAPONS = 15
    LEFT_WEAPONS = 16
    RIGHT_WEAPONS = 17
    TURRET_WEAPONS = 18
    DRIVER = 19
    GUNNER = 20
    TANK = 21
    ENGINE = 22
    SUSPENSION = 23


class Out(IntEnum):
    """Why a car is out of the race. Its `Retirement` event and its result have the whole line."""

    NO = 0
    STRANDED = 1
    """It could not get round."""
    ENGINE = 2
    FUEL = 3
    DRIVER = 4
    WHEELS = 5
    WRITTEN_OFF = 6
    EXPLODED = 7


class PitPhase(IntEnum):
    NONE = 0
    CALLED = 1
    LANE_IN = 2
    """On its way to its box: it is in the lane, or has begun to drive itself there."""
    STOPPED = 3
    """In its box, even if it waits for its crew or for a gap."""
    LANE_OUT = 4


class Job(IntFlag):
    """Which of a crew's gangs have work at a stop."""

    WHEELS = 1
    FUEL = 2


class Piece(IntEnum):
    """A kind of debris."""

    SCRAP = 0
    WHEEL = 1
    AIRDAM = 2
    SPOILER = 3


@dataclass(frozen=True, eq=False)
class Frame:
    """Each array has one entry for each entrant, in grid order. A time not yet set is NaN."""

    time_s: float
    """Since lights out, so negative on the grid."""
    lights: int
    """How many start lights are on."""
    position: Points
    velocity: Points
    heading: Floats
    """Where the nose points, in radians, not wrapped."""
    steer: Floats
    throttle: Floats
    brake: Floats
    push: Flags
    skid: Floats
    """How far Push has the tail out: from -1, a full skid through a left turn, to 1."""
    push_left: Floats
    """The share of the Push gauge that is left."""
    push_size_s: Floats
    """How long a full gauge lasts now. It is 0 where the rules have no gauge."""
    tow: Floats
    """The share of the full slipstream."""
    grip_used: Floats
    """Sideways force as a share of grip: 1 at the limit, more under Push."""
    handling_left: Floats
    """1 with nothing used, 0 at the last safe point, negative where dice are rolled."""
    motion: Ints
    """A `rules.motion.Motion`."""
    roll: Floats
    """The angle about the car's length, in radians: 0 upright, pi on its back."""
    height_m: Floats
    """Above the road, in a vault."""
    surface: Ints
    """A `rules.terrain.Surface`."""
    deck: Ints
    """A `maps.course.Deck`."""
    ghost: Flags
    """The car touches no other: it is rejoining, or has finished."""
    notice: Ints
    """A `Notice`."""
    place: Ints
    """From 1."""
    lap: Ints
    """The lap being driven, from 1, and never past the race's last."""
    finished: Flags
    """Its race is over: it has taken the flag, or it is `out`."""
    distance_m: Floats
    """Progress from the start line."""
    gap_s: Floats
    """Behind the leader."""
    laps_down: Ints
    lap_time_s: Floats
    last_lap_s: Floats
    best_lap_s: Floats
    target: Ints
    """The marked car, or -1."""
    aim: Ints
    """A `rules.combat.aim.Aim`."""
    chance: Floats
    """Of hitting the marked car, 0 to 1."""
    hold: Ints
    """A `rules.combat.aim.Hold`."""
    shots: Ints
    """Left in the weapons that work, a laser's in its battery."""
    ammunition: Floats
    """Those shots as a share of the full load."""
    turret: Floats
    """Where the turret points, in radians from the nose, clockwise."""
    parts: Floats
    """[car, `Part`]: the share that is left. NaN if the car never had the part."""
    shed: Flags
    """[car, `Part`]: the wheels and wings that have come off."""
    smoke: Floats
    """0 to 1."""
    burning: Flags
    leaking: Flags
    out: Ints
    """An `Out`."""
    cleared: Flags
    """The marshals have taken the wreck away: do not draw it."""
    pit: Ints
    """A `PitPhase`."""
    pit_work: Floats
    """The share of its stop that a car in its box has had."""
    pit_job: Ints
    """The `Job` of its latest stop."""
    pit_stops: Ints
    fuel: Floats
    """The share of the tank that is left."""
    tyre_wear: Floats
    """0 new to 1 worn out, of the more worn axle."""
    brake_wear: Floats
    compound: Ints
    """An index into `rules.terrain.Tyres`."""
    rain: int
    """A `rules.weather.Rain`, for the whole track."""
    wetness: float
    """Of the road: 0 dry, and up to the number of the rain."""
    flag: Ints
    """A `Flag`."""
    penalty_s: Floats
    """To be added to its time."""
    safety_position: Points
    """The safety arrays have one entry while the Safety Car is to be seen, and else none."""
    safety_heading: Floats
    safety_deck: Ints
    safety_lights: Flags
    debris_position: Points
    """The debris arrays have one entry for each piece on the track."""
    debris_heading: Floats
    debris_kind: Ints
    """A `Piece`."""
    debris_deck: Ints
    debris_car: Ints
    """Whose it was, for its colours."""

    @cached_property
    def slip(self) -> Floats:
        """How far each body is turned to the right of its path, in radians. At a crawl, 0."""
        return slip_of(self.velocity, self.heading)

    def since(self, before: "Frame", share: float) -> "Frame":
        """The moment `share` of the way from the frame before to this one."""
        put_back = np.abs(self.position - before.position) > PUT_BACK_M
        back = np.where(put_back, 0.0, 1 - share)
        return replace(
            self,
            time_s=before.time_s + (self.time_s - before.time_s) * share,
            position=self.position + (before.position - self.position) * back,
            velocity=self.velocity + (before.velocity - self.velocity) * back,
            heading=self.heading + (before.heading - self.heading) * back,
            debris_position=self._debris_since(before, share),
            safety_position=_between(before.safety_position, self.safety_position, share),
            safety_heading=_between(before.safety_heading, self.safety_heading, share),
        )

    def _debris_since(self, before: "Frame", share: float) -> Points:
        """While pieces come or go, they are where this frame has them."""
        if not 0 < len(self.debris_position) == len(before.debris_position):
            return self.debris_position
        moved = self.debris_position - before.debris_position
        return self.debris_position - moved * (np.abs(moved) <= PUT_BACK_M) * (1 - share)


def _between(before: NDArray[Any], now: NDArray[Any], share: float) -> NDArray[Any]:
    return before + (now - before) * share if 0 < len(now) == len(before) else now


def hide_parked_safety_car(fields: dict[str, Any]) -> dict[str, Any]:
    """A frame's fields, from those of a state or a replay, where a parked one has no deck."""
    if fields["safety_deck"][0]:
        return fields
    return fields | {name: fields[name][:0] for name in _SAFETY}
