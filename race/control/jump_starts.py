"""The standing start of a Grand Prix: reactions, and those who cannot wait."""

import random

import numpy as np

from ai.levels import Level, by_level
from physics.controls import ControlBank
from race.frames.frame import START_LIGHTS, Notice
from race.setup import Setup
from race.state import RaceState
from rules.arrays import Flags

JUMP_PENALTY_S = 5.0
QUICKEST_S = by_level(slowest=0.4, rookie=0.3, pro=0.22, ace=0.18)
SLOWEST_S = by_level(slowest=0.6, rookie=0.5, pro=0.36, ace=0.26)
"""The quickest and the slowest that a driver of each level gets away."""
BOGGED_S = 0.6
"""A car whose throttle was never lifted gets away this late."""
PRESSED = 0.3
"""The share of the throttle that counts: a finger that rests on a trigger is not a start."""
CREEP_MPS = 2.0
"""A car that has jumped the start rolls no faster until the lights go out."""


def watch_grid(race: RaceState, lights: int) -> list[int]:
    """The cars that jump the start at this tick: they press afresh under all five lights."""
    control, pressed = race.control, race.controls.throttle > PRESSED
    jumping = pressed & control.lifted & ~control.jumped & (lights == START_LIGHTS)
    control.jumped |= jumping
    control.lifted = (race.controls.throttle == 0) | (control.lifted & ~pressed)
    race.marshals.told[:] = Notice.EARLY_THROTTLE * (pressed & ~control.jumped)
    cars: list[int] = jumping.nonzero()[0].tolist()
    return cars


def creeping(race: RaceState) -> ControlBank:
    controls = ControlBank.idle(len(race.control.jumped))
    rolling: Flags = np.abs(race.fleet.bodies.velocity) < CREEP_MPS
    controls.throttle = race.controls.throttle * (race.control.jumped & rolling)
    return controls


def let_go(race: RaceState, setup: Setup) -> None:
    """Call it at lights out. `setup` is as the cars are driven now."""
    chance, early = random.Random(setup.seed), race.marshals.told == Notice.EARLY_THROTTLE
    for car, entrant in enumerate(setup.entrants):
        level = entrant.level or Level.PRO
        reaction_s = chance.uniform(QUICKEST_S[level], SLOWEST_S[level])
        if entrant.level or race.orders.on:
            race.marshals.released_s[car] = reaction_s
        elif early[car]:
            race.marshals.released_s[car] = BOGGED_S
    race.marshals.told[:] = Notice.NONE
