"""A move being planned: the hex pointed at, the way there, and what can be undone."""

import numpy as np

from ai.deathrace.lap_distances import lap_distances_for
from race.deathrace.hex_track import HexTrack
from rules.deathrace import rams
from rules.deathrace.driving import MovePlan
from rules.deathrace.game import DeathRace
from rules.deathrace.moves import Drive
from rules.deathrace.paths import PathOutline, Reach
from rules.deathrace.rams import Charge
from rules.deathrace.state import State, Vehicle

AHEAD_M = 0.01


class PlannedMove:
    """Nothing here touches the state. Each look-up is quick, since the search is made once."""

    def __init__(self, game: DeathRace, state: State, vehicle: Vehicle) -> None:
        self._game, self._state, self._vehicle = game, state, vehicle
        self._distances = lap_distances_for(game.track, vehicle)
        self._earlier: list[tuple[Reach, MovePlan]] = []
        self._search(game.reach(state, vehicle.index))
        self.point(max(self.reach.ways.values(), key=self._as_first_offer).end.cell)

    @property
    def waypoints(self) -> list[int]:
        return [plan.end.cell for _, plan in self._earlier]

    @property
    def facings(self) -> list[int]:
        return [facing for facing in range(6) if (self.cell, facing) in self.reach.ways]

    def point(self, cell: int) -> None:
        """Plan the safest way to a hex and, of those, the one that ends best placed for the lap."""
        self.cell, self.pinned = cell, False
        ways = [self.reach.ways[cell, facing] for facing in self.facings]
        best = max(ways, key=lambda way: (way.chance, self._gain(way), -way.end.mp), default=None)
        self.plan: MovePlan | None = self.reach.mover.plan(best.steps) if best else None
        self.charge: Charge | None = None
        if cell in self.charges:
            self.plan, self.charge = self.charges[cell]

    def face(self, facing: int) -> None:
        self.plan, self.charge = self.reach.to(self.cell, facing), None

    def turn(self, step: int) -> None:
        if self.plan:
            facings = self.facings
            self.face(facings[(facings.index(self.plan.end.facing) + step) % len(facings)])

    def toggle_charge(self) -> None:
        if self.charge:
            self.plan, self.charge = self.reach.to(self.cell), None
        else:
            self.plan, self.charge = self.charges[self.cell]

    def adopt(self, drive: Drive) -> None:
        while self._earlier:
            self._search(self._earlier.pop()[0])
        plan = self.reach.mover.plan(drive.steps)
        self.point(plan.end.cell)
        charge = rams.preview(self._state, plan) if drive.charge is not None else None
        self.plan, self.charge = plan, charge if isinstance(charge, Charge) else None
        self.pinned = True

    def add_waypoint(self) -> None:
        if self.plan:
            self._earlier.append((self.reach, self.plan))
            self._search(self._game.reach(self._state, self._vehicle.index, self.plan.steps))
            self.point(self.cell)

    def undo(self) -> None:
        if self.pinned:
            self.point(self.cell)
        elif self._earlier:
            reach, plan = self._earlier.pop()
            self._search(reach)
            self.point(plan.end.cell)
            self.plan, self.charge, self.pinned = plan, None, True

    def _search(self, reach: Reach) -> None:
        self.reach, self.area = reach, reach.area()
        offers = reversed(self._game.charges(self._state, reach))
        self.charges = {plan.end.cell: (plan, charge) for plan, charge in offers}

    def _as_first_offer(self, way: PathOutline) -> tuple[float, bool, float]:
        """The cursor starts as far on as is safe, in a hex that is empty."""
        return way.chance, not self._state.occupants(way.end.cell), self._gain(way)

    def _gain(self, way: PathOutline) -> float:
        return self._distances.gain(self.reach.mover.start, way.end)


class Cursor:
    """Four directions over six-sided cells. Going on one way, it zigzags along a straight line."""

    def __init__(self, table: HexTrack) -> None:
        self._centres = table.centres
        self._last: tuple[int, complex] | None = None
        self._anchor = 0j

    def step(self, cell: int, way: complex) -> int:
        here = complex(self._centres[cell])
        if self._last != (cell, way):
            self._anchor = here
        along = ((self._centres - here) / way).real
        aside = np.abs(((self._centres - self._anchor) / way).imag)
        costs = np.where(along > AHEAD_M, along + aside, np.inf)
        found = int(costs.argmin()) if np.isfinite(costs.min()) else cell
        self._last = (found, way)
        return found
