"""From the author's drawing to a whole course."""

import numpy as np

from maps.checks.problems import Problems
from maps.circuit.barriers import build_barriers
from maps.circuit.bridges import build_bridges
from maps.circuit.ground import CircuitGround
from maps.circuit.pit import lay_pit, obstructed, pit_apron, pit_walls
from maps.circuit.room import fitted, measure_room
from maps.circuit.runoff import gravel_traps, plan_runoff
from maps.circuit.tiles import hazards_on_road, painted_walls
from maps.course import WALL_RADIUS_M, Course
from maps.drawing import MapDrawing
from maps.geometry.lap_samples import backwards
from maps.road.centre_line import centre_line
from maps.road.corners import find_corners
from maps.road.gates import lay_gates
from maps.road.grid import check_grid, lay_grid
from maps.road.obstacles import kept_off_walls, open_way
from rules.terrain import Surface


def build_circuit(drawing: MapDrawing, problems: Problems) -> Course:
    line = centre_line(drawing, problems)
    bridges = build_bridges(line, drawing, problems)
    room = measure_room(line, bridges.crossings)
    road = fitted(line, room, drawing, problems)
    corners = find_corners(road)
    pit = lay_pit(road, room, bridges, drawing, problems)
    runoff = plan_runoff(road, room, corners, bridges, pit, drawing)

    regions = [] if drawing.board.bare is Surface.GRAVEL else gravel_traps(road, room, runoff)
    if pit:
        regions.append(pit_apron(road, pit))
    obstacles = painted_walls(drawing.board, road, problems) + drawing.walls
    patches = hazards_on_road(drawing.board, road) + drawing.patches
    walls = [wall for _, wall in obstacles]
    reach_m = room.any_m
    if drawing.barriers:
        walls += build_barriers(road, room, runoff, bridges, pit)
        reach_m = np.minimum(runoff.barrier_m + WALL_RADIUS_M, room.any_m)

    # The place is built. All that follows depends on which way round it is raced.
    decks, paved_m = bridges.decks, runoff.paved_m
    if drawing.reverse:
        road, pit = road.turned_round(), pit.turned_round(road) if pit else None
        decks, reach_m, paved_m = backwards(decks), backwards(reach_m), backwards(paved_m)
        corners = find_corners(road)
    if pit and drawing.barriers:
        walls += pit_walls(road, pit)
    if pit and drawing.pit and obstructed(pit, walls):
        problems.warn(drawing.pit.source, "a wall stands in the pit lane")

    way = open_way(road, decks, obstacles, problems)
    free = kept_off_walls(way, decks, walls)
    grid = lay_grid(way, corners)
    check_grid(grid, drawing, problems)
    return Course(
        name=drawing.name,
        path=drawing.document.path,
        title=drawing.title,
        about=drawing.about,
        kind="circuit",
        laps=drawing.laps,
        theme=drawing.theme,
        road=road,
        decks=decks,
        painted=False,
        ground=CircuitGround(road, free, decks, drawing.board, tuple(regions), patches),
        bare=drawing.board.bare,
        runoff=tuple(regions),
        patches=patches,
        board=drawing.board,
        cliffs=(),
        walls=tuple(walls),
        gates=lay_gates(road, corners, reach_m, paved_m),
        grid=grid,
        pit=pit.lane if pit else None,
        document=drawing.document,
        metres_per_pixel=drawing.board.metres_per_pixel,
        reverse=drawing.reverse,
        time=drawing.time,
        car_class=drawing.car_class,
    )
