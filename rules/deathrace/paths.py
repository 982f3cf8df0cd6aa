"""Everywhere that a vehicle can end its move, and the best way to each place."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.deathrace.driving import MovePlan, Mover
from rules.deathrace.moves import Step
from rules.deathrace.state import Motion

_UNDOES = {Step.LEFT: Step.RIGHT, Step.RIGHT: Step.LEFT, Step.FORWARD: Step.BACK}


class PathOutline(Struct, frozen=True, gc=False):
    end: Motion
    chance: float
    steps: tuple[Step, ...]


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
        self.rams: list[PathOutline] = []
        """The ways that end by driving forwards into an enemy's hex; long ones hit harder."""
        self._search(self._first(after), using, promising)

    def to(self, cell: int, facing: int | None = None) -> MovePlan | None:
        facings = range(6) if facing is None else (facing,)
        ways = [self.ways[cell, each] for each in facings if (cell, each) in self.ways]
        best = min(ways, key=lambda way: (-way.chance, way.end.mp), default=None)
        return None if best is None else self.mover.plan(best.steps)

    def area(self) -> dict[int, float]:
        """Each cell within reach, and the chance of getting there with no roll failed."""
        chances: dict[int, float] = {}
        for (cell, _), way in self.ways.items():
            chances[cell] = max(chances.get(cell, 0.0), way.chance)
        return chances

    def _first(self, steps: Sequence[Step]) -> PathOutline:
        way = PathOutline(self.mover.start, 1.0, ())
        for step in self.mover.plan(steps).steps:
            way = self._extended(way, step) or way
        return way

    def _extended(self, way: PathOutline, step: Step) -> PathOutline | None:
        leg = self.mover.advance(way.end, step)
        if isinstance(leg, str):
            return None
        chance = way.chance
        for roll in leg.rolls:
            chance *= roll.chance
        return PathOutline(leg.motion, chance, (*way.steps, step))

    def _search(
        self, first: PathOutline, using: Sequence[Step], promising: Callable[[Motion], bool]
    ) -> None:
        """Search by rising cost, keeping a dearer way to the same place only if it is safer."""
        onward = {last: [s for s in using if s is not _UNDOES.get(last)] for last in Step}
        safest: dict[tuple[int, ...], float] = {}
        by_cost = defaultdict(list, {first.end.mp: [first]})
        while by_cost:
            for way in sorted(by_cost.pop(min(by_cost)), key=lambda way: -way.chance):
                at = way.end
                key = (at.cell, at.facing, at.turned, at.backed, at.paved, at.halted)
                key_all = (*key, at.cheap_hexes, at.climbed)
                if way.chance <= safest.get(key_all, -1.0):
                    continue
                safest[key_all] = way.chance
                self._note(way)
                if way is not first and not promising(at):
                    continue
                for step in using if way is first else onward[way.steps[-1]]:
                    if further := self._extended(way, step):
                        by_cost[further.end.mp].append(further)

    def _note(self, way: PathOutline) -> None:
        at, mover = way.end, self.mover
        if mover.never_rolls(at):
            way = PathOutline(at, 1.0, way.steps)
        for roll in mover.closing_rolls(at):
            way = PathOutline(at, way.chance * roll.chance, way.steps)
        best = self.ways.get((at.cell, at.facing))
        if best is None or way.chance > best.chance:
            self.ways[at.cell, at.facing] = way
        if at.cell in mover.enemies and way.steps[-1:] == (Step.FORWARD,) and not at.backed:
            self.rams.append(way)
