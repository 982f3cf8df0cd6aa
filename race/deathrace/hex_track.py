"""A hex map's course as a Death Race track, and where that track's cells lie in metres."""

import cmath
from collections import deque
from dataclasses import dataclass, replace

import numpy as np
import shapely

from ai.deathrace.lap_distances import can_lap
from maps.cells.board import CLIFF_LEVELS
from maps.course import Course
from maps.geometry.shapes import as_xy, line_through
from rules.arrays import Ints, Points
from rules.deathrace.track import WALL, Track
from rules.terrain import Gear, Surface, Tyres, footing
from store.errors import FileError

MAX_CELLS = 20_000
VERGE_HEXES = 3
"""Open ground that nobody painted counts as track this far from the centre line."""
GATE_REACH_HEXES = 1.5
"""A step passes a checkpoint if it comes so near to the gate; otherwise it is a short cut."""
GRID_PLACES = 40


@dataclass(frozen=True, eq=False)
class HexTrack:
    """Arrays are by the track's cell."""

    course: Course
    track: Track
    columns: Ints
    rows: Ints
    centres: Points
    strides: Points
    """The step from one hex to the next, for each of the six facings."""

    def cell_at(self, point: complex) -> int | None:
        column, row = self.course.board.cells_at(np.array([point]))
        found = np.flatnonzero((self.columns == column[0]) & (self.rows == row[0]))
        return int(found[0]) if len(found) else None

    def corners(self, cell: int) -> Points:
        return self.course.board.corners(self.columns[cell], self.rows[cell])

    def heading(self, facing: int) -> float:
        """The heading in radians, like a real-time car's."""
        return cmath.phase(self.strides[facing % 6])


def hex_track_of(course: Course) -> HexTrack:
    if course.kind != "hex":
        raise FileError(course.path, "the Death Race needs a hex map, and this is a circuit")
    course = course.as_painted
    board = course.board
    columns, rows = _track_cells(course)
    centres = board.centres(columns, rows)
    strides = board.centres(*board.layout.neighbours(0, 0)) - board.centres(0, 0)
    levels = board.level_of(columns, rows)
    surfaces = _surfaces(course, columns, rows, centres)
    links = _links(course, columns, rows, centres, surfaces)
    drivable = np.where(np.abs(levels[links] - levels[:, None]) < CLIFF_LEVELS, links, WALL)
    zones = _zones(course, centres, drivable)
    _bar_short_cuts(course, centres, links, zones)
    drivable[links == WALL] = WALL
    grid = _grid(course, drivable.tolist(), zones.tolist(), surfaces)
    starts = tuple((cell, _facing_along(course, strides, centres[cell])) for cell in grid)
    track = Track(
        hexes=_axial(centres - board.centres(0, 0), strides),
        surfaces=surfaces,
        levels=tuple(levels.tolist()),
        links=tuple(map(tuple, links.tolist())),
        zones=tuple(zones.tolist()),
        checkpoints=len(course.gates.left),
        starts=starts,
    )
    if not _lap_closes(track):
        raise FileError(course.path, "no chain of hexes makes a whole lap; widen the way")
    if Surface.WATER in surfaces and not can_lap(track, Gear.WHEELED):
        track = replace(track, bent_ford=True)
    return HexTrack(course, track, columns, rows, centres, strides)


def _facing_along(course: Course, strides: Points, at: complex) -> int:
    direction = course.road.directions[np.abs(course.road.points - at).argmin()]
    return int(np.abs(np.angle(strides * np.conj(direction))).argmin())


def _track_cells(course: Course) -> tuple[Ints, Ints]:
    """The track is a box canyon, even on a map whose bare ground is open."""
    board = course.board
    columns, rows = board.where(board.floor)
    centres = board.centres(columns, rows)
    verge = shapely.LinearRing(as_xy(course.road.points)).buffer(VERGE_HEXES * board.breadth_m)
    kept = board.is_painted(columns, rows) | shapely.contains_xy(verge, centres.real, centres.imag)
    if kept.sum() > MAX_CELLS:
        raise FileError(course.path, f"the way is over the Death Race's limit of {MAX_CELLS} hexes")
    return columns[kept], rows[kept]


def _surfaces(course: Course, columns: Ints, rows: Ints, centres: Points) -> tuple[Surface, ...]:
    surfaces = course.board.surface_of(columns, rows)
    for patch in course.patches:
        surfaces[shapely.contains_xy(patch.shape, centres.real, centres.imag)] = patch.surface
    return tuple(map(Surface, surfaces.tolist()))


