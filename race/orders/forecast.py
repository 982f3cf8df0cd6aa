"""What would come of an order, if nothing touches the car and every roll is made."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely

from ai.steering import DECISION_TICKS
from maps.course import WALL_RADIUS_M
from physics.bodies import slip_of
from physics.control_checks import ControlChecks
from physics.controls import ControlBank
from physics.drive import Response
from physics.fleet import Fleet
from race.orders.aiming import GunneryForecast, Incoming, ShotForecast
from race.orders.corner import CornerCheck, next_corner
from race.orders.difficulty import Difficulty
from race.orders.dropping import DropForecast
from race.orders.order import TURN_TICKS, Order, Tows, pedals, spread
from race.orders.pushing import PushGauge
from race.orders.trial_drive import TrialDrive
from race.race import Race
from race.weapons.dropping import Placing
from rules.arrays import Floats, Ints, Points
from rules.combat.counters import Counter
from rules.dice import Dice, chance_to_reach
from rules.events import BogRoll, ControlRoll, Event, HardBraking
from rules.terrain import Surface
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

REACH_STEERS = np.linspace(-1, 1, 7)
REACH_PEDALS = np.array([-1, -0.5, 0, 1.0])
WALL_REACH_M = WALL_RADIUS_M + CAR_WIDTH_M / 2
_DIE = range(1, 7)


@dataclass(frozen=True, eq=False)
class Forecast:
    path: Points
    """Now, and after each tick."""
    rivals: dict[int, Points]
    """Where each would go if it held its present steering and pedals."""
    heading: float
    speed_mps: float
    """The speed at the end of the turn; negative in reverse."""
    turned: float
    slip: float
    """How far its path turns, and how far its nose ends from the path: in radians, to the right."""
    gauges: tuple[PushGauge, PushGauge]
    """Now, and at the end."""
    ran_out: bool
    tows: Tows
    difficulty: Difficulty
    """At the moment when it uses most of what is safe."""
    rolls: tuple[ControlRoll, ...]
    bogs: tuple[BogRoll, ...]
    scrubs_tyres: bool
    surface: Surface
    """The surface at the end of the turn."""
    corner: CornerCheck
    shot: ShotForecast
    incoming: tuple[Incoming, ...]
    wall_at: int | None
    rival_at: tuple[int, int] | None
    """Where on the path the car would first meet a wall; where a rival, and which."""
    laid: tuple[Placing, ...] = ()
    meets: tuple[tuple[int, Counter], ...] = ()
    """Where on the path the car would first meet each kind of counter."""

    @property
    def overdraws(self) -> bool:
        """Push is held with no gauge to spend, at the cost of a roll."""
        return self.ran_out and bool(self.rolls)

    @property
    def risk(self) -> float:
        """The chance of losing control."""
        return 1 - math.prod(
            sum(die >= (roll.needs or math.inf) for die in _DIE) / 6 for roll in self.rolls
        )

    @property
    def bog_risk(self) -> float:
        return 1 - math.prod(chance_to_reach(roll.needs) for roll in self.bogs)


class Forecaster:
    def __init__(self, race: Race) -> None:
        self._race = race
        self._guns: dict[int, GunneryForecast] = {}
        walls = race.course.walls
        ends = np.concatenate(
            [np.zeros((0, 2)), *(np.c_[w.points[:-1], w.points[1:]] for w in walls)]
        )
        pieces = shapely.linestrings(np.stack((ends.real, ends.imag), -1))
        self._walls = shapely.STRtree(np.asarray(pieces))
        self._wall_decks = np.repeat([w.deck for w in walls], [len(w.points) - 1 for w in walls])

    def guns(self, car: int) -> GunneryForecast:
        if car not in self._guns:
            self._guns[car] = GunneryForecast(self._race, car)
        return self._guns[car]

    def forecast(self, car: int, order: Order) -> Forecast:
        race, guns = self._race, self.guns(car)
        trial = TrialDrive(race, range(len(race.setup.entrants)))
        fleet, now = trial.fleet, race.state.controls
        steer, pedal = now.steer.copy(), np.where(now.brake > 0, -now.brake, now.throttle)
        push, reverse = now.push.copy(), np.zeros(len(steer), bool)
        reverse[car], gauge_now, ran_out = order.reverse, PushGauge.of(fleet, car), False
        steering, pedalling = order.steps()
        paths, moments, shot = [trial.position], [], None
        decks, drops = [], DropForecast(race, car, order)
        guns.take_up(order, fleet)
        for tick in range(TURN_TICKS):
            steer[car], pedal[car] = (
                each[tick // DECISION_TICKS] for each in (steering, pedalling)
            )
            throttle, brake = pedals(pedal, trial.forward_mps, reverse=reverse)
            push[car] = order.pushes(tick)
            hazard = fleet.state.control_checks.hazards.get(car)
            hazard_d = hazard.difficulty if hazard else 0.0
            if race.setup.weapons and trial.tick % DECISION_TICKS == 0:
                guns.watch_cars()
            trial.step(ControlBank(steer, throttle, brake, push, reverse))
            trial.boost(car, order, tick)
            paths.append(trial.position)
            decks.append(trial.deck_under(car))
            drops.follow(tick, fleet.state.bodies, trial.time_s)
            did = fleet.response
            moments.append(Difficulty.of(fleet, car, hazard_d))
            ran_out |= did.past_grip is not None and bool(did.past_grip[car])
            if shot is None and (guns.is_loaded(trial.time_s) or tick == TURN_TICKS - 1):
                shot = guns.prospect(trial.time_s)
            if race.setup.weapons and trial.tick % DECISION_TICKS == 0:
                guns.follow_incoming(trial.time_s)
                if shot is None:
                    guns.prospect(trial.time_s)  # Lining up goes on while the gun reloads.
        assert shot is not None
        tracks, heading = np.array(paths).T, float(fleet.state.bodies.heading[car])
        own = [event for event in trial.events if getattr(event, "car", None) == car]
        rivals = {other: tracks[other] for other in self._solid(car)}
        return Forecast(
            tracks[car],
            rivals,
            heading,
            float(trial.forward_mps[car]),
            _course(fleet, car) - _course(race.fleet, car),
            heading - _course(fleet, car),
            (gauge_now, PushGauge.of(fleet, car)),
            ran_out,
            tuple(tow.item(car) for tow in trial.tows),
            max(moments, key=lambda moment: moment.share),
            tuple(event for event in own if isinstance(event, ControlRoll)),
            tuple(event for event in own if isinstance(event, BogRoll)),
            any(isinstance(event, HardBraking) for event in own),
            Surface(fleet.state.surface[car]),
            self._corner(car, trial, tracks[car]),
            shot,
            guns.incoming,
            self._wall_at(tracks[car], np.array(decks)),
            None if race.state.fleet.ghost[car] else _rival_at(tracks[car], rivals),
            tuple(drops.laid),
            self._meets(car, trial),
        )

    def reach(self, car: int, order: Order, tows: Tows) -> Points:
        """[steer, pedal]: where the turn would end for `REACH_STEERS` and `REACH_PEDALS`."""
        settings = list(product(REACH_STEERS, REACH_PEDALS))
        steer = np.array([spread(each, order.steering) for each, _ in settings]).T
        pedal = np.array([spread(each, order.pedalling) for _, each in settings]).T
        trial = TrialDrive(self._race, [car] * len(settings), tows)
        trial.fleet.state.control_checks = _NoControlRolls()
        for tick in range(TURN_TICKS):
            step, push = tick // DECISION_TICKS, np.full(len(settings), order.pushes(tick))
            throttle, brake = pedals(pedal[step], trial.forward_mps, reverse=order.reverse)
            trial.step(ControlBank(steer[step], throttle, brake, push, push))
            trial.boost(car, order, tick)
        return trial.position.reshape(len(REACH_STEERS), len(REACH_PEDALS))

    def _meets(self, car: int, trial: TrialDrive) -> tuple[tuple[int, Counter], ...]:
        state, first = self._race.state, {}
        for tick, touch in reversed(trial.met):
            if touch.car == car:
                first[Counter(state.drops.counters.kind[touch.slot])] = tick - state.tick
        return tuple(sorted((tick, kind) for kind, tick in first.items()))

    def _solid(self, car: int) -> list[int]:
        cars = self._race.state.fleet
        meets = ~cars.ghost & (cars.deck & cars.deck[car] > 0)
        return [other for other in meets.nonzero()[0].tolist() if other != car]

    def _corner(self, car: int, trial: TrialDrive, path: Points) -> CornerCheck:
        lanes, speeds = self._race.ai_drivers.lanes_of(car)
        near_m: Floats = self._race.state.driver_state.station_m[car : car + 1]
        for point in path[:: 2 * DECISION_TICKS, None]:
            near_m, _ = lanes.route.locate(point, near_m)
        limits = trial.fleet.limits.of(slice(car, car + 1))
        velocity = complex(trial.fleet.state.bodies.velocity[car])
        where = complex(path[-1]), velocity, float(near_m[0])
        return next_corner(lanes, speeds, limits, PushGauge.of(trial.fleet, car), *where)

    def _wall_at(self, path: Points, decks: Ints) -> int | None:
        points = shapely.points(path.real[1:], path.imag[1:])
        ticks, pieces = self._walls.query(points, "dwithin", WALL_REACH_M)
        met = ticks[self._wall_decks[pieces].astype(int) & decks[ticks] > 0]
        return int(met.min()) + 1 if len(met) else None


class _NoControlRolls(ControlChecks):
    def check(
        self, response: Response, speed_mps: Floats, dice: Dice, time_s: float
    ) -> list[Event]:
        return []


def _course(fleet: Fleet, car: int) -> float:
    """The heading of a car's path, not wrapped."""
    bodies = fleet.state.bodies
    return float((bodies.heading - slip_of(bodies.velocity, bodies.heading))[car])


def _rival_at(path: Points, rivals: dict[int, Points]) -> tuple[int, int] | None:
    if not rivals:
        return None
    apart = (np.array([*rivals.values()]) - path)[:, 1:] * np.exp(-1j * np.angle(np.diff(path)))
    rows, ticks = ((abs(apart.real) < CAR_LENGTH_M) & (abs(apart.imag) < CAR_WIDTH_M)).nonzero()
    return (int(ticks.min()) + 1, [*rivals][rows[ticks.argmin()]]) if len(ticks) else None
