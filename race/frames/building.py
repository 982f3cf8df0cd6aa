"""Builds a frame from a race's state, or many frames' fields at once from quick readings of it.

A field that is a plain copy of an array needs one new line in `_COPIED`.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from physics.bodies import speed_and_slip
from physics.control_checks import ControlChecks
from physics.controls import TICK_S, ControlBank
from physics.drive import Drive, Response
from physics.envelope import push_gauge_s
from physics.fleet import Fleet
from physics.limits import Limits
from physics.skid import Skids
from race.control.marshals import Marshals
from race.damage.visible import VisibleDamage
from race.damage.wear import WearGauges
from race.frames.frame import Frame, hide_parked_safety_car
from race.state import RaceState
from race.timing.timekeeper import Timekeeper
from rules.arrays import Floats, Ints
from rules.handling.push import PushRule
from rules.motion import Motion
from rules.weather import Sky

Fields = dict[str, NDArray[Any]]
"""Of one frame, or of many with time as the first axis."""


class Sources(NamedTuple):
    state: RaceState
    fleet: Fleet
    keeper: Timekeeper
    marshals: Marshals
    lights: int
    scars: VisibleDamage
    full_load: Ints
    gauges: WearGauges
    sky: Sky


def _within(holder: str, *names: str) -> dict[str, str]:
    return {name: f"{holder}.{name}" for name in names}


STEPPED = {
    **_within("fleet.bodies", "position", "heading"),
    **_within("controls", "steer", "throttle", "brake", "push"),
    **_within("fleet", "surface", "deck"),
}
"""The state's arrays that a recording keeps at every step, and that a reading leaves out."""
_COPIED = {
    "velocity": "state.fleet.bodies.velocity",
    **_within("state.fleet", "ghost", "tow"),
    "skid": "state.fleet.skids.amount",
    "push_left": "state.fleet.skids.gauge",
    **_within("state.timing", "gap_s", "last_lap_s"),
    **_within("state.targeting", "target", "aim", "chance", "hold", "shots", "turret"),
    **_within("state.wrecks", "out", "cleared"),
    "pit": "state.pits.phase",
    "pit_work": "state.pits.work",
    "pit_job": "state.pits.job",
    "pit_stops": "state.pits.stops",
    **_within("state.control", "flag", "penalty_s"),
    **{
        f"safety_{name}": f"state.control.safety.{name}"
        for name in ("position", "heading", "deck", "lights")
    },
    **_within("scars", "parts", "shed", "smoke", "burning", "leaking"),
    **_within("gauges", "fuel", "tyre_wear", "brake_wear", "compound"),
}
_TIMING = (
    *("station_m", "gates_passed", "lap_began_s", "last_lap_s", "best_s"),
    *("done_s", "retired", "reached_m", "order"),
)
"""What `_standing` is worked out from."""


class Tape:
    """Copies some arrays in one go, by name and dotted path, and lays such copies end to end."""

    def __init__(self, paths: Mapping[str, str]) -> None:
        self._names, self._arrays = list(paths), attrgetter(*paths.values())

    def copies(self, holder: object) -> Fields:
        return dict(zip(self._names, map(np.ndarray.copy, self._arrays(holder)), strict=True))

    def read(self, holder: object) -> bytes:
        return b"".join(map(np.ndarray.tobytes, self._arrays(holder)))

    def stacked(self, reads: Sequence[bytes], holder: object) -> Fields:
        named = zip(self._names, self._arrays(holder), strict=True)
        layout = [(name, array.dtype, array.shape) for name, array in named]
        records = np.frombuffer(b"".join(reads), layout)
        return {name: records[name].copy() for name in self._names}


_SHOWN = Tape(_COPIED | {name: f"state.{path}" for name, path in STEPPED.items()})
_READ = Tape(
    _COPIED | _within("state.timing", *_TIMING) | _within("state.fleet.skids", "overdrawn_s")
)
_NOTICED = Tape(
    _within("marshals", "missed", "slow_s", "wrong_way_s", "told")
    | {"ghost": "fleet.ghost", "done_s": "timing.done_s"}
)
"""The marshals' notices change only with these, and with which cars are overturned."""


class _Troubles(NamedTuple):
    mishaps: list[tuple[int, Motion, float, float]]
    hazards: list[tuple[int, float]]


_Piece = tuple[complex, float, int, int, int]
_DEBRIS = {"position": complex, "heading": float, "kind": np.intp, "deck": np.intp, "car": np.intp}


class Reading(NamedTuple):
    """With the `STEPPED` arrays, all that one frame is made from."""

    tick: int
    lights: int
    arrays: bytes
    noticed: bytes
    notice: Ints
    limits: Limits
    troubles: _Troubles
    pieces: list[_Piece]


def frame_of(race: Sources) -> Frame:
    state, cars = race.state, race.state.fleet
    time_s, response = state.time_s, race.fleet.preview(state.controls)
    troubles = _trouble_table([_troubles(cars.control_checks)], len(cars.tow))[:, 0]
    return Frame(
        time_s=time_s,
        lights=race.lights,
        rain=int(race.sky.rain_at(time_s)),
        wetness=race.sky.wetness_at(time_s),
        notice=race.marshals.notices(),
        ammunition=state.targeting.shots / race.full_load,
        **hide_parked_safety_car(_SHOWN.copies(race))
        | _driving(response, race.fleet.limits, race.fleet.push, troubles, time_s),
        **_standing(race.keeper, time_s),
        **_debris(_pieces(state)),
    )


