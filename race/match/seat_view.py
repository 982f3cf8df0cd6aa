"""What one seat is shown beyond the frame: its driving aids and its pit stop."""

import math
from typing import NamedTuple

from ai.aid_cues import Guidance
from race.frames.frame import PitPhase
from race.race import Race
from rules.damage.fresh import design_of
from rules.phrases import Phrase
from rules.pits import Service, expected_s
from rules.terrain import Tyres

ADVICE_EVERY_S = 1.0


class PitStop(NamedTuple):
    """A stop that has been called."""

    service: Service
    self_drive: bool
    expected_s: float
    tyres_now: Tyres
    has_wings: bool


class SeatView:
    """Each part is worked out only when it is asked for."""

    def __init__(self, race: Race, car: int) -> None:
        self._race, self._car = race, car
        self._design = design_of(race.setup.entrants[car].car)
        self._advised, self._advised_s = False, -math.inf

    @property
    def guidance(self) -> Guidance | None:
        """It is None where the rules allow no aids."""
        return self._race.guidance(self._car)

    @property
    def pit_stop(self) -> PitStop | None:
        race, car = self._race, self._car
        if (call := race.state.pits.calls.get(car)) is None:
            return None
        now, skill = race.state.damage.conditions[car], race.setup.entrants[car].skills.pit_crew
        seconds = expected_s(call.service, self._design, now, skill, race.setup.rules.wear)
        wings = bool(now.of_kind("wing"))
        return PitStop(call.service, call.self_drive, seconds, now.compound, wings)

    @property
    def pit_refusal(self) -> Phrase | None:
        return self._race.pits.refusal(self._car)

    @property
    def on_autopilot(self) -> bool:
        return self._race.pits.drives(self._car)

    @property
    def needs_service(self) -> bool:
        return self._race.pits.suggestion(self._car) != Service()

    @property
    def stop_advised(self) -> bool:
        """The crew thinks again once a second."""
        race = self._race
        if race.time_s > 0 and race.time_s - self._advised_s >= ADVICE_EVERY_S:
            free = race.state.pits.phase[self._car] == PitPhase.NONE
            self._advised, self._advised_s = bool(free and race.pits.advice(self._car)), race.time_s
        return self._advised
