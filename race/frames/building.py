"""Works out a frame's fields, for the moment that is shown or for many that were recorded.

Both go through `_fields`, whose sums work alike on arrays with and without an axis of time.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from physics.bodies import speed_and_slip
from physics.controls import TICK_S, ControlBank
from physics.drive import Drive, Response
from physics.envelope import push_gauge_s
from physics.fleet import Fleet, FleetState
from physics.limits import Limits
from physics.push import Skids
from race.control.marshals import Marshals
from race.damage.visible import VisibleDamage
from race.damage.wear import WearGauges
from race.frames.channel import Copied, Stepped, marked
from race.frames.frame import Frame, hide_parked_safety_car
from race.state import RaceState
from race.timing.timekeeper import Timekeeper
from rules.arrays import Floats, Ints
from rules.handling.push import PushRule
from rules.motion import Motion
from rules.weather import Sky

Fields = dict[str, NDArray[Any]]
"""The fields of one frame, or of many with time as the first axis."""


class Sources(NamedTuple):
    state: RaceState
    fleet: Fleet
    timekeeper: Timekeeper
    marshals: Marshals
    lights: int
    damage: VisibleDamage
    full_load: Ints
    gauges: WearGauges
    sky: Sky


STEPPED = marked(Frame, Stepped)
_COPIED = marked(Frame, Copied)
_TIMING = (
    *("station_m", "gates_passed", "lap_began_s", "last_lap_s", "best_s"),
    *("done_s", "retired", "reached_m", "order"),
)
"""The arrays that `_standing` reads."""


class ArrayCopier:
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


_SHOWN = ArrayCopier({**_COPIED, **{name: f"state.{path}" for name, path in STEPPED.items()}})
_READ = ArrayCopier(
    {**_COPIED, "overdrawn_s": "state.fleet.skids.overdrawn_s"}
    | {name: f"state.timing.{name}" for name in _TIMING}
)
_NOTICED = ArrayCopier(
    {name: f"marshals.{name}" for name in ("missed", "slow_s", "wrong_way_s", "told")}
    | {"ghost": "fleet.ghost", "done_s": "timing.done_s"}
)
"""The marshals' notices change only with these, and with which cars are overturned."""


class _Troubles(NamedTuple):
    crashes: list[tuple[int, Motion, float, float]]
    hazards: list[tuple[int, float]]


_Piece = tuple[complex, float, int, int, int]
_DEBRIS = {"position": complex, "heading": float, "kind": np.intp, "deck": np.intp, "car": np.intp}


class Reading(NamedTuple):
    """A quick copy of one moment. With the `STEPPED` arrays, a frame is made from it."""

    tick: int
    arrays: bytes
    noticed: bytes
    readouts: dict[str, Any]
    limits: Limits
    troubles: _Troubles
    pieces: list[_Piece]


class _Inputs(NamedTuple):
    """What the fields are worked out from: for one moment, or with time as the first axis."""

    time_s: float | Floats
    taken: Fields
    """The fields that need no sums."""
    limits: Limits
    response: Response
    troubles: Floats
    timekeeper: Timekeeper
    pieces: list[_Piece]


def frame_of(race: Sources) -> Frame:
    state, fleet = race.state, race.fleet
    taken = _SHOWN.copies(race) | _readouts(race, race.marshals.notices())
    troubles = _trouble_table([_troubles(state.fleet)], len(race.full_load))[:, 0]
    driving = fleet.limits, fleet.preview(state.controls), troubles
    now = _Inputs(state.time_s, taken, *driving, race.timekeeper, _pieces(state))
    return Frame(time_s=state.time_s, **hide_parked_safety_car(_fields(now, race)))


def reading_of(race: Sources, last: Reading | None = None) -> Reading:
    state = race.state
    troubles, noticed = _troubles(state.fleet), _NOTICED.read(state)
    noticed += bytes(car for car, motion, _, _ in troubles.crashes if motion is Motion.OVERTURNED)
    notice = last.readouts["notice"] if last and last.noticed == noticed else None
    readouts = _readouts(race, race.marshals.notices() if notice is None else notice)
    arrays, limits = _READ.read(race), race.fleet.limits
    return Reading(state.tick, arrays, noticed, readouts, limits, troubles, _pieces(state))


