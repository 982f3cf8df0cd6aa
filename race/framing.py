"""Builds a frame from a race's state, only when one is to be shown or recorded."""

import numpy as np

from physics.controls import TICK_S
from physics.fleet import Fleet
from race import debris
from race.frame import Frame
from race.marshals import Marshals
from race.scars import Scars
from race.state import RaceState
from race.timing import Timekeeper
from rules.arrays import Ints
from rules.motion import Motion

SLIP_AT_LIMIT = np.radians(4.5)
"""The nose is drawn this far inside the path at full grip, and further under Push."""


def frame_of(
    state: RaceState,
    fleet: Fleet,
    keeper: Timekeeper,
    marshals: Marshals,
    lights: int,
    scars: Scars,
    full_load: Ints,
) -> Frame:
    cars, timing, controls = state.fleet, state.timing, state.controls
    time_s = state.tick * TICK_S
    response, motion = fleet.preview(controls), fleet.motions()
    grip_used = response.grip_used * (motion == Motion.DRIVING)
    roll, height_m = np.zeros((2, len(motion)))
    for car, mishap in cars.nerve.mishaps.items():
        roll[car], height_m[car] = mishap.roll, mishap.height_m
    distance_m, done = keeper.distance_m(), timing.done_s < np.inf
    handling_left = cars.nerve.margin(response) / np.maximum(response.envelope.budget, 1.0)
    sights, litter = state.sights, state.harm.litter
    return Frame(
        time_s=time_s,
        lights=lights,
        position=cars.bodies.position.copy(),
        velocity=cars.bodies.velocity.copy(),
        heading=cars.bodies.heading + np.sign(response.turn) * grip_used**3 * SLIP_AT_LIMIT,
        steer=controls.steer.copy(),
        throttle=controls.throttle.copy(),
        brake=controls.brake.copy(),
        push=controls.push.copy(),
        grip_used=grip_used,
        handling_left=handling_left if time_s > 0 else np.ones(len(motion)),
        motion=motion,
        roll=roll,
        height_m=height_m,
        surface=cars.surface.copy(),
        deck=cars.deck.copy(),
        ghost=cars.ghost.copy(),
        notice=marshals.notices(),
        place=timing.order.argsort() + 1,
        lap=np.minimum(keeper.laps_done() + (~done | timing.retired), keeper.laps).clip(min=1),
        finished=done,
        distance_m=distance_m,
        gap_s=timing.gap_s.copy(),
        laps_down=((distance_m.max() - distance_m + 1e-6) // keeper.lap_m).astype(np.intp),
        lap_time_s=np.where(done, timing.last_lap_s, max(time_s, 0.0) - timing.lap_began_s),
        last_lap_s=timing.last_lap_s.copy(),
        best_lap_s=timing.best_s[:, -1].copy(),
        target=sights.target.copy(),
        aim=sights.aim.copy(),
        chance=sights.chance.copy(),
        hold=sights.hold.copy(),
        shots=sights.shots.copy(),
        ammunition=sights.shots / full_load,
        turret=sights.turret.copy(),
        parts=scars.parts.copy(),
        shed=scars.shed.copy(),
        smoke=scars.smoke.copy(),
        burning=scars.burning.copy(),
        leaking=scars.leaking.copy(),
        out=state.wrecks.out.copy(),
        cleared=state.wrecks.cleared.copy(),
        debris_position=debris.positions(litter),
        debris_heading=np.array([piece.heading for piece in litter], float),
        debris_kind=np.array([piece.kind for piece in litter], np.intp),
        debris_deck=np.array([piece.deck for piece in litter], np.intp),
        debris_car=np.array([piece.car for piece in litter], np.intp),
    )
