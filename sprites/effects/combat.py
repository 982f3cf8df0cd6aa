"""Gunfire and what it leaves: flying bits, smoke, fire and explosions."""

import cmath
import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import any_of
from rules.combat.counters import EXPLOSIVE
from rules.combat.figures import UNSETTLED
from rules.events import Damage, Dodge, Event, Explosion, Hit, PartLost, RunOver, Shot, Wrecked
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars.scars import LEFT_TYRES, RIGHT_TYRES
from sprites.effects import styles
from sprites.effects.gunfire import FLAME, FLIGHT_S, SHOWN_S, TRACER, draw_shot
from sprites.effects.jolts import jumped
from sprites.effects.marks_and_particles import Particles, draw_glow
from sprites.effects.styles import Spray
from sprites.effects.trails import on_bridge
from sprites.palette import WHITE

SMOKE_EVERY_S = 0.07
PLUMES = 6
"""When more cars than this are smoking, they share this many cars' puffs."""
THICK_SMOKE = 0.6
BREEZE_MPS = 12 - 9j
ENGINE_M = -1.0
SCRAPES_FROM_MPS = 3.0
MOST_BITS = 4
POOL = 512
TONGUES = 9
FLAMES_REACH_M = 9.0
THREAT_S = 1.6
TYRES = [*LEFT_TYRES, *RIGHT_TYRES]
SPRAYS = (
    styles.SPARK,
    styles.SMOKE,
    styles.GREY_SMOKE,
    styles.BLACK_SMOKE,
    *styles.EXPLOSION,
    *styles.MINE_BLAST,
    styles.GLASS,
    styles.DUST,
    styles.RAM_FLASH,
    styles.GRINDING,
    styles.GRINDING_GLOW,
)


