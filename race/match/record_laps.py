"""Which of a person's laps may set a record."""

from typing import NamedTuple

from race.race import Race
from race.replay.ghosts import Ghost, LapTracer
from rules.events import Finish, Lap


class CountedLap(NamedTuple):
    seconds: float
    ghost: Ghost | None


class LapJudge:
    """A lap counts if it was driven whole, in real time and at full speed, in an official race."""

    def __init__(self, race: Race, car: int) -> None:
        self._race, self._car, self._tracer = race, car, LapTracer(race, car)
        self.counted: list[CountedLap] = []
        """Whoever keeps the records takes them from here."""
        self.slowed_laps = 0
        self._void, self._slowed, self._finished = race.time_s > 0, False, False

    def watch(self, *, slowed: bool) -> None:
        """Call it after each tick."""
        state = self._race.state
        self._void |= state.unofficial or (state.orders.on and state.tick > 0)
        self._slowed |= slowed
        for event in self._race.events:
            if isinstance(event, Lap) and event.car == self._car and not self._finished:
                self.slowed_laps += self._slowed
                if not (self._void or self._slowed):
                    self.counted.append(CountedLap(event.seconds, self._tracer.last))
                self._void = self._slowed = False
            self._finished |= isinstance(event, Finish) and event.car == self._car