def fields_of(readings: Sequence[Reading], stepped: Fields, race: Sources) -> Fields:
    """The fields at each reading, whose `STEPPED` arrays are given. Their debris is in one row."""
    ticks, arrays, _, readouts, limits, troubles, pieces = zip(*readings, strict=True)
    taken = _READ.stacked(arrays, race) | stepped
    taken |= {name: np.array([each[name] for each in readouts]) for name in readouts[0]}
    timekeeper, limits_then = copy(race.timekeeper), _stacked(limits)
    timekeeper.timing = replace(timekeeper.timing, **{name: taken[name] for name in _TIMING})
    table = _trouble_table(troubles, len(race.full_load))
    driving = limits_then, _responses(taken, limits_then, race.fleet.push), table
    time_s, litter = np.array(ticks)[:, None] * TICK_S, [p for some in pieces for p in some]
    return _fields(_Inputs(time_s, taken, *driving, timekeeper, litter), race)


def _readouts(race: Sources, notice: Ints) -> dict[str, Any]:
    """The fields that are asked of the race at each moment."""
    sky, time_s = race.sky, race.state.time_s
    rain, wetness = int(sky.rain_at(time_s)), sky.wetness_at(time_s)
    return {"lights": race.lights, "rain": rain, "wetness": wetness, "notice": notice}


def _fields(now: _Inputs, race: Sources) -> Fields:
    motion, roll, height_m, hazard = now.troubles
    response, has_gauge = now.response, race.fleet.push is PushRule.GAUGE
    handling_left = (response.margin - hazard) / np.maximum(response.envelope.budget, 1.0)
    return {
        **now.taken,
        "ammunition": now.taken["shots"] / race.full_load,
        "push_size_s": push_gauge_s(now.limits, response.envelope.budget) * has_gauge,
        "grip_used": response.grip_used * (motion == Motion.DRIVING.value),
        "handling_left": np.where(now.time_s > 0, handling_left, 1.0),
        "motion": motion.astype(np.intp),
        "roll": roll,
        "height_m": height_m,
        **_standing(now.timekeeper, now.time_s),
        **_debris(now.pieces),
    }


def _stacked(limits: Sequence[Limits]) -> Limits:
    """The limits with time as the first axis. A fleet's limits are replaced when they change."""
    distinct = {id(each): each for each in limits}
    rows = {key: row for row, key in enumerate(distinct)}
    table = np.array(list(distinct.values())).swapaxes(0, 1)
    return Limits(*table.take([rows[id(each)] for each in limits], axis=1))


def _responses(then: Fields, limits: Limits, rule: PushRule) -> Response:
    """What `Fleet.preview` gave at each moment."""
    push, skids = then["push"], Skids(then["skid"], then["push_left"], then["overdrawn_s"])
    controls = ControlBank(then["steer"], then["throttle"], then["brake"], push, push & False)
    moving = speed_and_slip(then["velocity"], then["heading"])
    return Drive(limits, rule).respond(controls, *moving, skids)


def _troubles(fleet: FleetState) -> _Troubles:
    checks = fleet.control_checks
    crashes = [(car, each.motion, each.roll, each.height_m) for car, each in checks.crashes.items()]
    if fleet.hops:
        crashes[:0] = [(car, Motion.DRIVING, 0.0, hop.height_m) for car, hop in fleet.hops.items()]
    return _Troubles(crashes, [(car, each.difficulty) for car, each in checks.hazards.items()])


def _trouble_table(moments: Sequence[_Troubles], cars: int) -> Floats:
    """Motion, roll, height and hazard, each indexed by moment and then by car."""
    table = np.zeros((4, len(moments), cars))
    for at, (crashes, hazards) in enumerate(moments):
        for car, *crash in crashes:
            table[:3, at, car] = crash
        for car, difficulty in hazards:
            table[3, at, car] = difficulty
    return table


def _standing(timekeeper: Timekeeper, time_s: float | Floats) -> Fields:
    timing = timekeeper.timing
    distance_m, done = timekeeper.distance_m(), timing.done_s < np.inf
    behind_m = distance_m.max(axis=-1, keepdims=True) - distance_m
    lap = np.minimum(timekeeper.laps_done() + (~done | timing.retired), timekeeper.laps)
    running_s = np.maximum(time_s, 0.0) - timing.lap_began_s
    return {
        "place": timing.order.argsort() + 1,
        "lap": np.maximum(lap, 1),
        "finished": done,
        "distance_m": distance_m,
        "laps_down": ((behind_m + 1e-6) / timekeeper.lap_m).astype(np.intp),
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
