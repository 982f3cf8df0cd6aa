"""One line of a design's sheet."""

from msgspec import Struct

from rules.cars.rows import CostAndWeightFactor, Part

EXACT_DIGITS = 6
"""Sums are rounded to this many places, so that three thirds make one."""


class SheetItem(Struct, frozen=True):
    item: str
    cost: float
    weight_lb: float
    spaces: float = 0


def words(name: str) -> str:
    """A part's name as it reads in a sentence."""
    return name.replace("-", " ")


def line_of(item: str, part: Part, count: float = 1) -> SheetItem:
    figures = (part.cost, part.weight_lb, part.spaces)
    return SheetItem(item, *(round(figure * count, EXACT_DIGITS) for figure in figures))


def times(part: Part, factor: CostAndWeightFactor) -> Part:
    return Part(part.cost * factor.cost_x, part.weight_lb * factor.weight_x)
