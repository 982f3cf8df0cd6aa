"""Everywhere that a vehicle can end its move, and the best way to each place."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from rules.deathrace.driving import Leg, MovePlan, Mover
from rules.deathrace.moves import Step
from rules.deathrace.state import Motion
from rules.deathrace.track import WALL

_UNDOES = {Step.LEFT: Step.RIGHT, Step.RIGHT: Step.LEFT, Step.FORWARD: Step.BACK}
_CHANCE = attrgetter("chance")


class PathOutline(Struct, frozen=True, gc=False):
    end: Motion
    chance: float
    legs: tuple[Leg, ...]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(leg.step for leg in self.legs)


class Reach:
    """The best way is the safest, and of those the cheapest.

    `after` goes on from steps that are already chosen, which makes a waypoint of their end.
    `using` and `promising` narrow the search, for a player in a hurry.
    """

    def __init__(
        self,
        mover: Mover,
        after: Sequence[Step] = (),
        using: Sequence[Step] = tuple(Step),
        promising: Callable[[Motion], bool] = lambda _: True,
    ) -> None:
        self.mover = mover
        self.ways: dict[tuple[int, int], PathOutline] = {}
        """The ways found, by cell and facing."""
        self._first = self._after(after)
        self._corners = [self._first]
        """The ways from which a straight run may begin."""
        self._search(using, promising)

    def to(self, cell: int, facing: int | None = None) -> MovePlan | None:
        facings = range(6) if facing is None else (facing,)
        ways = [self.ways[cell, each] for each in facings if (cell, each) in self.ways]
        best = min(ways, key=lambda way: (-way.chance, way.end.mp), default=None)
        return None if best is None else self.mover.plan_of(best.legs)

    def area(self) -> dict[int, float]:
        """Each cell within reach, and the chance of getting there with no roll failed."""
        chances: dict[int, float] = {}
        for (cell, _), way in self.ways.items():
            chances[cell] = max(chances.get(cell, 0.0), way.chance)
        return chances

    def run_ups(self, cells: Container[int]) -> Iterator[PathOutline]:
        """The ways that end by driving forwards into one of these hexes, from every direction."""
        links, first = self.mover.track.links, self._first
        if first.legs and first.legs[-1].step is Step.FORWARD and first.end.cell in cells:
            yield first
        for corner in self._corners:
            at = corner.end
            cell, length = at.cell, 0
            for step in range(1, 0 if at.backed else self.mover.most_mp - at.mp + 2):
                if (cell := links[cell][at.facing]) == WALL:
                    break
                length = step if cell in cells else length
            way: PathOutline | None = corner
            for _ in range(length):
                if (way := way and self._extended(way, Step.FORWARD)) and way.end.cell in cells:
                    yield way

    def _after(self, steps: Sequence[Step]) -> PathOutline:
        way = PathOutline(self.mover.start, 1.0, ())
        for step in self.mover.plan(steps).steps:
            way = self._extended(way, step) or way
        return way

    def _extended(self, way: PathOutline, step: Step) -> PathOutline | None:
        leg = self.mover.advance(way.end, step)
        return None if isinstance(leg, str) else _joined(way, leg)

    def _search(self, using: Sequence[Step], promising: Callable[[Motion], bool]) -> None:
        """Search by rising cost, keeping a dearer way to the same place only if it is safer."""
        onward = {last: [s for s in using if s is not _UNDOES.get(last)] for last in using}
        first, advance = self._first, self.mover.advance
        safest: dict[tuple[int, ...], float] = {}
        by_cost = defaultdict(list, {first.end.mp: [first]})
        while by_cost:
            for way in sorted(by_cost.pop(min(by_cost)), key=_CHANCE, reverse=True):
                at = way.end
                habits = at.backed, at.paved, at.halted, at.cheap_hexes, at.climbed
                key = at.cell, at.facing, at.turned, *habits
                if way.chance <= safest.get(key, -1.0):
                    continue
                safest[key] = way.chance
                self._note(way)
                for step in using if way is first else onward[way.legs[-1].step]:
                    leg = advance(at, step)
                    if not isinstance(leg, str) and promising(leg.motion):
                        by_cost[leg.motion.mp].append(_joined(way, leg))

    def _note(self, way: PathOutline) -> None:
        at, mover = way.end, self.mover
        if at.turned:
            self._corners.append(way)
        if way.chance < 1 and mover.never_rolls(at):
            way = PathOutline(at, 1.0, way.legs)
        for roll in mover.closing_rolls(at):
            way = PathOutline(at, way.chance * roll.chance, way.legs)
        best = self.ways.get((at.cell, at.facing))
        if best is None or way.chance > best.chance:
            self.ways[at.cell, at.facing] = way


def _joined(way: PathOutline, leg: Leg) -> PathOutline:
    chance = way.chance
    for roll in leg.rolls:
        chance *= roll.chance
    return PathOutline(leg.motion, chance, (*way.legs, leg))
