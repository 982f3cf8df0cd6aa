"""Render the scores: `python -m tools.music.render FONT.sf2 [NAME ...]`.

It needs the extra `music`, and the programs `fluidsynth` and `oggenc`. Each part is played alone
and set to the level that the score gives it, so the mix does not depend on the font's own levels.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import mido
import numpy as np
import pyloudnorm
import soundfile
from scipy import ndimage, signal

from game.sound.pieces import LAST_LAP, SHIPPED
from game.sound.synth import RATE_HZ, Wave
from tools.music.score import SCORES, Form, Part, Passage, Score, passage, read_score

LOUDNESS_LUFS = -16.0
LAST_LAP_LIFT_DB = 0.7
PEAK = 0.74
"""It leaves room for the peaks between samples, and for those that the encoder adds."""
QUALITY = "1.8"
BLOCK = 1024
"""A passage lasts a whole number of the encoder's blocks, so that a loop's ends encode alike."""
TAIL_S = 3.0
"""All that a passage leaves ringing has died away by then."""
LEAD_IN_S, RUN_OUT_S = 0.06, 1.2
REVERB_S = 1.5
ECHO_STEPS = 3
VELOCITY, VELOCITY_SPREAD, OFF_THE_BEAT = 98, 3.5, 0.94
TIMING_S, DRUM_TIMING_S, BREATH_S = 0.005, 0.002, 0.018
BASS_BELOW = 36
"""A part that goes below this note keeps its low end. The others make room for it."""
DRUM_CHANNEL = 9


class Span(NamedTuple):
    """A passage and its place on the tape that all of a score's passages are played onto."""

    passage: Passage
    form: Form
    start: int
    samples: int

    @property
    def step_s(self) -> float:
        return self.samples / len(self.passage.chords) / RATE_HZ

    @property
    def end(self) -> int:
        return self.start + self.samples + round(TAIL_S * RATE_HZ)


def loudness(stereo: Wave) -> float:
    return float(pyloudnorm.Meter(RATE_HZ).integrated_loudness(stereo))


def render(path: Path, font: Path, folder: Path) -> Iterator[Path]:
    score = read_score(path)
    forms = {path.stem: score.form, path.stem + LAST_LAP: score.last_lap}
    spans = list(_spans(score, [form for form in forms.values() if form]))
    tape = _mix(score, spans, font)
    for name, form in forms.items():
        if form:
            own = [span for span in spans if span.form is form]
            target = LOUDNESS_LUFS + LAST_LAP_LIFT_DB * (form is score.last_lap)
            stereo, tags = _spliced(tape, *own)
            _encode(_mastered(stereo, target), folder / f"{name}.ogg", TITLE=score.title, **tags)
            yield folder / f"{name}.ogg"


def _spans(score: Score, forms: Sequence[Form]) -> Iterator[Span]:
    start = 0
    for form in forms:
        for names in filter(None, (form.intro, form.loop)):
            played = passage(score, names, form.loop)
            beats = len(played.chords) / score.steps_per_beat
            samples = BLOCK * round(beats * 60 / form.tempo * RATE_HZ / BLOCK)
            yield (span := Span(played, form, start, samples))
            start = span.end


def _mix(score: Score, spans: Sequence[Span], font: Path) -> Wave:
    dry, sent = np.zeros((2, spans[-1].end, 2), np.float32)
    for name, part in score.band.items():
        stem = _placed(_synthesised(_performance(score, name, spans), font, len(dry)), part)
        stem *= 10 ** ((part.level + LOUDNESS_LUFS - loudness(stem)) / 20)
        for span in spans if part.echo else ():
            _add_echo(stem[span.start : span.end], ECHO_STEPS * span.step_s, part.echo)
        dry += stem
        sent += part.reverb * stem
    dry += signal.oaconvolve(sent, _room(), axes=0)[: len(dry)]
    return np.asarray(dry, np.float32)


def _performance(score: Score, name: str, spans: Sequence[Span]) -> mido.MidiFile:
    """One part as a person might play it: never quite in time, nor twice equally hard."""
    part, chance = score.band[name], np.random.default_rng(list(name.encode()))
    channel, spread_s = (0, TIMING_S) if part.range else (DRUM_CHANNEL, DRUM_TIMING_S)
    events = []
    for span in spans:
        start_s, struck_at, strings = span.start / RATE_HZ + LEAD_IN_S - part.early_s, -1, 0
        for note in (each for each in span.passage.notes if each.part == name):
            strings, struck_at = (strings + 1) * (note.step == struck_at), note.step
            on_s, off_s = (
                start_s + span.step_s * (step + score.swing * (step % 2 == 1))
                for step in (note.step, note.step + note.steps)
            )
            on_s += spread_s * (2 + np.clip(chance.normal(), -2, 2)) + part.strum_s * strings
            force = note.force * (OFF_THE_BEAT if note.step % score.steps_per_beat else 1)
            velocity = int(np.clip(chance.normal(VELOCITY * force, VELOCITY_SPREAD), 1, 127))
            pitch = note.pitch + span.form.transpose * bool(part.range)
            events += [(on_s, pitch, velocity), (max(off_s - BREATH_S / 2, on_s + 0.02), pitch, 0)]
    track, now_ms = mido.MidiTrack(), 0
    track.append(mido.Message("program_change", channel=channel, program=part.program))
    for time_s, pitch, velocity in sorted(events):
        wait_ms = round(time_s * 1000) - now_ms
        now_ms += wait_ms
        track.append(
            mido.Message("note_on", channel=channel, note=pitch, velocity=velocity, time=wait_ms)
        )
    track.append(mido.MetaMessage("end_of_track", time=round(TAIL_S * 1000)))
    return mido.MidiFile(ticks_per_beat=500, tracks=[track])  # A tick is then a millisecond.


