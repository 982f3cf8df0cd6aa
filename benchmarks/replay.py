"""What replays and saved races promise, measured. Name some parts to run only those.

python -m benchmarks.replay [fidelity] [cost] [long] [resume] [kill] [disk]
"""

import gc
import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import msgspec
import numpy as np

from ai.levels import Level
from race.grid.default_cars import default_cars
from race.race import Race
from race.replay import format as fmt
from race.replay.chunks import CHUNK_TICKS
from race.replay.library import read_card
from race.replay.playback import Replay
from race.replay.reader import read_note
from race.replay.recorder import Recorder, recorded
from race.saves.realtime import resume_race, save_race
from race.setup import line_up
from rules.house import DEFAULT, TABLETOP
from store.blocks import pack, pack_all
from store.errors import FileError
from tests.race.replay.films import film, full_disk, state_of
from tests.race.scenes import course_named, drive, lights_out, of_kind

CASES = [("meadow", DEFAULT), ("tangle", TABLETOP), ("quagmire", DEFAULT)]
KILLS = 20
TWO_HOURS_S = 7200


def new_race(name="meadow", rules=DEFAULT, count=20):
    course = course_named(name)
    cars = default_cars(course)
    return Race(
        course, line_up(course, cars, list(Level), seed=1, count=count, laps=99, rules=rules)
    )


