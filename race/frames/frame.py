"""One moment of a race: all that the picture and the sound may know of it.

A field is declared here alone, with the `Channel` that a replay stores it in and, if it is a copy
of an array, where that array is. Any other field is worked out in `building.py`.
"""

import math
from dataclasses import dataclass, replace
from enum import IntEnum, IntFlag
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ai.steering import DECISION_TICKS
from maps.course import MAX_CARS, MAX_LAPS, Deck
from physics.bodies import slip_of
from physics.boosts import Burn
from physics.controls import TICK_S
from race.frames.channel import Channel, Copied, Stepped, channels_of, gauge, one_of
from race.frames.fittings import BITS
from rules.arrays import Flags, Floats, Ints, Points
from rules.combat.aim import Aim, Hold
from rules.combat.counters import Counter
from rules.events import FURTHEST_M, LONGEST_S
from rules.motion import Motion
from rules.terrain import Surface, Tyres
from rules.weather import Rain

START_LIGHTS = 5
FASTEST_MPS = 2000
PUT_BACK_M = 10
"""What is further than this from where it was a frame ago did not travel there."""
NEVER_S = -100.0
"""The time of something that has not happened in this race."""
NEW_SPARE_S = 15.0
"""A car that is a ghost this soon after its spare joined is taken to be still joining."""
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
    """Why a car is out, for good or until its spare joins. Its `Retirement` has the full reason."""

    NO = 0
    STRANDED = 1
    """It could not get round."""
    ENGINE = 2
    FUEL = 3
    DRIVER = 4
    WHEELS = 5
    WRITTEN_OFF = 6
    EXPLODED = 7
    CRIPPLED = 8
    """It still goes, but its spare will be quicker."""
    ELIMINATED = 9


class PitPhase(IntEnum):
    NONE = 0
    CALLED = 1
    LANE_IN = 2
    """On its way to its box: it is in the lane, or has begun to drive itself there."""
    STOPPED = 3
    """It is in its box, even if it waits for its crew or for a gap."""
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


def _control(least: float = 0) -> Channel:
    return Channel(least, 1, 1 / 25, period=DECISION_TICKS)


def _deck(each: Literal["car", "piece"] = "car") -> Channel:
    return Channel(Deck.GROUND, Deck.RAMP, default=Deck.GROUND, each=each)


def _spot(each: Literal["piece", "safety"]) -> Channel:
    return Channel(-FURTHEST_M, FURTHEST_M, 0.02, each=each, between="blended", leap=PUT_BACK_M)


_MOMENT = Channel(0, LONGEST_S, 0.01)
_LAP_TIME = Channel(0, LONGEST_S, 1e-6, default=math.nan, unset=True)


