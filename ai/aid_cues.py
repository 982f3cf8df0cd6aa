"""What the driving aids show a person."""

from dataclasses import dataclass

from rules.arrays import Floats, Points

RED = 0.85
"""From this urgency up the line is red: brake now."""


@dataclass(frozen=True, eq=False)
class Cue:
    """The next corner that needs the brakes, from a second before its braking point."""

    shape: Points
    """The line through the corner, entered at 0 and heading up the screen, in metres."""
    turn: float
    """The corner's angle in radians, positive to the right."""
    speed_mph: float
    distance_m: float


@dataclass(frozen=True, eq=False)
class Guidance:
    line: Points
    """The racing line ahead of the car."""
    urgency: Floats
    """For each point, how hard the car must brake now: 0 not at all, 1 with all that it has."""
    cue: Cue | None
