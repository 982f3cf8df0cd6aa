"""Short AI races that show whether a map can be driven."""

from dataclasses import dataclass, field

from ai.levels import Level
from maps.catalogue import check_map, load_course
from maps.generator.generate import generate
from tests.maps.canyons import OFF_ROAD, generated_canyon
from tests.maps.generated import random_circuit
from tests.race.measures import observe
from tests.race.scenes import ai_race, drive, lights_out

STALL_S = 10


@dataclass
class Trial:
    problems: list = field(default_factory=list)
    finished: bool = False
    stall_s: float = 0.0
    recoveries: int = 0
    short_cuts: int = 0
    walls_passed: int = 0

    @property
    def clean(self):
        slips = self.recoveries + self.short_cuts + self.walls_passed
        return self.finished and self.stall_s < STALL_S and not slips


def try_course(course, *, seed=1, laps=1, cars=OFF_ROAD, count=6):
    race = ai_race(course, levels=list(Level), cars=cars, count=count, laps=laps, seed=seed)
    seen = observe(race)
    return Trial(
        finished=seen.events["finish"] == count,
        stall_s=float(seen.longest_stall_s),
        recoveries=seen.events["recovery"],
        short_cuts=seen.events["short_cut"],
        walls_passed=seen.walls_passed,
    )


def write_generated(kind, seed, folder):
    (path := folder / f"{kind}-{seed}.tmx").write_bytes(generate(kind, seed).tmx)
    return str(path)


def try_generated(kind, seed, folder):
    """One lap by two of the map's usual cars. On hex maps, the seeds take them all in turn."""
    if problems := check_map(path := write_generated(kind, seed, folder)).problems:
        return Trial(problems)
    cars = [OFF_ROAD[(seed + n) % len(OFF_ROAD)] for n in (0, 3)] if kind == "hex" else None
    return try_course(load_course(path), seed=seed, cars=cars, count=2)


def try_careless(kind, seed, folder):
    """One lap of a map as a careless author might draw it, which is the harsher test."""
    if kind == "hex":
        path = str(generated_canyon(seed).write(folder / "canyon.tmx"))
    else:
        path = random_circuit(seed, folder)
    if problems := check_map(path).problems:
        return Trial(problems)
    field_ = {} if kind == "hex" else {"cars": None, "count": 4}
    return try_course(load_course(path), seed=seed, **field_)


def facts_and_race(path, seconds):
    """What `map check` says, and the whole state of a race after so long."""
    race = lights_out(ai_race(load_course(str(path)), cars=OFF_ROAD, count=6))
    drive(race, seconds)
    return check_map(str(path)), race.snapshot()
