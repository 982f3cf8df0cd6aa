"""Made-up races to listen to, and ways to measure what is heard."""

import dataclasses
import itertools
import re
from functools import cache
from unittest import mock

import numpy as np

from game.sound.crowd import NO_STANDS
from game.sound.player import Sound
from game.sound.race_sound import Ear
from game.sound.synth import RATE_HZ
from race.frames.frame import Frame
from race.setup import Entrant, Setup
from rules.cars.spec import CarSpec, Livery, Look
from rules.events import Contact
from rules.terrain import Gear, Tyres
from tests.race.frames import peaceful

FRAME_S = 1 / 60


def setup_of(cars=1, kind="f1", gear=Gear.WHEELED):
    livery = Livery((200, 0, 0), (255, 255, 255))
    spec = CarSpec("Test", kind, 1300, 25, 210, 45, 6, 8, gear, Tyres.HARD, Look(livery))
    return Setup(4, 1, tuple(Entrant(n + 1, "Driver", spec, livery, None) for n in range(cars)))


@cache
def _silent(cars):
    zeros = {field.name: np.zeros(cars, int) for field in dataclasses.fields(Frame)[2:]}
    return zeros, peaceful(cars)


def frame_of(cars=1, time_s=1.0, rain=0, wetness=0, **values):
    zeros, calm = _silent(cars)
    given = {
        name: np.full_like(calm[name], value) if name in calm else zeros[name] + np.asarray(value)
        for name, value in values.items()
    }
    return Frame(time_s, 0, **zeros | calm | given | {"rain": rain, "wetness": wetness})


def contact(closing_mph=40, time_s=1.0, car=0, x_m=0.0, **rest):
    return Contact(time_s, car, "front", 1300, closing_mph, x_m, 0.0, **rest)


class Recorder:
    """A speaker whose tape moves only when it is told to."""

    def __init__(self, seconds=20):
        self.at = 0
        self.tape = np.zeros((seconds * RATE_HZ, 2), np.float32)
        self.cues = np.zeros_like(self.tape)

    def start(self):
        self.tape[self.at :] = 0

    def now(self):
        return self.at

    def write(self, start, stereo):
        assert start >= self.at
        self.tape[start : start + len(stereo)] = stereo

    def play(self, channel, wave):
        self.cues[self.at : self.at + len(wave)] += wave[:, None]


def rms(wave):
    return float(np.sqrt(np.mean(np.square(wave))))


def spectrum(wave):
    mono = wave if wave.ndim == 1 else wave.mean(axis=1)
    strengths = np.abs(np.fft.rfft(mono * np.hanning(len(mono))))
    return np.fft.rfftfreq(len(mono), 1 / RATE_HZ), strengths


def above_hz(wave, hz):
    """The share of its energy that is above that pitch."""
    power = np.abs(np.fft.rfft(wave)) ** 2
    return float(power[np.fft.rfftfreq(len(wave), 1 / RATE_HZ) > hz].sum() / power.sum())


def loop_of(path):
    """The samples at which an Ogg file's loop starts and ends, or None."""
    found = re.search(rb"LOOPSTART=(\d+).{4}LOOPLENGTH=(\d+)", path.read_bytes()[:1000], re.S)
    return found and (int(found[1]), int(found[1]) + int(found[2]))


def pitch_hz(wave):
    hz, strengths = spectrum(wave)
    return hz[strengths.argmax()]


def colour(wave):
    """How the sound is shared among half octaves, as a unit vector."""
    hz, strengths = spectrum(wave)
    power, _ = np.histogram(hz, 40 * 2 ** np.arange(0, 9, 0.5), weights=strengths**2)
    return np.sqrt(power / power.sum())


def all_differ(waves):
    pairs = itertools.combinations(map(colour, waves), 2)
    return all(np.linalg.norm(one - other) > 0.2 for one, other in pairs)


def record(
    moment,
    seconds=1.0,
    setup=None,
    volumes=(1, 1, 1),
    events=(),
    frames_s=(FRAME_S,),
    stands=NO_STANDS,
):
    """What car 0 hears of `moment(time_s)`, a frame's values, with frames this far apart."""
    setup, recorder = setup or setup_of(), Recorder()
    with mock.patch("game.sound.player.Speaker", return_value=recorder):
        sound = Sound()
    sound.set_volumes(*volumes, music=0)
    time_s = 0.0
    for dt_s in itertools.cycle(frames_s):
        recorder.at = round(time_s * RATE_HZ)
        frame = frame_of(len(setup.entrants), **{"time_s": time_s} | moment(time_s))
        due = [event for event in events if time_s - dt_s < event.time_s <= time_s]
        sound.race(frame, due, setup, [Ear(0)], dt_s, stands)
        time_s += dt_s
        if time_s >= seconds:
            break
    end = round(seconds * RATE_HZ)
    return recorder.tape[:end] + recorder.cues[:end]


def steady(setup=None, volumes=(1, 1, 1), **values):
    """Half a second of an unchanging frame, once it has settled."""
    return record(lambda _: values, 1.2, setup, volumes)[-RATE_HZ // 2 :]
