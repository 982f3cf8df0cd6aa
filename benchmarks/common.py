"""What the benchmarks share."""

from concurrent.futures import ProcessPoolExecutor

from maps.catalogue import known_maps
from race.season.venues import shipped_circuits
from tests.race.scenes import course_named


def shipped(kind):
    """The hex maps, or the circuits that are made for F1 cars."""
    if kind == "circuit":
        return shipped_circuits()
    return [name for name in known_maps() if course_named(name).kind == kind]


def on_all_cores(work, cases):
    with ProcessPoolExecutor() as pool:
        yield from pool.map(work, cases)
