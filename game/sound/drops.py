"""Dropped weapons: each as it is laid, and as a car meets it."""

from collections.abc import Callable

import numpy as np

from game.sound.combat import EventSound, hiss, hit_scored, thump
from game.sound.synth import Wave, arrange, flutter, note, rounded, times
from rules.events import Drop, Event, RunOver

LAID_LEVEL, MET_LEVEL, BLAST_LEVEL, SCORED_LEVEL = 0.3, 0.45, 1.1, 0.2


def noises_of(event: Event, listener: int) -> list[EventSound]:
    """The layer hears of every hit, however far away it is."""
    match event:
        case Drop() if event.counter in SOUNDS:
            return [EventSound(SOUNDS[event.counter][0], LAID_LEVEL, event.car)]
        case RunOver(result="hit") if event.rule in SOUNDS:
            make = SOUNDS[event.rule][1]
            met = EventSound(make, BLAST_LEVEL if make is blast else MET_LEVEL, event.car)
            scored = EventSound(hit_scored, SCORED_LEVEL, listener)
            return [met, scored] if listener == event.by != event.car else [met]
    return []


def clunk() -> Wave:
    """A latch, and something heavy that bounces once."""
    knock = arrange([(0, thump(170, 0.04, 0.128)), (0, 0.6 * note(620, 0.12, [1, 0.4], 0.03))])
    return arrange([(0, 0.4 * hiss(2800, 0.8, 0.01, 0.064)), (0.05, knock), (0.17, 0.45 * knock)])


def jingle() -> Wave:
    pitches = 3100, 2350, 3900, 2800, 4400, 3350
    return arrange((0.035 * n, 0.85**n * note(hz, 0.12, [1], 0.03)) for n, hz in enumerate(pitches))


def glug() -> Wave:
    """Bubbles, each of which rises in pitch."""
    t = times(0.09)
    bubbles = (
        np.sin(2 * np.pi * hz * t * (1 + 9 * t)) * np.exp(-t / 0.035) for hz in (260, 340, 220)
    )
    return arrange((0.06 * n, rounded(each.astype(np.float32))) for n, each in enumerate(bubbles))


def spray() -> Wave:
    return arrange([(0, hiss(3400, 0.7, 0.13, 0.512)), (0, 0.4 * hiss(900, 0.8, 0.06, 0.256))])


def blast() -> Wave:
    """Shorter and sharper than a car's explosion."""
    crack = hiss(1100, 1.3, 0.11, 1.024) + 0.7 * hiss(220, 1.0, 0.2, 1.024)
    return arrange([(0, np.tanh(crack + 1.6 * thump(62, 0.12, 1.024)))])


def puncture() -> Wave:
    return arrange([(0, 2 * thump(240, 0.02, 0.128)), (0.02, 0.5 * hiss(4200, 0.6, 0.2, 0.512))])


def splat() -> Wave:
    wet = hiss(1000, 0.9, 0.08, 0.512) * flutter(40, 0.8, round(len(times(0.512))))
    return arrange([(0, wet), (0, 1.5 * thump(140, 0.03, 0.128))])


def whoosh() -> Wave:
    """Flames that swell, and die away."""
    swell = (1 - np.exp(-times(1.024) / 0.06)).astype(np.float32)
    return arrange(
        [(0, swell * (hiss(420, 1.1, 0.22, 1.024) + 0.4 * hiss(2400, 0.9, 0.15, 1.024)))]
    )


SOUNDS: dict[str, tuple[Callable[[], Wave], Callable[[], Wave]]] = {
    "mines": (clunk, blast),
    "spear-mines": (clunk, blast),
    "spikes": (jingle, puncture),
    "oil": (glug, splat),
    "ice": (glug, jingle),
    "flaming-oil": (glug, whoosh),
    "smoke": (spray, spray),
    "smoke-stream": (spray, spray),
    "paint": (spray, splat),
    "flame-cloud": (spray, whoosh),
    "flame-stream": (spray, whoosh),
}
"""Each counter's sounds: as it is laid, and as it is met."""
