"""What a driver sees: no more than a person at the screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ai.levels import Level
from physics.limits import Limits
from physics.push import Skids
from rules.arrays import Flags, Floats, Ints, Points


class Obstacles(NamedTuple):
    """Things on the road that are not in the race, such as the Safety Car."""

    position: Points
    velocity: Points


class Hazards(NamedTuple):
    """What dropped weapons have left on the road, with an entry for each counter."""

    position: Points
    near_m: Floats
    """Roughly how far along its layer's route it lies."""
    half_m: Points
    """Half the length and, as the imaginary part, half the width within which it acts."""
    danger_s: Floats
    """The time that a driver would give up to miss it."""
    age_s: Floats
    deck: Ints


class Rammers(NamedTuple):
    plated: Flags
    """The car has a ramplate, and may use it."""
    hunters: Mapping[int, Level]
    """Those of them that the AI drives."""
    is_fair_game: Callable[[int], bool]


class DriverView(NamedTuple):
    """An entry for each car in the race."""

    position: Points
    velocity: Points
    heading: Floats
    skids: Skids
    tow: Floats
    motion: Ints
    """A `rules.motion.Motion`."""
    ghost: Flags
    held: Flags
    """The marshals hold the car."""
    limits: Limits
    """The car's limits on the surface under it now."""
    out: Flags | None
    """The car is out of the race. None if nobody is."""
    threat: Ints | None
    """The car whose fire it is dodging, or -1. None if nobody is under fire."""
    debris: Points
    """An entry for each piece that has been noticed."""
    quarry: Ints | None = None
    """The car that the driver is lining up for a shot, or -1. None if that does no good."""
    warned_s: Floats | None = None
    """How long ago the driver saw an aim that a swerve could spoil. None if nobody has."""
    limit_mps: Floats | None = None
    """A speed that each must keep under, or infinity."""
    yielding: Flags | None = None
    """The driver must let the car behind go by."""
    elsewhere: Flags | None = None
    """The car is in the pit lane: it is not traffic, has none, and has not stalled."""
    keep_side: Floats | None = None
    """The side of the road to keep to, for the pits: 1 right, -1 left or 0 neither."""
    obstacles: Obstacles | None = None
    no_passing: Flags | None = None
    """The driver must stay behind every obstacle, and every car that is running."""
    wary: Flags | None = None
    """The driver is under a yellow flag, and so lifts, and neither attacks nor defends."""
    hazards: Hazards | None = None
    hidden: Flags | None = None
    """The car is in smoke, and is seen only from close by. None if nobody is."""
    rammers: Rammers | None = None
    boosted: Sequence[int] = ()
    """The cars that something is driving, or has driven, beyond their figures."""