def reading_of(race: Sources, last: Reading | None = None) -> Reading:
    state = race.state
    troubles, noticed = _troubles(state.fleet.control_checks), _NOTICED.read(state)
    noticed += bytes(car for car, motion, _, _ in troubles.mishaps if motion is Motion.OVERTURNED)
    notice = last.notice if last and last.noticed == noticed else race.marshals.notices()
    arrays, limits = _READ.read(race), race.fleet.limits
    return Reading(
        state.tick, race.lights, arrays, noticed, notice, limits, troubles, _pieces(state)
    )


def fields_of(readings: Sequence[Reading], stepped: Fields, race: Sources) -> Fields:
    """Given the `STEPPED` arrays of those moments. The debris of all of them is in one row."""
    ticks, lights, arrays, _, notices, limits, troubles, pieces = zip(*readings, strict=True)
    then, time_s = _READ.stacked(arrays, race) | stepped, np.array(ticks)[:, None] * TICK_S
    keeper = copy(race.keeper)
    keeper.timing = replace(keeper.timing, **{name: then[name] for name in _TIMING})
    table = _trouble_table(troubles, len(race.full_load))
    limits_then, push = _stacked(limits), race.fleet.push
    return {
        "lights": np.array(lights),
        "rain": np.array([race.sky.rain_at(tick * TICK_S) for tick in ticks], np.intp),
        "wetness": np.array([race.sky.wetness_at(tick * TICK_S) for tick in ticks]),
        "notice": np.array(notices),
        "ammunition": then["shots"] / race.full_load,
        **{name: then[name] for name in _COPIED},
        **_driving(_responses(then, limits_then, push), limits_then, push, table, time_s),
        **_standing(keeper, time_s),
        **_debris([piece for some in pieces for piece in some]),
    }


def _stacked(limits: Sequence[Limits]) -> Limits:
    """With time as the first axis. A fleet's limits are replaced when they change."""
    distinct = {id(each): each for each in limits}
    rows = {key: row for row, key in enumerate(distinct)}
    table = np.array(list(distinct.values())).swapaxes(0, 1)
    return Limits(*table.take([rows[id(each)] for each in limits], axis=1))


def _responses(then: Fields, limits: Limits, rule: PushRule) -> Response:
    """`Fleet.preview` at each moment."""
    push, skids = then["push"], Skids(then["skid"], then["push_left"], then["overdrawn_s"])
    controls = ControlBank(then["steer"], then["throttle"], then["brake"], push, push & False)
    moving = speed_and_slip(then["velocity"], then["heading"])
    return Drive(limits, rule).respond(controls, *moving, skids)


def _troubles(control_checks: ControlChecks) -> _Troubles:
    return _Troubles(
        [
            (car, each.motion, each.roll, each.height_m)
            for car, each in control_checks.mishaps.items()
        ],
        [(car, each.difficulty) for car, each in control_checks.hazards.items()],
    )


def _trouble_table(moments: Sequence[_Troubles], cars: int) -> Floats:
    """[motion, roll, height and hazard; moment; car]."""
    table = np.zeros((4, len(moments), cars))
    for at, (mishaps, hazards) in enumerate(moments):
        for car, *mishap in mishaps:
            table[:3, at, car] = mishap
        for car, difficulty in hazards:
            table[3, at, car] = difficulty
    return table


def _driving(
    response: Response, limits: Limits, push: PushRule, troubles: Floats, time_s: float | Floats
) -> Fields:
    motion, roll, height_m, hazard = troubles
    grip_used = response.grip_used * (motion == Motion.DRIVING.value)
    handling_left = (response.margin - hazard) / np.maximum(response.envelope.budget, 1.0)
    return {
        "push_size_s": push_gauge_s(limits, response.envelope.budget) * (push is PushRule.GAUGE),
        "grip_used": grip_used,
        "handling_left": np.where(time_s > 0, handling_left, 1.0),
        "motion": motion.astype(np.intp),
        "roll": roll,
        "height_m": height_m,
    }


def _standing(keeper: Timekeeper, time_s: float | Floats) -> Fields:
    timing = keeper.timing
    distance_m, done = keeper.distance_m(), timing.done_s < np.inf
    behind_m = distance_m.max(axis=-1, keepdims=True) - distance_m
    lap = np.minimum(keeper.laps_done() + (~done | timing.retired), keeper.laps)
    running_s = np.maximum(time_s, 0.0) - timing.lap_began_s
    return {
        "place": timing.order.argsort() + 1,
        "lap": np.maximum(lap, 1),
        "finished": done,
        "distance_m": distance_m,
        "laps_down": ((behind_m + 1e-6) / keeper.lap_m).astype(np.intp),
        "lap_time_s": np.where(done, timing.last_lap_s, running_s),
        "best_lap_s": timing.best_s[..., -1].copy(),
    }


def _pieces(state: RaceState) -> list[_Piece]:
    return [(p.position, p.heading, p.kind, p.deck, p.car) for p in state.damage.litter]


def _debris(pieces: Sequence[_Piece]) -> Fields:
    return {
        f"debris_{name}": np.array([piece[at] for piece in pieces], kind)
        for at, (name, kind) in enumerate(_DEBRIS.items())
    }
