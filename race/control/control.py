"""Race control."""

from physics.controls import TICK_S
from race.state import RaceState
from rules.arrays import Floats
from rules.events import Penalty


class Control:
    def __init__(self, race: RaceState) -> None:
        self.state, self._race = race.control, race
        self.limit_mps: Floats | None = None

    @property
    def neutral(self) -> bool:
        """The Safety Car is out."""
        return self.state.neutral

    def penalise(self, car: int, offence: str, seconds: float = 0.0, fine: int = 0) -> Penalty:
        self.state.penalty_s[car] += seconds
        self.state.fines[car] += fine
        return Penalty(self._race.tick * TICK_S, car, offence, seconds, fine)
