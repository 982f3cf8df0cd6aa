"""The hexes that a match is played on. A cell is an index into each of a track's tuples."""

from dataclasses import dataclass, field

from rules.hexes import Hex, between, length, lines
from rules.terrain import Surface

WALL = -1


@dataclass(frozen=True, eq=False)
class Track:
    hexes: tuple[Hex, ...]
    surfaces: tuple[Surface, ...]
    levels: tuple[int, ...]
    links: tuple[tuple[int, ...], ...]
    """For each cell and direction, the next cell or `WALL`."""
    zones: tuple[int, ...]
    """The checkpoint behind each cell. The finish line is checkpoint 0."""
    checkpoints: int
    starts: tuple[tuple[int, int], ...]
    """Cells and facings behind the finish line, pole first."""
    bent_ford: bool = False
    """Wheels can make a lap only by turning in water, so on this track they may."""
    deep_water: bool = False
    """Water may trap a vehicle for good, as printed."""
    _sight: dict[tuple[int, int], bool] = field(default_factory=dict, repr=False)

    def offset(self, start: int, end: int) -> Hex:
        return between(self.hexes[start], self.hexes[end])

    def distance(self, start: int, end: int) -> int:
        return length(self.offset(start, end))

    def checkpoints_passed(self, start: int, end: int) -> int:
        """The count between two nearby cells, which is negative against the direction of racing."""
        half = self.checkpoints // 2
        return (self.zones[end] - self.zones[start] + half) % self.checkpoints - half

    def in_sight(self, start: int, end: int) -> bool:
        """Along a hex edge the defender picks the side, so both must be clear."""
        clear = self._sight.get((start, end))
        if clear is None:
            ways = lines(self.offset(start, end))
            clear = self._sight[start, end] = all(self._clear(start, end, way) for way in ways)
        return clear

    def _clear(self, start: int, end: int, line: tuple[int, ...]) -> bool:
        cell, near, far = start, self.levels[start], self.levels[end]
        for step, direction in enumerate(line, 1):
            cell = self.links[cell][direction]
            if cell in (WALL, end):
                break
            level = self.levels[cell]
            beside = (step == 1 and level > near) or (step == len(line) - 1 and level > far)
            if beside or level > max(near, far):
                return False
        return cell == end
