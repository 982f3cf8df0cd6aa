"""The crews at work. One that serves two cars takes them in turn."""

from race.damage.damage import Damage
from race.damage.wear import Wear
from race.frames.frame import Job
from race.pits.boxes import crews_of
from race.pits.state import PitVisit
from race.setup import Setup
from race.state import RaceState
from rules import pits
from rules.damage.fresh import design_of
from rules.events import Event


class Crews:
    def __init__(self, setup: Setup, race: RaceState, wear: Wear, damage: Damage) -> None:
        self._setup, self._race, self._wear, self._damage = setup, race, wear, damage
        self._state, self._crews = race.pits, crews_of(setup).tolist()

    def work(self, car: int, time_s: float) -> list[Event]:
        """Work on a car that stands in its box."""
        visit = self._state.visits[car]
        if visit.job is None:
            return [] if self._busy(car) else self._begin(car, visit, time_s)
        self._state.work[car] = min((time_s - visit.began_s) / visit.seconds, 1.0)
        if time_s < visit.began_s + visit.seconds - 1e-6:
            return []
        design, race = design_of(self._setup.entrants[car].car), self._race
        events = self._wear.settle(car, time_s)
        pits.serve(visit.job, design, race.damage.conditions[car], race.targeting.arsenals[car])
        self._damage.renew(car)
        visit.job, visit.done = None, True
        return events

    def _busy(self, car: int) -> bool:
        return any(
            visit.job and self._crews[other] == self._crews[car]
            for other, visit in self._state.visits.items()
        )

    def _begin(self, car: int, visit: PitVisit, time_s: float) -> list[Event]:
        race, entrant = self._race, self._setup.entrants[car]
        if (call := self._state.calls.pop(car, None)) is None:
            visit.done = True
            return []
        if ran_dry := self._wear.settle(car, time_s):
            return ran_dry
        design, condition = design_of(entrant.car), race.damage.conditions[car]
        job, skill = pits.possible(call.service, design, condition), entrant.skills.pit_crew
        wear = self._setup.rules.wear
        stop = pits.stop(job, design, condition, skill, race.dice, time_s, car, wear)
        visit.job, visit.began_s, visit.seconds = job, time_s, stop.seconds
        on_wheels, fuelling = bool(job.tyres or job.brakes), job.fuel_gal > 0
        self._state.job[car] = Job.WHEELS * on_wheels + Job.FUEL * fuelling
        self._state.stops[car] += 1
        return [stop]
