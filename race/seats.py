"""Who is driving, once people and the AI have changed places in mid-race."""

from collections.abc import Collection

from msgspec.structs import replace

from ai.levels import Level
from race.setup import Setup

STAND_IN = Level.ROOKIE
"""Drives a person's car for them."""


def as_driven(setup: Setup, swapped: Collection[int]) -> Setup:
    """The set-up, with a person in each of these AI cars and the AI in each of these people's."""
    entrants = tuple(
        replace(each, level=None if each.level else STAND_IN) if car in swapped else each
        for car, each in enumerate(setup.entrants)
    )
    return replace(setup, entrants=entrants)
