"""From the lines of a file to a circuit that races as it is and is easy to edit."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import shapely

from maps.circuit.bridges import crossing_samples
from maps.circuit.room import VERGE_M
from maps.drawing import DEFAULT_LAPS
from maps.geometry.shapes import as_points, as_xy, line_through
from maps.importing import lap, raceable
from maps.importing.choosing import choose_lap
from maps.importing.few_points import few_points, line_meant
from maps.importing.notes import Tell
from maps.importing.options import ImportOptions, title_from, try_out
from maps.importing.spurs import without_spurs
from maps.importing.survey import Role, Survey
from maps.importing.surveyed_lap import DRAWN_LAP_M, whole_lap
from maps.importing.tmx import TmxShape, Values, circuit_tmx
from maps.importing.widths import (
    STREET_WIDTH_M,
    UNSURVEYED_WIDTH_M,
    check_widths,
    usual_width,
    width_marks,
)
from maps.road.centre_line import MIN_LAP_M, evenly, opened_out
from maps.road.route import Route
from maps.theme import THEME_PROPERTY, Theme
from rules.arrays import Points
from rules.terrain import Surface
from store.errors import FileError

STREET_RUNOFF_M = 2.0
WIDTH_TOLERANCES_M = {True: 0.1, False: 0.5}
"""With and without `exact`."""
SPUR_WIDTH_M = 3.0
TOLD_MOVE_M = 1.5
NEAR_LAP_M = 60.0
"""A pit lane or a finish point that is further off belongs to some other lap."""
PIT_STEP_M = 20.0
PITS_TRIED = 3
MOST_UNDONE = 8


def circuit_from(lines: list[Survey], options: ImportOptions, source: Path, tell: Tell) -> bytes:
    chosen = choose_lap(lines, options.line, source, tell)
    survey, by = whole_lap(chosen, options, source, tell)
    extras = [each.scaled(by, 1) for each in lines if each.layout in ("", chosen.layout)]
    line = survey.points if options.exact else _without_spurs(survey, source, tell)
    if is_town := _is_town(survey, line):
        tell("It looks like a town's streets, so it has a street circuit's walls.")
    theme = options.theme or (Theme.CITY if is_town else Theme.PARK)
    walled = is_town or theme is Theme.CITY
    widened = walled and not options.exact and not _fits_only_unwidened(evenly(line))
    width_m, marks = _road(survey, options, source, tell, widened=widened)
    finish = _finish(extras, line, tell)
    if not options.exact:
        gap_m = width_m + 2 * VERGE_M * widened
        line = _with_bridges(_with_room(line, gap_m, tell), width_m, gap_m, tell)
        if is_town and not finish:
            finish = _better_start(line, tell, reverse=options.reverse)
        line = few_points(line)
    road = {"road_width": width_m, "reverse": options.reverse}
    road |= {"runoff": STREET_RUNOFF_M} if walled else {}
    shapes = [TmxShape("track", "polygon", line, road), *marks, *finish]
    if by != 1:  # Rounded corners have shortened a lap that was scaled to a length.
        more = (options.length_m or DRAWN_LAP_M) / lap.smoothed(line).length_m
        shapes = [replace(each, points=each.points * more) for each in shapes]
        extras = [each.scaled(more, 1) for each in extras]
    title = survey.name if survey.name and not survey.drawn else title_from(source)
    return _with_pit(_properties(options.title or title, theme), shapes, extras, tell)


def _is_town(survey: Survey, line: Points) -> bool:
    if survey.role is Role.UNSAID and survey.true_to_scale:
        return raceable.is_town(evenly(line))
    return survey.role is Role.STREET


def _fits_only_unwidened(line: Route) -> bool:
    """A street's extra width is not worth moving a true line for."""
    return raceable.has_room(line, UNSURVEYED_WIDTH_M) and not raceable.has_room(
        line, STREET_WIDTH_M + 2 * VERGE_M
    )


def _properties(title: str, theme: Theme) -> Values:
    ground = {"ground": Surface.PAVEMENT.label} if theme is Theme.CITY else {}
    return {"title": title, "laps": DEFAULT_LAPS, THEME_PROPERTY: theme.value, **ground}


def _without_spurs(survey: Survey, source: Path, tell: Tell) -> Points:
    """A planned route goes there and back along the very same line."""
    line = line_meant(survey.points)
    if survey.recorded:
        return line
    even = evenly(line, SPUR_WIDTH_M / 2)
    kept = even.points[without_spurs(even.points, even.step_m, SPUR_WIDTH_M, closed=True)]
    if len(kept) == len(even):
        return line
    if len(kept) * even.step_m < MIN_LAP_M:
        raise FileError(source, lap.THERE_AND_BACK)
    tell(lap.left_out((len(even) - len(kept)) * even.step_m))
    return kept


