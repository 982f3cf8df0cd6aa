"""Engine notes, and the make-believe gearbox that gives them their rise and fall."""

import math
from dataclasses import dataclass

import numpy as np

from game.sound.synth import LOOP_SAMPLES, Wave, from_spectrum
from rules.cars.spec import CarSpec
from rules.terrain import Gear
from rules.units import MPS_PER_MPH

CYCLES_PER_LOOP = 32
"""No two of a loop's engine cycles are quite alike, which keeps the note from buzzing."""
HIGHEST_HZ = 7000
FIRST_GEAR = 0.24
"""The share of top speed at which first gear runs out."""
SHIFT_DOWN_REVS = 0.88
"""Change down once the lower gear would turn this slowly. Revs are a share of the red line."""
SHIFT_S = 0.08
FREE_REVS = 0.92
IN_GEAR_LAG_S = 0.035
FREE_LAG_S = 0.22
LOAD_LAG_S = 0.05


@dataclass(frozen=True)
class EngineSound:
    red_line_hz: float
    """The firings a second at the red line."""
    cylinders: int
    gears: int
    idle_revs: float
    brightness: float
    """How many harmonics of the firing note are strong, under load."""
    lumpiness: float
    """The strength of the notes between those harmonics, from cylinders that fire unevenly."""
    rasp: float
    """The strength of the noise around them."""
    clutch_revs: float = 0.55
    """The revs at which it pulls away."""
    loudness: float = 1.0

    def loops_hz(self, revs: float) -> float:
        return revs * self.red_line_hz / (self.cylinders * CYCLES_PER_LOOP)


F1 = EngineSound(620, 10, gears=7, idle_revs=0.26, brightness=2.4, lumpiness=0.16, rasp=0.012)
ROAD = EngineSound(290, 8, gears=5, idle_revs=0.22, brightness=2.2, lumpiness=0.40, rasp=0.018)
MOTOR = EngineSound(1250, 3, 1, 0.1, 1.7, lumpiness=0.1, rasp=0.003, clutch_revs=0.14, loudness=0.5)
"""An electric car whines, at a pitch that follows its speed with no change of gear."""
OFF_ROAD = {
    Gear.WHEELED: EngineSound(225, 6, 5, 0.28, brightness=3.0, lumpiness=0.30, rasp=0.025),
    Gear.TRACKED: EngineSound(100, 6, 3, 0.42, brightness=5.0, lumpiness=0.55, rasp=0.050),
    Gear.HOVER: EngineSound(480, 4, 1, 0.40, brightness=1.6, lumpiness=0.04, rasp=0.055),
    Gear.AMPHIBIOUS: EngineSound(140, 3, 4, 0.34, brightness=2.6, lumpiness=0.35, rasp=0.020),
    Gear.SNOWMOBILE: EngineSound(370, 2, 1, 0.30, brightness=3.8, lumpiness=0.20, rasp=0.020),
    Gear.DUNE_BUGGY: EngineSound(175, 4, 4, 0.25, brightness=3.4, lumpiness=0.60, rasp=0.030),
}


def engine_of(car: CarSpec) -> EngineSound:
    if car.design and car.design.electric:
        return MOTOR
    if car.kind == "offroad" or car.running_gear != Gear.WHEELED:
        return OFF_ROAD[car.running_gear]
    return F1 if car.kind == "f1" else ROAD


def pulling(engine: EngineSound) -> Wave:
    return _loop(engine, engine.brightness, engine.lumpiness)


def coasting(engine: EngineSound) -> Wave:
    """A duller and more uneven loop than `pulling`, in phase with it, so that the two blend."""
    return _loop(engine, engine.brightness / 2, engine.lumpiness * 1.6)


def _loop(engine: EngineSound, brightness: float, lumpiness: float) -> Wave:
    firings = engine.cylinders * CYCLES_PER_LOOP
    harmonic = np.arange(int(firings * HIGHEST_HZ / engine.red_line_hz)) / firings
    chance = np.random.default_rng(engine.cylinders).uniform(0.3, 1, len(harmonic))
    strengths = engine.rasp * chance * (1 + 2 * np.cos(np.pi * harmonic) ** 8)
    strengths[::CYCLES_PER_LOOP] = lumpiness * chance[::CYCLES_PER_LOOP]
    if engine.cylinders % 2 == 0:
        strengths[firings // 2 :: firings] = 0.3 + lumpiness / 2  # One bank's exhaust.
    strengths[::firings] = 1
    strengths *= np.minimum(1, harmonic * 2.5) / (1 + (harmonic / brightness) ** 2.4)
    strengths /= np.sqrt(np.maximum(1, harmonic))
    return engine.loudness * from_spectrum(strengths, LOOP_SAMPLES * 2)


class Gearbox:
    """One car's revs and load, each from 0 to 1, as its speed and throttle suggest them."""

    def __init__(self, car: CarSpec, speed_mps: float) -> None:
        self.engine = engine_of(car)
        top_mps = max(car.top_speed_mph * MPS_PER_MPH, 1.0)
        shares = np.linspace(1, FIRST_GEAR, self.engine.gears)[::-1]
        self._limits_mps: list[float] = (shares * top_mps).tolist()
        self._gear = 0
        self._shift(speed_mps)
        self._shifting_s = 0.0
        self.revs = self._revs_in_gear(speed_mps, 0.0)
        self.load = 0.0

    def drive(self, speed_mps: float, throttle: float, dt_s: float) -> None:
        self._shift(speed_mps)
        load = 0.0 if self._shifting_s > 0 else throttle
        self._shifting_s -= dt_s
        slipping = speed_mps < self.engine.clutch_revs * self._limits_mps[0]
        lag_s = FREE_LAG_S if slipping else IN_GEAR_LAG_S
        self._approach(self._revs_in_gear(speed_mps, throttle), load, lag_s, dt_s)

    def rev(self, throttle: float, dt_s: float) -> None:
        """Runs the engine out of gear: on the grid, or with the wheels in the air."""
        idle = self.engine.idle_revs
        self._approach(idle + (FREE_REVS - idle) * throttle, throttle, FREE_LAG_S, dt_s)

    def _shift(self, speed_mps: float) -> None:
        limits = self._limits_mps
        while self._gear < len(limits) - 1 and speed_mps > limits[self._gear]:
            self._gear += 1
            self._shifting_s = SHIFT_S
        while self._gear > 0 and speed_mps < SHIFT_DOWN_REVS * limits[self._gear - 1]:
            self._gear -= 1

    def _revs_in_gear(self, speed_mps: float, throttle: float) -> float:
        geared = min(speed_mps / self._limits_mps[self._gear], 1.1)
        if self._gear > 0:
            return geared
        idle = self.engine.idle_revs
        standing = idle + (self.engine.clutch_revs - idle) * throttle
        return standing + (1 - standing) * geared

    def _approach(self, revs: float, load: float, lag_s: float, dt_s: float) -> None:
        self.revs += (revs - self.revs) * -math.expm1(-dt_s / lag_s)
        self.load += (load - self.load) * -math.expm1(-dt_s / LOAD_LAG_S)
