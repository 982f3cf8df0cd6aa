"""Checks that a race which is taken back goes the same way again."""

from physics.controls import TICKS_PER_S
from race.replay.rewind import Rewinder


def assert_rewinds_truly(race, seconds=7):
    """Returns the rewound race, once it has caught up."""
    rewinder, ticks = Rewinder(race), range(seconds * TICKS_PER_S)
    events = [event for _ in ticks for event in race.step({})]
    again = rewinder.rewind()
    assert [event for _ in ticks for event in again.step({})] == events
    race.state.unofficial, race.state.control.lifted[:] = True, False
    assert again.snapshot() == race.snapshot()
    return again
