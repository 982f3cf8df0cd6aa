"""Spare cars in a race: a few seconds after a wreck, its driver goes on from where it happened."""

from collections.abc import Callable, Sequence

from maps.course import Course
from race.control.marshals import Marshals
from race.damage.crippled import is_crippled
from race.damage.damage import Damage
from race.damage.wrecks import Wrecks
from race.frames.frame import Out
from race.setup import Setup
from race.state import RaceState
from rules.damage.spares import REFUELLING_PENALTY_S, replace_with_spare
from rules.events import Event, Lap, Retirement, Spare
from rules.phrases import Phrase, phrase


class Spares:
    def __init__(
        self,
        course: Course,
        setup: Setup,
        race: RaceState,
        damage: Damage,
        wrecks: Wrecks,
        marshals: Marshals,
        restock: Callable[[int], None],
        penalise: Callable[[int, Phrase, float], Event],
    ) -> None:
        self._course, self._setup, self._race = course, setup, race
        self._damage, self._wrecks, self._marshals = damage, wrecks, marshals
        self._restock, self._penalise = restock, penalise
        self._judged = damage.losses.copy()
        """Each car's count of losses when the team last weighed up its damage."""
        for car in race.damage.blame:  # The state may be from between a blow and the next decision.
            self._judged[car] -= 1

    def patrol(self, time_s: float, timed: Sequence[Event]) -> list[Event]:
        """Call it at each decision, with the timekeepers' events."""
        race, events = self._race, list[Event]()
        for lap in timed:
            if isinstance(lap, Lap):
                self._restock(lap.car)
        if self._damage.losses != self._judged:
            events += self._call_in_the_crippled(time_s)
        for car, wreck in list(race.wrecks.wrecks.items()):
            if race.timing.retired[car]:
                continue
            if not race.timing.is_racing(car):
                self._wrecks.forget(car)  # It has coasted over the line, and needs no spare.
            elif wreck.rejoins_m is None:
                wreck.rejoins_m = self._marshals.progress_m(car)
                race.marshals.released_s[car] = race.wrecks.spare_due_s[car]
            elif time_s >= race.wrecks.spare_due_s[car]:
                events += self._send(car, wreck.rejoins_m, time_s)
        return events

    def _call_in_the_crippled(self, time_s: float) -> list[Event]:
        race, losses, events = self._race, self._damage.losses, list[Event]()
        for car, entrant in enumerate(self._setup.entrants):
            if losses[car] != self._judged[car] and self._wrecks.is_running(car):
                laps_left = (
                    self._setup.laps - race.timing.station_m[car] / self._course.road.length_m
                )
                if is_crippled(self._course, entrant.car, race.damage.conditions[car], laps_left):
                    blame = self._damage.blame_for(car, time_s)
                    out = Retirement(time_s, car, "retired", phrase("out.crippled"), *blame)
                    events += self._wrecks.retire(out, Out.CRIPPLED, steerable=True)
        self._judged = losses.copy()
        return events

    def _send(self, car: int, route_m: float, time_s: float) -> list[Event]:
        damage, events = self._race.damage, list[Event]([Spare(time_s, car)])
        if replace_with_spare(self._setup.entrants[car].car, damage.conditions[car]):
            events.append(self._penalise(car, phrase("offence.ran_dry"), REFUELLING_PENALTY_S))
        damage.blame.pop(car, None)
        self._wrecks.forget(car)
        self._damage.renew(car)
        self._judged[car] = self._damage.losses[car]
        self._marshals.send_out(car, route_m, time_s)
        return events