def _axial(points: Points, strides: Points) -> tuple[tuple[int, int], ...]:
    solved = np.linalg.solve(as_xy(strides[:2]).T, as_xy(points).T)
    return tuple((q, r) for q, r in np.rint(solved).astype(int).T.tolist())


def _links(
    course: Course, columns: Ints, rows: Ints, centres: Points, surfaces: tuple[Surface, ...]
) -> Ints:
    places = zip(columns.tolist(), rows.tolist(), strict=True)
    cells = {place: cell for cell, place in enumerate(places) if surfaces[cell] != Surface.WALL}
    around = (each.ravel().tolist() for each in course.board.layout.neighbours(columns, rows))
    links = np.array([cells.get(place, WALL) for place in zip(*around, strict=True)]).reshape(-1, 6)
    links[np.equal(surfaces, Surface.WALL)] = WALL
    if drawn := [line_through(wall.points) for wall in course.walls if wall.drawn]:
        ends = np.stack(np.broadcast_arrays(centres[:, None], centres[links]), axis=-1)
        steps = shapely.linestrings(as_xy(ends))
        links[shapely.intersects(shapely.MultiLineString(drawn), steps)] = WALL
    return links


def _zones(course: Course, centres: Points, links: Ints) -> Ints:
    """The cells on each side of each gate are marked, and the marks spread."""
    gates = course.gates
    count, zones = len(gates.left), np.full(len(centres), -1)
    start, direction = (links != WALL).nonzero()
    end = links[start, direction]
    for gate, (left, right) in enumerate(zip(gates.left, gates.right, strict=True)):
        local = (centres - left) / (right - left)
        across = (local[start].imag > 0) & (local[end].imag <= 0)
        behind, ahead = local[start[across]], local[end[across]]
        along = (behind.conj() * ahead).imag / (ahead.imag - behind.imag)
        crossing = across.nonzero()[0][(along >= 0) & (along <= 1)]
        before, after = start[crossing], end[crossing]
        zones[before[zones[before] < 0]] = (gate - 1) % count
        zones[after[(zones[after] != count - 1) | (gate == 0)]] = gate
    spreading = deque((zones >= 0).nonzero()[0].tolist())
    while spreading:
        cell = spreading.popleft()
        for other in links[cell].tolist():
            if other != WALL and zones[other] < 0:
                zones[other] = zones[cell]
                spreading.append(other)
    return zones


def _bar_short_cuts(course: Course, centres: Points, links: Ints, zones: Ints) -> None:
    """Close each step that would miss a gate, or lead to ground cut off from the lap."""
    gates, count = course.gates, len(course.gates.left)
    reach_m = GATE_REACH_HEXES * course.board.breadth_m
    for cell, direction in np.argwhere((links != WALL) & (zones[links] != zones[:, None])):
        other = links[cell, direction]
        first, last = zones[cell], zones[other]
        if (last - first) % count > count // 2:
            first, last = last, first
        passed = (first + 1 + np.arange((last - first) % count)) % count
        span = gates.right[passed] - gates.left[passed]
        local = ((centres[cell] + centres[other]) / 2 - gates.left[passed]) / span
        gaps_m = np.abs((local - np.clip(local.real, 0, 1)) * span)
        if min(first, last) < 0 or gaps_m.max() > reach_m:
            links[cell, direction] = WALL


def _grid(
    course: Course, links: list[list[int]], zones: list[int], surfaces: tuple[Surface, ...]
) -> list[int]:
    """Rank after rank back from the finish line, with the firm ground first."""
    count = len(course.gates.left)
    behind = {cell for cell, zone in enumerate(zones) if zone > count // 2}
    past = {cell for cell, zone in enumerate(zones) if 0 <= zone < count // 4 or not zone}
    places = [cell for cell in sorted(behind) if past.intersection(links[cell])]
    for cell in places:
        if len(places) < GRID_PLACES:
            places += [other for other in links[cell] if other in behind and other not in places]
    soft = [footing(surface, Gear.WHEELED, Tyres.PLAIN).cost > 1 for surface in Surface]
    return sorted(places, key=lambda cell: soft[surfaces[cell]])


def _lap_closes(track: Track) -> bool:
    """Whether some cell can be reached from the grid with two different counts of checkpoints."""
    passed = {cell: 0 for cell, _ in track.starts[:1]}
    todo = list(passed)
    for cell in todo:
        for other in track.links[cell]:
            if other == WALL or abs(track.levels[other] - track.levels[cell]) >= CLIFF_LEVELS:
                continue
            count = passed[cell] + track.checkpoints_passed(cell, other)
            if other not in passed:
                passed[other] = count
                todo.append(other)
            elif passed[other] != count:
                return True
    return False
