"""An ace's flying lap, which can be driven a little at a time so that nobody waits for it."""

import math

from msgspec.structs import replace

from ai.characters import Character
from ai.levels import Level
from maps.course import MAX_LAPS, Course
from race.race import Race
from race.replay.ghosts import Ghost, LapTracer
from race.setup import Setup
from race.staging import flying_start, time_from_the_line
from race.timing.lap_estimate import estimate

ARRIVES_AT = 0.95
"""The run-up begins at this share of the safe speed."""
CLEAN = 1.02
"""A lap within this of the estimate met no bad luck, such as a bog, so no other is driven."""
MOST_LAPS = 3
PATIENCE = 2.0
"""The ace gives up after this many times what those laps should take."""


class AceLap:
    def __init__(self, course: Course, alone: Setup) -> None:
        """The ace takes the one car of the set-up, in its weather and under its rules."""
        ace = replace(alone.entrants[0], level=Level.ACE, driver="Ace", character=Character.BOLD)
        setup = replace(alone, entrants=(ace,), laps=MAX_LAPS)
        self._race = Race(course, setup, flying_start(course, setup, ARRIVES_AT))
        self._race.watchers.append(time_from_the_line)
        self._tracer, self._laps = LapTracer(self._race, 0), 0
        wetness = self._race.wear.sky.wetness_at(0.0)
        self._expected_s = estimate(course, ace.car, wetness, push=True).lap_s
        self.best: Ghost | None = None
        """It stays None on a map that the ace cannot get round."""
        self.done = False

    def drive(self, ticks: float = math.inf) -> None:
        race = self._race
        until = race.state.tick + ticks
        while not self.done and race.state.tick < until:
            race.step({})
            if lap := self._tracer.last:
                self._tracer.last, self._laps = None, self._laps + 1
                self.best = min(self.best or lap, lap, key=lambda each: each.seconds)
                self.done = lap.seconds < CLEAN * self._expected_s or self._laps == MOST_LAPS
            self.done |= race.time_s > PATIENCE * MOST_LAPS * self._expected_s