def timed(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return time.process_time() - began, result


def fidelity(folder):
    for name, rules in CASES:
        race, path = new_race(name, rules), folder / f"{name}.hairpin"
        frames, events = film(race, path, 60)
        replay = Replay(path)
        worst_m = max(
            np.abs(replay.frame(t).position - f.position).max() for t, f in frames.items()
        )
        same = replay.events() == events and replay.results() == race.results()
        map_bytes = replay.spans[0].data.offset
        minutes = (replay.end_s - replay.start_s) / 60
        print(
            f"{name}: same result and events {same} ({len(of_kind(events, 'contact'))} contacts,"
            f" {len(of_kind(events, 'hit'))} hits), worst position {worst_m * 100:.1f} cm,"
            f" {(path.stat().st_size - map_bytes) / 1000 / minutes:.0f} KB a minute,"
            f" map {map_bytes / 1000:.0f} KB"
        )


def cost(folder):
    """Two copies of one race take turns, a second each, so that both meet the same machine."""
    for label, framed in (("in a window (a frame each step)", True), ("sim --record", False)):
        races, spent = [lights_out(new_race()) for _ in range(2)], [0.0, 0.0]
        with recorded(races[1], folder / "cost.hairpin"):
            for _ in range(60):
                for which, race in enumerate(races):
                    spent[which] += timed(one_second, race, framed)[0]
        print(f"{label}: {spent[1] - spent[0]:.3f} s a minute, on top of {spent[0]:.2f} s")
    race, held = new_race(), []
    with recorded(race, folder / "memory.hairpin"):
        drive(lights_out(race), 10)
        tracemalloc.start()
        for _ in range(3):
            drive(race, 15)
            gc.collect()
            traces = tracemalloc.take_snapshot().filter_traces(
                [tracemalloc.Filter(True, part) for part in ("*replay*", "*store*", "*framing*")]
            )
            held.append(sum(trace.size for trace in traces.traces) // 1000)
        tracemalloc.stop()
    print(f"KB held by the recorder after 15, 30 and 45 s more: {held}")


def one_second(race, framed):
    for _ in range(60):
        race.step({})
        if framed:
            race.frame()


def long(folder):
    """A real minute's chunks, laid end to end for two hours."""
    film(lights_out(new_race()), folder / "minute.hairpin", 60)
    minute, path = Replay(folder / "minute.hairpin"), folder / "long.hairpin"
    file = minute.file
    spans = [span for span in minute.spans if span.last - span.first == CHUNK_TICKS]
    data = [pack(fmt.DATA, file.read(span.data)) for span in spans]
    with path.open("wb") as stream:
        stream.write(fmt.REPLAY.opening + pack_all((b.tag, file.read(b)) for b in file.blocks[:4]))
        for number in range(TWO_HOURS_S * 60 // CHUNK_TICKS):
            span = spans[number % len(spans)]
            note = msgspec.msgpack.decode(msgspec.msgpack.encode(read_note(file, span.note)))
            later = number * CHUNK_TICKS - span.first
            note |= {"first": span.first + later, "last": span.last + later}
            note["events"] = [(step + later, event) for step, event in note["events"]]
            stream.write(data[number % len(spans)] + pack(fmt.NOTE, msgspec.msgpack.encode(note)))
        stream.write(pack(fmt.END, b""))
    open_s, replay = timed(Replay, path)
    open_s += timed(lambda: replay.course)[0]
    moments = random.Random(1).sample(range(TWO_HOURS_S), 200)
    seek_s = [timed(replay.frame_at, moment + 0.01)[0] for moment in moments]
    marks_s, marks = timed(
        lambda: replay.events_of(
            "lap", "overtake", "hit", "crash", "explosion", "retirement", "finish"
        )
    )
    unpacked = sum(block.unpacked for block in replay.file.blocks)
    print(
        f"{replay.end_s / 3600:.0f} hours, {path.stat().st_size / 1e6:.0f} MB"
        f" ({unpacked / 1e6:.0f} unpacked): opens in {open_s * 1000:.0f} ms, slowest seek"
        f" {max(seek_s) * 1000:.0f} ms, {len(marks)} marks in {marks_s * 1000:.0f} ms"
    )
    copies = [Path(shutil.copy(minute.path, folder / f"{n}.hairpin")) for n in range(300)]
    print(f"300 library cards: {timed(lambda: list(map(read_card, copies)))[0] * 1000:.0f} ms")


def resume(folder):
    for name, rules in CASES:
        race, path, equal, twins = new_race(name, rules), folder / "save", 0, 0
        for _ in range(4):
            drive(race, 17.31)
            save_s, _ = timed(save_race, race, path)
            load_s, first = timed(resume_race, path)
            second = resume_race(path)
            equal += state_of(first) == state_of(race)
            twins += drive(first, 3) == drive(second, 3) and state_of(first) == state_of(second)
        print(
            f"{name}: equal state {equal} of 4, one race {twins} of 4;"
            f" saves in {save_s * 1000:.0f} ms, resumes in {load_s * 1000:.0f} ms"
        )


def race_until_killed(path, tick, under_way):
    race = new_race(count=4)
    race.watchers.append(lambda race: setattr(tick, "value", race.state.tick))
    Recorder(race, path)
    under_way.set()
    drive(race, TWO_HOURS_S)


def kill(folder):
    film(new_race(), path := folder / "killed.hairpin", 0)
    earlier, lost_s, chance = {path: path.read_bytes()}, [], random.Random(1)
    for _ in range(KILLS):
        tick, under_way = multiprocessing.RawValue("q"), multiprocessing.Event()
        process = multiprocessing.Process(target=race_until_killed, args=(path, tick, under_way))
        process.start()
        under_way.wait(60)
        time.sleep(chance.uniform(0.01, 0.4))
        process.kill()
        process.join()
        [new] = set(folder.glob("killed*")) - earlier.keys()
        replay = Replay(new)
        replay.frame(replay.first)
        lost_s.append(tick.value / 60 - replay.end_s)
        earlier[new] = new.read_bytes()
    harmed = sum(each.read_bytes() != data for each, data in earlier.items())
    print(f"{KILLS} kills: at most {max(lost_s):.2f} s lost, {harmed} earlier files harmed")


def disk(folder):
    race, save = new_race(count=4), folder / "save"
    with recorded(race, folder / "disk.hairpin") as recorder:
        drive(race, 10)
        save_race(race, save)
        saved = state_of(race)
        with full_disk():
            drive(race, 10)
            try:
                save_race(race, save)
            except FileError as error:
                print(
                    f"full disk: saving says {error.cause!r}; recording says {recorder.message!r}"
                )
            loads = state_of(resume_race(save)) == saved
    print(f"the race went on to {race.time_s:.0f} s; the old save loads {loads}")
    (shut := folder / "shut").mkdir(0o555)
    if os.access(shut, os.W_OK):
        print("read-only folder: not measured, because this user can write anywhere")
    else:
        print(f"read-only folder: {Recorder(race, shut / 'a.hairpin').message!r}")


def main():
    parts = {part.__name__: part for part in (fidelity, cost, long, resume, kill, disk)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["HAIRPIN_HOME"] = folder
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