class CombatEffects:
    def __init__(self, setup: Setup) -> None:
        self._shards = [replace(styles.SHARD, colour=each.livery.body) for each in setup.entrants]
        self.particles = Particles([*SPRAYS, *self._shards], setup.seed, POOL, setup.time)
        """These are drawn over the cars. Crashes add to them, as each pool costs a frame time."""
        self.shots: list[Shot] = []
        """The shots of the last `THREAT_S`."""
        self.outcomes: list[Hit | Dodge] = []
        """The hits and dodges of the same time."""
        self._chance = random.Random(setup.seed)
        self._time_s = self._smoked_s = math.inf

    def update(self, frame: Frame, events: Sequence[Event]) -> None:
        if jumped(self._time_s, frame.time_s):
            self.particles.clear()
            self.outcomes = []
            self.shots, self._smoked_s = [], frame.time_s
        self._time_s = frame.time_s
        for event in events:
            if frame.time_s - event.time_s < SHOWN_S:
                self._show(frame, event)
        self.shots = [shot for shot in self.shots if frame.time_s - shot.time_s < THREAT_S]
        self.outcomes = [each for each in self.outcomes if frame.time_s - each.time_s < THREAT_S]
        if frame.time_s - self._smoked_s >= SMOKE_EVERY_S:
            self._smoulder(frame)

    def draw(self, canvas: Canvas, lens: Lens, frame: Frame, *, raised: bool) -> None:
        """What is over the cars of one deck."""
        self.particles.draw(canvas, lens, frame.time_s, raised=raised)
        shots = [shot for shot in self.shots if frame.time_s - shot.time_s < SHOWN_S]
        if not shots and not any_of(frame.burning):
            return
        here = on_bridge(frame) == raised
        in_view = lens.shows(lens.to_screen(frame.position), FLAMES_REACH_M * lens.px_per_m)
        for car in np.flatnonzero(frame.burning & here & in_view & ~frame.cleared).tolist():
            _draw_flames(canvas, lens, frame, car)
        for shot in shots:
            if here[shot.car]:
                draw_shot(canvas, lens, frame, shot)

    def _show(self, frame: Frame, event: Event) -> None:
        if isinstance(event, Hit | Dodge):
            self.outcomes.append(event)
        match event:
            case Shot():
                self.shots.append(event)
                if event.result == "hit" and event.family != "targeting":
                    self._throw([styles.SPARK] * 6, frame, event.target, FLIGHT_S[event.family])
            case Damage() if event.cause not in ("fire", "strain") and event.face != "tyres":
                bits = min(math.ceil(event.points / 2), MOST_BITS)
                self._throw([self._shards[event.car]] * bits, frame, event.car)
            case RunOver(result="hit") if event.rule in EXPLOSIVE:
                at, velocity = complex(event.x_m, event.y_m), frame.velocity.item(event.car)
                raised = bool(on_bridge(frame)[event.car])
                self.particles.burst(styles.MINE_BLAST, frame.time_s, at, velocity, raised=raised)
            case RunOver(result="hit") if event.up_to:
                self._throw([styles.SPARK] * 4, frame, event.car)
            case PartLost():
                self._throw([styles.SMOKE, *[self._shards[event.car]] * 2], frame, event.car)
            case Wrecked():
                burst = [*[styles.BLACK_SMOKE, styles.SPARK] * 5, *[self._shards[event.car]] * 8]
                self._throw(burst, frame, event.car)
            case Explosion():
                self._throw([*styles.EXPLOSION, *[self._shards[event.car]] * 6], frame, event.car)

    def _smoulder(self, frame: Frame) -> None:
        present, raised = ~frame.cleared, on_bridge(frame)
        waiting = (frame.out > 0) & ~frame.finished
        smoke = np.maximum(frame.smoke, frame.burning | waiting) * present
        slowed = present & (frame.time_s - frame.unsettled_s < UNSETTLED.lasts_s)
        thrown = [(styles.SMOKE, car, 0j) for car in slowed.nonzero()[0].tolist()]
        share = min(PLUMES / max(int(np.count_nonzero(smoke)), 1), 1)
        for car in np.flatnonzero(smoke).tolist():
            if self._chance.random() < share * (0.4 + smoke[car]):
                puff = styles.BLACK_SMOKE if smoke[car] >= THICK_SMOKE else styles.GREY_SMOKE
                thrown.append((puff, car, BREEZE_MPS))
        moving = present & (abs(frame.velocity) > SCRAPES_FROM_MPS)
        on_a_rim = (frame.parts[:, TYRES] <= 0).any(axis=1) & (frame.height_m <= 0)
        thrown += [(styles.SPARK, car, 0j) for car in (on_a_rim & moving).nonzero()[0].tolist()] * 2
        if thrown:
            sprays, sources, drifts = zip(*thrown, strict=True)
            at, born_s = np.array(sources), np.full(len(thrown), frame.time_s)
            where = frame.position[at], frame.velocity[at], raised[at]
            self.particles.add(self.particles.kinds(sprays), born_s, *where, fling=np.array(drifts))
        self._smoked_s = frame.time_s

    def _throw(self, sprays: list[Spray], frame: Frame, car: int, after_s: float = 0) -> None:
        velocity, raised = complex(frame.velocity[car]), bool(on_bridge(frame)[car])
        origin = complex(frame.position[car]) + velocity * after_s
        born_s = frame.time_s + after_s
        self.particles.burst(sprays, born_s, origin, velocity, raised=raised)


def _draw_flames(canvas: Canvas, lens: Lens, frame: Frame, car: int) -> None:
    """Tongues that stream back from the engine, made from the time alone."""
    seat = complex(frame.position[car]) + cmath.rect(ENGINE_M, frame.heading[car])
    wind = BREEZE_MPS - complex(frame.velocity[car])
    lean = wind / (abs(wind) + 12) * 5
    metre = max(lens.px_per_m, 5 * canvas.scale)
    for tongue in range(TONGUES):
        age = (frame.time_s * 2.6 + tongue / TONGUES + car * 0.37) % 1
        at = seat + lean * age + cmath.rect(0.55, 2.4 * tongue + 3 * frame.time_s) * (0.4 + age)
        size_px = (2.6 - 1.7 * age) * metre
        tint = TRACER if age < 0.3 else FLAME if age < 0.65 else styles.EMBER
        draw_glow(canvas, lens.to_screen(at), size_px, tint, 1 - age**3)
    core_px = (1.1 + 0.3 * math.sin(frame.time_s * 37 + car) * canvas.flashes) * metre
    draw_glow(canvas, lens.to_screen(seat), core_px, WHITE, 0.85)
