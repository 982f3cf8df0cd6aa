"""A circuit drawn smaller or larger, with its road as wide as before."""

from dataclasses import replace

from maps.checks.problems import Problems, Unraceable
from maps.circuit.build import build_circuit
from maps.course import Course
from maps.drawing import board_of, read_plan


def resized(course: Course, by: float) -> Course | None:
    """None if the road is painted, or would no longer fit, or would lose its pit lane."""
    if course.painted:
        return None
    document, problems = course.document, Problems()
    tile_m = course.metres_per_pixel * document.tile_width * by
    document = replace(document, properties={**document.properties, "metres_per_tile": tile_m})
    try:
        drawn = build_circuit(read_plan(document, board_of(document, problems), problems), problems)
    except Unraceable:
        return None
    return None if problems.fatal or (course.pit and not drawn.pit) else drawn
