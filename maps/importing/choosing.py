"""Which of a file's lines is the lap. Where that is not plain, the choices are listed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import shapely

from maps.geometry.shapes import area_within, as_points, as_spots, bounds, line_through
from maps.importing import lap
from maps.importing.joining import TooManyLoops, joined_loops, outer_loop, resumed
from maps.importing.notes import Tell
from maps.importing.survey import Role, Survey
from maps.road.centre_line import MIN_LAP_M
from maps.road.route import Route
from store.errors import FileError
from store.names import plain

MOST_CHOICES = 20
JOIN_M = 30.0
SAME_LAP_M = 10.0
"""Two laps that are nowhere further apart than this are one."""
DRAWING_M = 1000.0
"""For those two distances, a drawing is taken to be this far from corner to corner."""
MEETING_SHARE = 0.1
"""A line is a lap by itself if it comes back to within this share of its length."""
EDGES_SHARE = 0.025
"""Two rings may be the edges of a road if they are no further apart than this share of a lap."""
SAMPLES = 500
ROADS = (Role.RACEWAY, Role.UNSAID, Role.STREET)
"""The first of these that makes a lap is used."""


@dataclass(frozen=True, eq=False)
class Choice:
    survey: Survey
    note: str = ""
    """How it was made from the file's lines, for whoever imports it."""
    advice: str = ""
    via: str = ""
    """Names of its lines that tell it from the other choices."""

    @property
    def label(self) -> str:
        if self.survey.reading:
            return self.survey.reading
        if self.survey.name and self.via:
            return f"{self.survey.name}, by {self.via}"
        return self.survey.name or (f"By {self.via}" if self.via else "Unnamed")

    @property
    def size(self) -> str:
        length = lap.polygon_length_m(self.survey.points)
        return f"{length:,.0f} {'units' if self.survey.drawn else 'm'}"


class Ambiguous(FileError):
    """The file holds several laps. Each is picked by its name, or by its number from 1."""

    def __init__(self, path: Path, cause: str, choices: Sequence[Choice]) -> None:
        listed = (f"{at}: {each.label} ({each.size})" for at, each in enumerate(choices, 1))
        super().__init__(path, f"{cause}; pick one with --line NAME or NUMBER: {'; '.join(listed)}")
        self.choices = choices


def choose_lap(lines: Sequence[Survey], wanted: str | None, source: Path, tell: Tell) -> Survey:
    """`wanted` is a choice's name or number, or the names of some lines with + between them."""
    roads = resumed([line for line in lines if line.role in ROADS and len(line.points) > 1])
    roads = roads or [line for line in lines if len(line.points) > 2]
    if not roads:
        raise FileError(source, "it holds no line to race on; a circuit needs three points or more")
    choices = _choices(roads)
    if wanted is not None:
        choices = _wanted(wanted, choices, roads, source)
    if not choices:
        cause = f"its {len(roads):,} lines do not join into a lap"
        raise FileError(source, f"{cause}; export a larger area, or close the gaps between them")
    if len(choices) > 1:
        unnamed = "it does not say which column is the latitude"
        cause = unnamed if roads[0].reading else f"it holds {len(choices)} laps"
        raise Ambiguous(source, cause, choices)
    if choices[0].note:
        tell(choices[0].note, choices[0].advice)
    return choices[0].survey


def _wanted(typed: str, choices: list[Choice], roads: list[Survey], source: Path) -> list[Choice]:
    key = plain(typed)
    named = [each for each in choices if key in (plain(each.survey.name), plain(each.label))]
    if len(named) != 1 and typed.strip() in map(str, range(1, len(choices) + 1)):
        return [choices[int(typed) - 1]]
    names = {plain(part) for part in (typed, *typed.split("+"))} - {""}
    lines = [line for line in roads if plain(line.name) in names]
    partly = [each for each in choices if key and key in plain(each.label)]
    found = (
        named or _laps_of(lines) or partly or [Choice(line) for line in lines[:1] if not lines[1:]]
    )
    if len(found) == 1 or not choices:
        return found[:1]
    trouble = "more than one lap is" if found else "no lap is"
    raise Ambiguous(source, f"{trouble} called '{typed[:60]}'", choices)


def _choices(roads: list[Survey]) -> list[Choice]:
    if len(roads) == 1 or roads[0].reading:
        return list(map(Choice, roads))
    layouts = list(_layouts(roads))
    found = [each for each in layouts if each.survey.role is Role.RACEWAY]
    for role in ROADS:
        lines = [line for line in roads if line.role is role and not line.layout]
        if role is Role.STREET:
            found = found or layouts
        found = found or _laps_of(lines)
    if not found:  # A log may hold a lap although its ends are far apart.
        found = [Choice(line) for line in roads if line.recorded]
    found.sort(key=lambda each: -round(lap.polygon_length_m(each.survey.points), -2))
    return _as_one_road(_different(found))


