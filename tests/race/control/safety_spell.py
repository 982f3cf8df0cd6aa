"""A spell behind the Safety Car, as the tests and the benchmark measure it."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from race.control.state import Phase
from race.race import Race
from rules.events import Lap, SafetyCar


@dataclass
class Spell:
    events: Counter[str] = field(default_factory=Counter)
    """While the race was neutral."""
    phases: list[str] = field(default_factory=list)
    seconds: float = 0.0
    slowest_mps: float = np.inf
    """Of any car outside the pit lane."""
    queue_m: float = np.inf
    """From the Safety Car to the last car, at the closest once its lights are off."""
    led_the_leader: bool = False
    laps_right: bool = False
    """Every car's laps agree with its `Lap` events and with the distance that it drove."""


def behind_the_safety_car(race: Race, called_s: float, *, pit: bool = False) -> Spell:
    spell, state, laps = Spell(), race.state, Counter[int]()
    while race.time_s < called_s:
        laps.update(event.car for event in race.step({}) if isinstance(event, Lap))
    race.control.call_out()
    for car in range(len(race.setup.entrants) * pit):
        race.pits.call(car, race.pits.suggestion(car))
    while race.control.neutral and not race.over:
        events = race.step({})
        laps.update(event.car for event in events if isinstance(event, Lap))
        spell.events.update(event.kind for event in events)
        spell.phases += [event.phase for event in events if isinstance(event, SafetyCar)]
        on_road = ~state.pits.in_lane & state.timing.racing
        speeds = np.abs(state.fleet.bodies.velocity[on_road])
        spell.slowest_mps = float(speeds.min(initial=spell.slowest_mps))
        if state.control.safety.phase is Phase.ENDING:
            behind_m = state.control.safety.station_m - state.timing.station_m[on_road]
            if spell.queue_m == np.inf:
                spell.led_the_leader = 0 < behind_m.min() < 60
            spell.queue_m = min(spell.queue_m, (behind_m % race.course.road.length_m).max())
    spell.seconds = race.time_s - called_s
    driven = (state.timing.station_m + 10) / race.course.road.length_m
    spell.laps_right = all(
        each.laps == laps[each.index] and 0 <= driven[each.index] - each.laps < 1.02
        for each in race.results()
    )
    return spell