def _synthesised(midi: mido.MidiFile, font: Path, samples: int) -> Wave:
    with tempfile.TemporaryDirectory() as folder:
        notes, sound = Path(folder, "part.mid"), Path(folder, "part.wav")
        midi.save(notes)
        options = f"-niq -R 0 -C 0 -r {RATE_HZ} -O float -o synth.dynamic-sample-loading=1"
        subprocess.run(["fluidsynth", *options.split(), "-F", sound, font, notes], check=True)
        stereo, _ = soundfile.read(sound, samples, dtype="float32", fill_value=0)
    return np.asarray(stereo)


def _placed(stem: Wave, part: Part) -> Wave:
    """The part without its rumble, and at its place between the loudspeakers."""
    cut_hz = 35 if not part.range or part.limits[0] < BASS_BELOW else 130
    cut = signal.sosfilt(signal.butter(2, cut_hz, "high", fs=RATE_HZ, output="sos"), stem, axis=0)
    gains = np.sqrt([1 - part.pan, 1 + part.pan]) / cut.std(axis=0)
    return np.asarray(cut * gains * cut.std(), np.float32)


def _add_echo(stem: Wave, delay_s: float, level: float) -> None:
    """One repeat on the left, and a fainter one on the right."""
    mono, delay = stem.mean(axis=1), round(delay_s * RATE_HZ)
    stem[delay:, 0] += level * mono[:-delay]
    stem[2 * delay :, 1] += 0.7 * level * mono[: -2 * delay]


def _room() -> Wave:
    """What a hall makes of a click: noise that dies away, its treble first."""
    t = np.arange(round(REVERB_S * RATE_HZ))[:, None] / RATE_HZ
    noise, room = np.random.default_rng(0).normal(size=(len(t), 2)), np.zeros((len(t), 2))
    for band_hz, lasts in (((220, 2000), 1.0), ((2000, 7000), 0.55)):
        band = signal.butter(2, band_hz, "band", fs=RATE_HZ, output="sos")
        room += signal.sosfilt(band, noise, axis=0) * 1000 ** (-t / (lasts * REVERB_S))
    room *= np.clip((t - 0.015) / 0.02, 0, 1)
    return np.asarray(0.7 * room / np.sqrt(np.sum(room**2, axis=0)), np.float32)


def _spliced(tape: Wave, intro: Span, loop: Span | None = None) -> tuple[Wave, dict[str, int]]:
    """The file's sound, and the tags by which SDL loops it.

    The loop is laid down twice, over the tails of what went before. The part that goes round
    starts once the intro has died away, so both of its ends have the same sound.
    """
    if loop is None:
        stereo, tags = tape[intro.start : intro.end - round(RUN_OUT_S * RATE_HZ)].copy(), {}
    else:
        start = intro.samples + round(TAIL_S * RATE_HZ)
        tags = {"LOOPSTART": start, "LOOPLENGTH": loop.samples}
        stereo = np.zeros((start + loop.samples + round(RUN_OUT_S * RATE_HZ), 2), np.float32)
        for at, span in ((0, intro), (intro.samples, loop), (intro.samples + loop.samples, loop)):
            played = tape[span.start : span.end][: len(stereo) - at]
            stereo[at : at + len(played)] += played
    stereo[-RATE_HZ:] *= np.linspace(1, 0, RATE_HZ, dtype=np.float32)[:, None]
    return stereo, tags


def _mastered(stereo: Wave, lufs: float) -> Wave:
    """At that loudness, and turned down for a moment round each peak that would be too high."""
    stereo = stereo * np.float32(10 ** ((lufs - loudness(stereo)) / 20))
    reach = RATE_HZ // 100
    room = PEAK / np.maximum(np.abs(stereo).max(axis=1), PEAK)
    gain = ndimage.uniform_filter1d(ndimage.minimum_filter1d(room, 2 * reach + 1), reach)
    return np.asarray(stereo * gain[:, None], np.float32)


def _encode(stereo: Wave, path: Path, **tags: object) -> None:
    options = f"-Q -r -C 2 -B 16 -R {RATE_HZ} -q {QUALITY} --serial 1".split()
    comments = [f"--comment={name}={value}" for name, value in tags.items()]
    pcm = np.round(stereo * np.iinfo(np.int16).max).astype("<i2").tobytes()
    subprocess.run(["oggenc", *options, *comments, "-o", path, "-"], input=pcm, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("font", type=Path, help="a General MIDI sound font, such as FluidR3_GM.sf2")
    parser.add_argument("names", nargs="*", help="the scores to render; all, if none is named")
    parser.add_argument("--to", type=Path, default=SHIPPED, help="the folder for the files")
    asked = parser.parse_args()
    paths = [SCORES / f"{name}.toml" for name in asked.names] or sorted(SCORES.glob("*.toml"))
    if missing := [path for path in (asked.font, *paths) if not path.is_file()]:
        parser.error(f"there is no file {missing[0]}")
    for path in paths:
        for written in render(path, asked.font, asked.to):
            print(written, flush=True)


if __name__ == "__main__":
    main()
