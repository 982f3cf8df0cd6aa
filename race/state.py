"""A race's whole state as plain data. The pymunk world is rebuilt from it."""

from typing import Any

import msgspec
import numpy as np
from msgspec import Struct, field

from ai.drivers import DriverState
from ai.tactics import TacticsState
from maps.course import Course
from physics.controls import TICK_S, ControlBank
from physics.fleet import FleetState
from race.control.marshals import MarshalState
from race.control.start_lights import grid_ticks
from race.control.state import ControlState
from race.damage.damage import DamageState
from race.damage.wear import WearState
from race.damage.wrecks import WreckState
from race.orders.order import OrdersState
from race.pits.state import PitState
from race.setup import Setup
from race.timing.incidents import Incidents
from race.timing.timekeeper import TimingState
from race.weapons.boost_state import BoostState
from race.weapons.drop_state import DropState
from race.weapons.targeting import TargetingState
from race.weapons.using import UseState
from rules.bounded import CarIndex
from rules.damage.fresh import design_of
from rules.dice import Dice

_KINDS = {"b": np.bool_, "i": np.intp, "f": np.float64, "c": np.complex128}


class RaceState(Struct):
    """A field's `name` is the one under which saves hold it."""

    tick: int
    """The ticks since lights out, so negative on the grid."""
    dice: Dice
    controls: ControlBank
    fleet: FleetState
    driver_state: DriverState = field(name="minds")
    timing: TimingState
    marshals: MarshalState = field(name="watch")
    damage: DamageState = field(name="harm")
    wrecks: WreckState
    targeting: TargetingState = field(name="sights")
    wear: WearState
    pits: PitState
    control: ControlState
    drops: DropState
    using: UseState
    boosts: BoostState
    swapped: list[CarIndex] = []
    """The AI's cars that a person has taken, and people's cars that the AI has."""
    unofficial: bool = False
    """The race has been rewound, or a car has changed hands: it sets no record."""
    orders: OrdersState = field(default_factory=OrdersState)
    charted: bytes = b""
    """The lap chart that the race came from, if any, so that its sheet goes on afterwards."""
    incidents: dict[CarIndex, Incidents] = {}

    @staticmethod
    def on_grid(course: Course, setup: Setup) -> "RaceState":
        count, grid, dice = len(setup.entrants), course.grid, Dice(setup.seed)
        position, station_m = grid.points[:count], grid.station_m[:count]
        cars = [entrant.car for entrant in setup.entrants]
        levels = [entrant.level for entrant in setup.entrants]
        skills = [entrant.skills.driver for entrant in setup.entrants]
        plans = TacticsState.none(
            [each.character for each in setup.entrants], setup.restraint(course)
        )
        return RaceState(
            -grid_ticks(dice),
            dice,
            ControlBank.idle(count),
            FleetState.parked(position, grid.headings[:count]),
            DriverState.fresh(levels, skills, plans, station_m, setup.seed),
            TimingState.on_grid(position, station_m),
            MarshalState.fresh(count),
            DamageState.new(cars, [entrant.fuel_gal for entrant in setup.entrants]),
            WreckState.none(count),
            TargetingState.loaded([design_of(car) for car in cars]),
            WearState.fresh(count),
            PitState.fresh(count),
            ControlState.green(count),
            DropState.fresh(count, in_use=setup.has_drops),
            UseState.fresh(count),
            BoostState.fresh(count),
        )

    @property
    def time_s(self) -> float:
        return self.tick * TICK_S

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(self, enc_hook=_from_array)

    @staticmethod
    def from_bytes(data: bytes) -> "RaceState":
        return msgspec.msgpack.decode(data, type=RaceState, dec_hook=_to_array)


def _from_array(array: np.ndarray[Any, Any]) -> tuple[str, object]:
    """Its kind and its numbers. Each point becomes two."""
    kind = array.dtype.kind
    return kind, (np.ascontiguousarray(array).view(float) if kind == "c" else array).tolist()


def _to_array(_type: type, plain: tuple[str, list[object]]) -> np.ndarray[Any, Any]:
    kind, numbers = plain
    return (
        np.array(numbers, float).view(complex) if kind == "c" else np.array(numbers, _KINDS[kind])
    )
