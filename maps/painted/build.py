"""From the author's drawing and painted cells to a whole course."""

from dataclasses import replace

import numpy as np

from maps.cells.cliffs import trace_cliffs
from maps.checks.problems import Problems
from maps.course import Course, Deck, Gates
from maps.drawing import MapDrawing, kind_of
from maps.geometry.shapes import line_through
from maps.painted.centre import fit_centre
from maps.painted.gates import LEAST_GATES, Spans, choose_gates, span_way
from maps.painted.grid import lay_painted_grid
from maps.painted.lap_area import VERGE_M, LapArea, PaintedRoad, survey_way
from maps.painted.lattice import PaintedFloor, lay_lattice
from maps.painted.pit import with_pit_lane
from maps.painted.routes import PaintedGround
from maps.road.centre_line import track_points
from maps.road.clearance import WallIndex
from maps.road.gates import sector_ends
from maps.road.grid import check_grid
from maps.road.obstacles import NARROW_M, too_narrow
from maps.road.route import Route

FINISH_SHIFT_M = 40.0
"""The finish line may move this far to span the way before the author is told."""


def build_painted(drawing: MapDrawing, problems: Problems) -> Course:
    board = drawing.board
    if not (board.painted & board.floor).any():
        cause = "paint the way with tiles that have a `surface`, on a layer that is shown"
        raise problems.refuse(None, f"there are no painted cells to drive on; {cause}")
    corners = track_points(drawing, problems)
    cliffs = trace_cliffs(board, board.floor, problems)
    drawn = [wall for _, wall in drawing.walls]
    walls = WallIndex(drawn + [cliff.wall for cliff in cliffs])
    floor = PaintedFloor(board, drawing.patches)
    lattice = lay_lattice(floor, corners, walls, drawn_walls=bool(drawn))
    line = fit_centre(corners, drawing, lattice, problems)
    if drawing.reverse:
        line = line.turned_round()
    _check_simple(line, drawing, problems)
    way = survey_way(line, lattice)
    spans = span_way(line, way, walls)
    chosen = choose_gates(spans, line, way)
    finish = _finish(chosen, line, drawing, problems)
    road = _road(line, way, walls, int(chosen.samples[finish]))
    _check_width(road, drawing, problems)
    gates = _gates(chosen, finish, road)
    behind = (chosen.samples[finish] - spans.samples[spans.split]) % len(line)
    undivided_m = behind.min(initial=len(line)) * line.step_m
    ground = PaintedGround(floor, road.way, walls, gates, complex(road.points[0]))
    course = Course(
        name=drawing.name,
        path=drawing.document.path,
        title=drawing.title,
        about=drawing.about,
        kind=kind_of(drawing.document),
        laps=drawing.laps,
        theme=drawing.theme,
        road=road,
        decks=np.full(len(road), Deck.GROUND, np.intp),
        painted=True,
        ground=ground,
        bare=drawing.board.bare,
        runoff=(),
        patches=drawing.patches,
        board=board,
        cliffs=cliffs,
        walls=(*drawn, *(cliff.wall for cliff in cliffs)),
        gates=gates,
        grid=lay_painted_grid(road, floor, undivided_m),
        pit=None,
        document=drawing.document,
        metres_per_pixel=drawing.board.metres_per_pixel,
        reverse=drawing.reverse,
        time=drawing.time,
        car_class=drawing.car_class,
    )
    course = with_pit_lane(course, road, ground, walls, drawing, problems)
    if _is_in_the_pits(course):
        course = replace(course, grid=lay_painted_grid(course.road, floor, undivided_m))
    check_grid(course.grid, drawing, problems)
    return course


def _is_in_the_pits(course: Course) -> bool:
    """Whether some of the grid is beyond the road's edge, where a drawn lane has narrowed it."""
    road, grid = course.road, course.grid
    samples = road.index(grid.station_m)
    offsets_m = ((grid.points - road.points[samples]) * road.backward[samples]).imag
    return bool(((offsets_m > road.right_m[samples]) | (-offsets_m > road.left_m[samples])).any())


def _check_simple(line: Route, drawing: MapDrawing, problems: Problems) -> None:
    if not line_through(np.append(line.points, line.points[0])).is_simple:
        cause = "the lap crosses itself, and a painted map has no bridges; draw a plain loop"
        raise problems.refuse(drawing.track.source, cause)


def _finish(gates: Spans, line: Route, drawing: MapDrawing, problems: Problems) -> int:
    """The gate nearest to where the author wants the finish line."""
    if len(gates.samples) < LEAST_GATES:
        cause = "no line across the way is crossed by every route; draw it nearer to the way"
        raise problems.refuse(drawing.track.source, f"the `track` marks out no lap: {cause}")
    apart_m = np.minimum(gates.samples, len(line) - gates.samples) * line.step_m
    finish = int(apart_m.argmin())
    if apart_m[finish] > FINISH_SHIFT_M:
        wanted, used = map(drawing.board.name_cell, line.points[[0, gates.samples[finish]]])
        problems.warn(wanted, f"a route goes round the finish line here, so it moves to {used}")
    return finish


def _road(line: Route, way: LapArea, walls: WallIndex, finish: int) -> PaintedRoad:
    left, right = np.roll(np.maximum(walls.room(line, VERGE_M), 0), -finish, axis=1)
    points = np.roll(line.points, -finish)
    return PaintedRoad(points, left, right, way=way.started_at(finish * line.step_m))


def _check_width(road: Route, drawing: MapDrawing, problems: Problems) -> None:
    width_m = road.left_m + road.right_m
    if width_m.min() < NARROW_M:
        place = drawing.board.name_cell(road.points[width_m.argmin()])
        problems.warn(place, f"the way {too_narrow(width_m.min())}")


def _gates(spans: Spans, finish: int, road: Route) -> Gates:
    spans = spans.only(np.roll(np.arange(len(spans.samples)), -finish))
    station_m = (spans.samples - spans.samples[0]) % len(road) * road.step_m
    return Gates(station_m, spans.left, spans.right, sector_ends(station_m, road.length_m))
