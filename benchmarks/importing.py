"""How true an import is, and how quick: `python -m benchmarks.importing [CIRCUIT FILE]...`."""

import gzip
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import shapely
from typer.testing import CliRunner

from game.commands.main import app
from maps.catalogue import check_map
from maps.geometry.shapes import as_spots, line_through
from maps.importing.convert import import_map
from maps.importing.formats import read_source
from maps.road.route import Route
from store.errors import FileError
from tests.maps.importing import saved

STEP_M = 5.0
"""A cyclist's fixes, a second apart."""
NOISES = {"clean": (0.0, 0), "white": (3.0, 0), "drifting": (3.0, 30)}
"""The standard error on each axis, and how many fixes it takes to change."""
SEEDS = range(5)
RINGS = {"circuit": saved.LOBES, "town": saved.BLOCKS}


def figures(courses, ring):
    """The worst of them: length, and the mean and the greatest distance from the true line."""
    true_m = Route.evenly(ring, 0.1).length_m
    length = max((course.road.length_m / true_m - 1 for course in courses), key=abs)
    errors = [saved.errors_m(course, ring) for course in courses]
    mean, most = (max(map(measure, errors)) for measure in (np.mean, np.max))
    return f"length {length:+.2%}, line {mean:.1f} m on average and {most:.1f} m at most"


def every_format(folder):
    for noise, terms in NOISES.items():
        path = saved.noisy(saved.laps_of(saved.LOBES, 1, STEP_M), 0, *terms)
        courses = [
            saved.imported(folder, save(path), name)[0] for name, save in saved.FORMATS.items()
        ]
        raw_m = np.abs(path - saved.laps_of(saved.LOBES, 1, STEP_M))
        baseline = f"the fixes: {raw_m.mean():.1f} and {raw_m.max():.1f} m"
        print(f"{len(courses)} formats, {noise}: {figures(courses, saved.LOBES)} ({baseline})")


def planned_streets(folder):
    course, _ = saved.imported(folder, saved.kml(np.append(saved.BLOCKS, 0)))
    print(f"town, planned: {figures([course], saved.BLOCKS)}")


def logs(folder):
    for name, ring in RINGS.items():
        for noise in ("white", "drifting"):
            for laps in (1.2, 2, 5):
                path = saved.with_stops(saved.laps_of(ring, laps, STEP_M), 0, 0.4, 1)
                courses, sound = [], 0
                for seed in SEEDS:
                    log = saved.gpx_log(saved.noisy(path, seed, *NOISES[noise]))
                    courses.append(saved.imported(folder, log)[0])
                    sound += check_map(str(courses[-1].path)).ok
                said = f"{figures(courses, ring)}; {sound} of {len(SEEDS)} with no problem"
                print(f"{name}, {noise}, {laps} laps: {said}")


def circuit(folder, path, **options):
    """The source line is the middle of the file's road, straight from point to point."""
    (line,) = read_source(path)
    middle = line.points
    if line.left_m is not None:
        middle = Route(middle, line.left_m, line.right_m).beside((line.right_m - line.left_m) / 2)
    course, _ = saved.imported(folder, path.read_bytes(), path.name, **options)
    track = course.document.objects[0].points * course.metres_per_pixel
    road = course.road.points - track[0] + middle[0]
    source = line_through(np.append(middle, middle[0]))
    most_m = max(
        shapely.distance(source, as_spots(road)).max(),
        shapely.distance(line_through(np.append(road, road[0])), as_spots(middle)).max(),
    )
    problems = len(check_map(str(course.path)).problems)
    return f"{len(track)} points, within {most_m:.2f} m, {problems} problems"


def long_log(folder):
    for name, step_m in (("a walk", 1.4), ("a ride", 8.0)):
        laps = 100_000 * step_m / Route.evenly(saved.LOBES, 1).length_m
        path = folder / "long.gpx"
        path.write_text(saved.gpx_log(saved.noisy(saved.laps_of(saved.LOBES, laps, step_m), 0)))
        started = time.process_time()
        import_map(path)
        size = f"{path.stat().st_size / 2**20:.0f} MB, {laps:.0f} laps"
        print(f"100,000 points of {name} ({size}): {time.process_time() - started:.1f} s")


def packed(folder, name):
    def facts_picture_and_race(map_, home):
        os.environ["HAIRPIN_HOME"] = str(folder / home)
        said = [
            CliRunner().invoke(app, words, catch_exceptions=False).stdout
            for words in (
                ["map", "check", map_, "--json"],
                ["sim", map_, "--laps", "1", "--cars", "4", "--seed", "1", "--json"],
                ["map", "render", map_, str(folder / "map.png"), "--size", "400"],
            )
        ]
        return *said, (folder / "map.png").read_bytes()

    file = str(folder / f"{name}.hairpin-map")
    CliRunner().invoke(app, ["map", "pack", name, file], catch_exceptions=False)
    same = facts_picture_and_race(name, "mine") == facts_picture_and_race(file, f"empty-{name}")
    print(f"{name}, packed: the same facts, picture and race: {same}")


def refusals(folder):
    fix, path = b'<trkpt lat="1" lon="2"/>', b'<path d="M0 0L1 1"/>'
    files = {
        "a KMZ of 100 MB": saved.zipped(**{"doc.kml": b" " * 100 * 2**20}),
        "2,000,000 GPX points": gzip.compress(b"<gpx>" + fix * 2_000_000, 1),
        "2,000,000 SVG paths": b"<svg>" + path * 2_000_000,
        "100,000 GeoJSON lines": b'{"type":"MultiLineString","coordinates":[%s[]]}'
        % (b"[[1,2],[1,2.001]]," * 100_000),
    }
    for name, data in files.items():
        (folder / "large").write_bytes(data)
        started = time.process_time()
        try:
            import_map(folder / "large")
        except FileError as error:
            print(f"{name}: refused in {time.process_time() - started:.1f} s ({error.cause})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        every_format(Path(scratch))
        planned_streets(Path(scratch))
        logs(Path(scratch))
        for argument in sys.argv[1:]:
            usual, exact = (
                circuit(Path(scratch), Path(argument), exact=on) for on in (False, True)
            )
            print(f"{Path(argument).name}: {usual} (with --exact: {exact})")
        long_log(Path(scratch))
        refusals(Path(scratch))
        for shipped in ("meadow", "redrock"):
            packed(Path(scratch), shipped)