def _road(
    survey: Survey, options: ImportOptions, source: Path, tell: Tell, *, widened: bool
) -> tuple[float, list[TmxShape]]:
    """The road's usual width, and the points at which it has another."""
    if options.width_m or (widths_m := survey.widths_m) is None:
        return float(options.width_m or usual_width(survey, source, tell, widened=widened)), []
    check_widths(widths_m, source)
    marks = width_marks(survey.points, widths_m, WIDTH_TOLERANCES_M[options.exact])
    return round(float(np.median(widths_m)), 1), marks


def _with_room(line: Points, gap_m: float, tell: Tell) -> Points:
    even = evenly(line)
    spread = raceable.spread_apart(even, gap_m)
    if spread is not even:
        change = "Stretches too close together for the road were moved apart, and corners rounded"
    elif _moved_m(even, opened_out(even)) > TOLD_MOVE_M:
        change = "Corners too sharp for a car were rounded"
    else:
        return line
    rounded = raceable.rounded(spread)
    tell(f"{change}, by up to {math.ceil(_moved_m(even, rounded))} m.")
    return rounded.points


def _with_bridges(line: Points, width_m: float, gap_m: float, tell: Tell) -> Points:
    """Crossings are undone, the smallest loop first, until a bridge fits each that is left."""
    tried = even = evenly(line)
    for _ in range(min(len(crossing_samples(even)), MOST_UNDONE)):
        track = TmxShape("track", "polygon", tried.points, {"road_width": width_m})
        if not crossing_samples(tried) or try_out(circuit_tmx({}, [track])).length_m:
            break
        tried = opened_out(raceable.spread_apart(raceable.uncrossed(tried), gap_m))
    if tried is even:
        return line
    change = "so its loop is raced the other way round or, if it is tiny, left out"
    tell(f"The lap crosses itself where no bridge fits, {change}.")
    return tried.points


def _moved_m(line: Route, to: Route) -> float:
    return float(np.abs([*raceable.ways_from(line, to), *raceable.ways_from(to, line)]).max())


def _better_start(line: Points, tell: Tell, *, reverse: bool) -> list[TmxShape]:
    way = -1 if reverse else 1
    place = raceable.better_start(evenly(np.roll(line[::way], reverse)))
    if place is None:
        return []
    tell("The start is on the longest straight, where the grid has room.")
    return [TmxShape("finish", "point", np.array([place]))]


def _finish(extras: Sequence[Survey], line: Points, tell: Tell) -> list[TmxShape]:
    for role in (Role.FINISH, Role.START):
        for each in extras:
            if each.role is role and _is_near(place := each.points.mean(keepdims=True), line):
                tell(f"The finish line is at the file's {role.name.lower()} point.")
                return [TmxShape("finish", "point", place)]
    return []


def _is_near(places: Points, line: Points) -> bool:
    ring = line_through(np.append(line, line[0]))
    return bool(shapely.dwithin(ring, shapely.points(as_xy(places)), NEAR_LAP_M).all())


def _with_pit(
    properties: Values, shapes: list[TmxShape], extras: Sequence[Survey], tell: Tell
) -> bytes:
    """The file's pit lane is used if a race can use it."""
    plain = circuit_tmx(properties, shapes, tilesets=True)
    lanes = list(_pit_lanes(extras, shapes[0].points))[:PITS_TRIED]
    problems = len(try_out(plain).problems.found) if lanes else 0
    for lane in lanes:
        tmx = circuit_tmx(properties, [*shapes, TmxShape("pit", "polyline", lane)], tilesets=True)
        if len(try_out(tmx).problems.found) <= problems:
            tell("The pit lane is the file's own.")
            return tmx
    if lanes:
        tell("The file's pit lane does not fit beside the road, so the game lays its own.")
    return plain


def _pit_lanes(extras: Sequence[Survey], track: Points) -> Iterator[Points]:
    """The longest first. One that stops short of the road is led on to it."""
    parts = {each.points.tobytes(): each.points for each in extras if each.role is Role.PIT}
    lines = [line_through(points) for points in parts.values() if len(points) > 1]
    road = lap.smoothed(track)
    lanes = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines)))
    for lane in sorted(lanes, key=lambda lane: -lane.length):
        points = as_points(lane)
        if lane.length < road.length_m and _is_near(points[[0, -1]], road.points):
            points = _led_in(_led_in(points, road)[::-1], road)[::-1]
            yield Route.evenly(points, PIT_STEP_M, closed=False).points


def _led_in(lane: Points, road: Route) -> Points:
    at = int(np.abs(road.points - lane[0]).argmin())
    if (gap_m := abs(road.points[at] - lane[0])) < 2 * SPUR_WIDTH_M:
        return lane
    way = np.sign(((lane[1] - lane[0]) * road.backward[at]).real)
    return np.append(road.points[(at - round(way * 3 * gap_m / road.step_m)) % len(road)], lane)
