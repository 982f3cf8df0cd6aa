"""What the benchmarks share."""

from concurrent.futures import ProcessPoolExecutor

from maps.catalogue import known_maps
from tests.race.scenes import course_named


def shipped(kind):
    return [name for name in known_maps() if course_named(name).kind == kind]


def on_all_cores(work, cases):
    with ProcessPoolExecutor() as pool:
        yield from pool.map(work, cases)