@dataclass(frozen=True, eq=False)
class Frame:
    """Each array has one entry for each entrant, in grid order. A time not yet set is NaN."""

    time_s: float
    """The time since lights out, so negative on the grid."""
    lights: Annotated[int, Channel(0, START_LIGHTS)]
    """How many start lights are on."""
    position: Annotated[
        Points, Channel(-FURTHEST_M, FURTHEST_M, 0.025, stride=4), Stepped("fleet.bodies.position")
    ]
    velocity: Annotated[
        Points,
        Channel(-FASTEST_MPS, FASTEST_MPS, 0.1, between="blended", leap=6.0, smooth=True),
        Copied("state.fleet.bodies.velocity"),
    ]
    heading: Annotated[Floats, Channel(-1e6, 1e6, 0.005, stride=6), Stepped("fleet.bodies.heading")]
    """Where the nose points, in radians, not wrapped."""
    steer: Annotated[Floats, _control(-1), Stepped("controls.steer")]
    throttle: Annotated[Floats, _control(), Stepped("controls.throttle")]
    brake: Annotated[Floats, _control(), Stepped("controls.brake")]
    push: Annotated[Flags, Channel(), Stepped("controls.push")]
    skid: Annotated[Floats, gauge(1, 0.05), Copied("state.fleet.skids.amount")]
    """How far Push has the tail out: from -1, a full skid through a left turn, to 1."""
    push_left: Annotated[
        Floats, Channel(unit=0.02, default=1, between="blended"), Copied("state.fleet.skids.gauge")
    ]
    """The share of the Push gauge that is left."""
    push_size_s: Annotated[Floats, Channel(0, 100, 0.05)]
    """How long a full gauge lasts now. It is 0 where the rules have no gauge."""
    tow: Annotated[Floats, Channel(unit=0.04, between="blended"), Copied("state.fleet.tow")]
    """The share of the full slipstream."""
    grip_used: Annotated[Floats, gauge(100, 0.05)]
    """Sideways force as a share of grip: 1 at the limit, more under Push."""
    handling_left: Annotated[Floats, gauge(1000, 0.05)]
    """1 with nothing used, 0 at the last safe point, negative where dice are rolled."""
    motion: Annotated[Ints, one_of(Motion)]
    roll: Annotated[Floats, gauge(1000, 0.01, leap=2.0)]
    """The angle about the car's length, in radians: 0 upright, pi on its back."""
    height_m: Annotated[Floats, gauge(100, 0.01)]
    """How far above the road a vaulting or jumping car is."""
    surface: Annotated[Ints, one_of(Surface, Surface.PAVEMENT), Stepped("fleet.surface")]
    deck: Annotated[Ints, _deck(), Stepped("fleet.deck")]
    ghost: Annotated[Flags, Channel(), Copied("state.fleet.ghost")]
    """The car touches no other: it is rejoining, or has finished."""
    notice: Annotated[Ints, one_of(Notice)]
    place: Annotated[Ints, Channel(1, MAX_CARS, default=1)]
    lap: Annotated[Ints, Channel(1, MAX_LAPS, default=1)]
    """The lap being driven, from 1, and never past the race's last."""
    finished: Annotated[Flags, Channel()]
    """Its race is over: it has taken the flag, or it is `out` and has no spare."""
    distance_m: Annotated[
        Floats, Channel(-1e8, 1e8, 0.25, between="blended", leap=30.0, smooth=True)
    ]
    """Progress from the start line."""
    gap_s: Annotated[Floats, Channel(-LONGEST_S, LONGEST_S, 0.01), Copied("state.timing.gap_s")]
    """How far it is behind the leader."""
    laps_down: Annotated[Ints, Channel(0, MAX_LAPS + 1)]
    lap_time_s: Annotated[Floats, Channel(-1, LONGEST_S, 0.001, between="ticking", unset=True)]
    last_lap_s: Annotated[Floats, _LAP_TIME, Copied("state.timing.last_lap_s")]
    best_lap_s: Annotated[Floats, _LAP_TIME]
    target: Annotated[
        Ints, Channel(-1, MAX_CARS, default=-1, names_car=True), Copied("state.targeting.target")
    ]
    """The marked car, or -1."""
    aim: Annotated[Ints, one_of(Aim), Copied("state.targeting.aim")]
    chance: Annotated[Floats, Channel(unit=0.01), Copied("state.targeting.chance")]
    """The chance of hitting the marked car."""
    lined_up: Annotated[Floats, gauge(1, 0.02), Copied("state.targeting.lined_up")]
    """How well the crew has lined that car up, from 0 to 1."""
    aiming_at: Annotated[
        Ints, Channel(-1, MAX_CARS, default=-1, names_car=True), Copied("state.targeting.aiming_at")
    ]
    """The car that it is about to fire at, which is warned of it, or -1."""
    aiming_chance: Annotated[Floats, Channel(unit=0.01), Copied("state.targeting.aiming_chance")]
    aiming_from_s: Annotated[Floats, _MOMENT, Copied("state.targeting.aiming_from_s")]
    aiming_until_s: Annotated[Floats, _MOMENT, Copied("state.targeting.aiming_until_s")]
    """When that aim began, and when the AI fires. A person fires when they like."""
    unsettled_s: Annotated[
        Floats, Channel(NEVER_S, LONGEST_S, 0.01, NEVER_S), Copied("state.damage.unsettled_s")
    ]
    """When a weapon last slowed the car, and so began its protection."""
    hold: Annotated[Ints, one_of(Hold, Hold.UNARMED), Copied("state.targeting.hold")]
    shots: Annotated[Ints, Channel(0, 1e6), Copied("state.targeting.shots")]
    """The shots left in the weapons that work, and in a laser's battery."""
    ammunition: Annotated[Floats, Channel(unit=0.005)]
    """Those shots as a share of the full load."""
    turret: Annotated[Floats, gauge(1e6, 0.04, leap=math.pi), Copied("state.targeting.turret")]
    """Where the turret points, in radians from the nose, clockwise."""
    parts: Annotated[
        Floats, Channel(unit=0.001, default=1, each="part", unset=True), Copied("damage.parts")
    ]
    """[car, `Part`]: the share that is left. NaN if the car never had the part."""
    shed: Annotated[Flags, Channel(each="part"), Copied("damage.shed")]
    """[car, `Part`]: the wheels and wings that have come off."""
    fittings_lost: Annotated[Ints, Channel(0, sum(BITS.values())), Copied("damage.fittings_lost")]
    """The guards, pods and plasticores' rubber that are gone, as bits of `fittings.BITS`."""
    smoke: Annotated[Floats, Channel(unit=0.001), Copied("damage.smoke")]
    burning: Annotated[Flags, Channel(), Copied("damage.burning")]
    leaking: Annotated[Flags, Channel(), Copied("damage.leaking")]
    out: Annotated[Ints, one_of(Out), Copied("state.wrecks.out")]
    cleared: Annotated[Flags, Channel(), Copied("state.wrecks.cleared")]
    """The marshals have taken the wreck away: do not draw it."""
    spare_due_s: Annotated[Floats, _MOMENT, Copied("state.wrecks.spare_due_s")]
    """When its latest spare car joins, or did. 0 if it has needed none."""
    pit: Annotated[Ints, one_of(PitPhase), Copied("state.pits.phase")]
    pit_work: Annotated[Floats, gauge(1, 0.005, leap=0.5), Copied("state.pits.work")]
    """The share of its stop that a car in its box has had."""
    pit_job: Annotated[Ints, Channel(0, sum(Job)), Copied("state.pits.job")]
    """The `Job` of its latest stop."""
    pit_stops: Annotated[Ints, Channel(0, 10 * MAX_LAPS), Copied("state.pits.stops")]
    fuel: Annotated[Floats, Channel(unit=0.001, default=1), Copied("gauges.fuel")]
    """The share of the tank that is left."""
    tyre_wear: Annotated[Floats, Channel(unit=0.001), Copied("gauges.tyre_wear")]
    """0 new to 1 worn out, of the more worn axle."""
    brake_wear: Annotated[Floats, Channel(unit=0.001), Copied("gauges.brake_wear")]
    compound: Annotated[Ints, Channel(0, len(Tyres) - 1), Copied("gauges.compound")]
    """An index into `rules.terrain.Tyres`."""
    rain: Annotated[int, one_of(Rain)]
    wetness: Annotated[float, Channel(0, max(Rain), 0.005, between="blended")]
    """How wet the road is: 0 dry, and up to the number of the rain."""
    flag: Annotated[Ints, one_of(Flag), Copied("state.control.flag")]
    penalty_s: Annotated[Floats, Channel(0, LONGEST_S, 0.1), Copied("state.control.penalty_s")]
    """The seconds to be added to its time."""
    safety_position: Annotated[Points, _spot("safety"), Copied("state.control.safety.position")]
    """The safety arrays have one entry while the Safety Car is to be seen, and else none."""
    safety_heading: Annotated[
        Floats,
        Channel(-1e6, 1e6, 0.005, each="safety", between="blended", leap=1),
        Copied("state.control.safety.heading"),
    ]
    safety_deck: Annotated[
        Ints, Channel(0, Deck.RAMP, each="safety"), Copied("state.control.safety.deck")
    ]
    safety_lights: Annotated[Flags, Channel(each="safety"), Copied("state.control.safety.lights")]
    debris_position: Annotated[Points, _spot("piece")]
    """The debris arrays have one entry for each piece on the track."""
    debris_heading: Annotated[Floats, Channel(-1e6, 1e6, 0.01, each="piece")]
    debris_kind: Annotated[Ints, one_of(Piece, each="piece")]
    debris_deck: Annotated[Ints, _deck(each="piece")]
    debris_car: Annotated[Ints, Channel(0, MAX_CARS, each="piece", names_car=True)]
    """The car that each piece came from, for its colours."""
    counter_kind: Annotated[Ints, one_of(Counter, each="slot"), Copied("state.drops.counters.kind")]
    """What dropped weapons have laid. A slot of kind 0 is empty; a race without them has none."""
    counter_position: Annotated[
        Points,
        Channel(-FURTHEST_M, FURTHEST_M, 0.05, each="slot"),
        Copied("state.drops.counters.position"),
    ]
    counter_heading: Annotated[
        Floats, Channel(0, 7, 0.02, each="slot"), Copied("state.drops.counters.heading")
    ]
    counter_deck: Annotated[
        Ints, Channel(0, Deck.RAMP, each="slot"), Copied("state.drops.counters.deck")
    ]
    counter_laid_s: Annotated[
        Floats, Channel(0, LONGEST_S, TICK_S, each="slot"), Copied("state.drops.counters.laid_s")
    ]
    painted_s: Annotated[
        Floats, Channel(NEVER_S, LONGEST_S, default=NEVER_S), Copied("state.drops.painted_s")
    ]
    """The time until which the car has paint on it."""
    use_selected: Annotated[Ints, Channel(0, 1000), Copied("state.using.selected")]
    """A place in `Setup.usables`, for a car that has any."""
    use_left: Annotated[Ints, Channel(0, 1e6), Copied("state.using.left")]
    """How many more times that thing can be used."""
    use_ready: Annotated[Flags, Channel(), Copied("state.using.ready")]
    """The rules let the car use it where it is now."""
    burn: Annotated[Ints, one_of(Burn), Copied("state.boosts.burn")]
    charging_at: Annotated[
        Ints,
        Channel(-1, MAX_CARS, default=-1, names_car=True),
        Copied("state.driver_state.charges.target"),
    ]
    """The car that it is about to ram, which is warned of it, or -1."""

    @cached_property
    def slip(self) -> Floats:
        """How far each body is turned to the right of its path, in radians. At a crawl, 0."""
        return slip_of(self.velocity, self.heading)

    def awaits_spare(self, car: int) -> bool:
        return bool(self.out[car] and not self.finished[car])

    def is_new_spare(self, car: int) -> bool:
        """A spare has just joined, and nothing can touch it yet."""
        due_s = self.spare_due_s.item(car)
        joined = 0 < due_s <= self.time_s < due_s + NEW_SPARE_S
        return bool(joined and self.ghost[car] and not (self.out[car] or self.finished[car]))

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


CHANNELS = channels_of(Frame)
"""The channel of every field but `time_s`, which a replay knows from the step's number."""


def _between(before: NDArray[Any], now: NDArray[Any], share: float) -> NDArray[Any]:
    return before + (now - before) * share if 0 < len(now) == len(before) else now


def hide_parked_safety_car(fields: dict[str, Any]) -> dict[str, Any]:
    """Empty the safety arrays if the Safety Car is parked, which its deck of 0 shows."""
    if fields["safety_deck"][0]:
        return fields
    return fields | {name: fields[name][:0] for name in _SAFETY}