def _layouts(roads: list[Survey]) -> Iterator[Choice]:
    layouts: dict[str, list[Survey]] = {}
    for line in roads:
        layouts.setdefault(line.layout, []).append(line)
    layouts.pop("", None)
    for name, lines in layouts.items():
        for each in _laps_of(lines):
            yield replace(each, survey=replace(each.survey, name=name))


def _laps_of(lines: list[Survey]) -> list[Choice]:
    """The lines that are laps, and the laps that the others make."""
    if not lines:
        return []
    unit_m = _unit_m(lines)
    whole = {line: Choice(line) for line in lines if line.role is Role.UNSAID and _comes_back(line)}
    parts = [line for line in lines if line not in whole]
    reach = JOIN_M / unit_m if lines[0].role is Role.UNSAID else 1.0
    try:
        loops = joined_loops(parts, reach)
    except TooManyLoops:
        note = "The roads make many laps. This one goes round the outside of them all."
        advice = '--line "High Street+Mill Lane+Park Road" picks roads by their names.'
        joined = [Choice(loop, note, advice) for loop in [outer_loop(parts)] if loop]
    else:
        shared = set.intersection(*(names for _, names in loops)) if loops else set()
        note = "The file's lines were joined into a lap." if len(parts) > 1 else ""
        joined = [
            Choice(loop, note, via=", ".join(sorted(names - shared - {loop.name})[:3]))
            for loop, names in loops
        ]
    laps = [*whole.values(), *joined]
    return [each for each in laps if lap.polygon_length_m(each.survey.points) * unit_m >= MIN_LAP_M]


def _unit_m(lines: Sequence[Survey]) -> float:
    if not lines[0].drawn:
        return 1.0
    return DRAWING_M / (abs(bounds(np.concatenate([line.points for line in lines]))[1]) or 1)


def _comes_back(line: Survey) -> bool:
    """Whether its ends meet, or its last point lies by its first half, as after more than a lap."""
    points = line.points
    near = MEETING_SHARE * min(lap.polygon_length_m(points), 2 * abs(bounds(points)[1]))
    along = np.abs(np.diff(points, prepend=points[0])).cumsum()
    return line.closed or bool(np.abs(points[along <= along[-1] / 2] - points[-1]).min() < near)


def _ring(choice: Choice) -> Route:
    points = choice.survey.points
    return Route.evenly(points, lap.polygon_length_m(points) / SAMPLES)


def _different(choices: list[Choice]) -> list[Choice]:
    """A file may hold one lap twice, as a track and a route, or as a road and its dashed line."""
    if len(choices) < 2:
        return choices
    same = SAME_LAP_M / _unit_m([each.survey for each in choices])
    kept: dict[Choice, shapely.LineString] = {}
    for each in choices[: 3 * MOST_CHOICES]:
        points = _ring(each).points
        shape = line_through(np.append(points, points[0]))
        twins = (other for one, other in kept.items() if _may_be_twins(one, each))
        if not any(shapely.dwithin(other, as_spots(points), same).all() for other in twins):
            kept[each] = shape
            shapely.prepare(shape)
    return list(kept)[:MOST_CHOICES]


def _may_be_twins(one: Choice, other: Choice) -> bool:
    """Lines that someone has named differently are different."""
    names = {each.survey.name for each in (one, other)} - {""}
    return len(names) < 2 or one.survey.recorded


def _as_one_road(choices: list[Choice]) -> list[Choice]:
    """Two rings, one just inside the other all the way round, are the edges of a road."""
    if len(choices) != 2 or not all(each.survey.closed for each in choices):
        return choices
    outer, inner = sorted(map(_ring, choices), key=lambda ring: -area_within(ring.points).area)
    edge = line_through(np.append(inner.points, inner.points[0]))
    across = as_points(
        shapely.GeometryCollection(shapely.shortest_line(as_spots(outer.points), edge).tolist())
    )[1::2]
    gaps = np.abs(across - outer.points)
    if gaps.max() > min(EDGES_SHARE * outer.length_m, 4 * gaps.min()):
        return choices
    middle = replace(choices[0].survey, points=(outer.points + across) / 2)
    return [Choice(middle, "The file has the road's two edges, and the lap runs between them.")]
