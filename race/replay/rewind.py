"""Takes a race back ten seconds."""

from collections import deque

from physics.controls import TICKS_PER_S
from race.race import Race
from race.state import RaceState

REWIND_S = 10
KEPT_S = 4 * REWIND_S


class Rewinder:
    """Watches a race, and keeps its state once a second until every person in it is out."""

    def __init__(self, race: Race) -> None:
        self._past = deque([(race.state.tick, race.snapshot())], KEPT_S + 1)
        self._watch(race)

    def rewind(self) -> Race:
        """The race as it was, to the nearest second, or as far back as is kept.

        For a person who is out, the ten seconds count from then.
        It is `unofficial`, and has no watcher but this one: call `Recorder.follow` with it.
        """
        old, past = self._race, self._past
        now = min(old.state.tick, past[-1][0] + TICKS_PER_S - 1)
        wanted = now - REWIND_S * TICKS_PER_S + TICKS_PER_S // 2
        while len(past) > 1 and past[-1][0] > wanted:
            past.pop()
        state = RaceState.from_bytes(past[-1][1])
        state.swapped, state.unofficial = old.state.swapped.copy(), True
        state.control.lifted[:] = False  # A throttle held through a rewind jumps no start.
        self.stop()
        self._watch(Race(old.course, old.setup, state, old.bots.roster))
        return self._race

    def stop(self) -> None:
        if self._keep in self._race.watchers:
            self._race.watchers.remove(self._keep)

    def _watch(self, race: Race) -> None:
        self._race = race
        race.watchers.append(self._keep)

    def _keep(self, race: Race) -> None:
        if race.state.tick % TICKS_PER_S:
            return
        people = race.setup.seats or race.seats
        if not (people and race.state.timing.retired[people].all()):
            self._past.append((race.state.tick, race.snapshot()))
