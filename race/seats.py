"""Who controls each car, once people and the AI have changed places in mid-race."""

from collections.abc import Container, Sequence
from enum import Enum, auto

from msgspec.structs import replace

from ai.levels import Level
from race.setup import Setup

STAND_IN = Level.ROOKIE
"""The level of the AI that drives a person's car for them."""


class Controller(Enum):
    PERSON = auto()
    AI = auto()
    BOT = auto()


def controllers_of(setup: Setup, swapped: Container[int], bots: Container[str]) -> list[Controller]:
    """A `swapped` car has changed hands. The AI has the car of a bot that is not to hand."""

    def controller(car: int) -> Controller:
        entrant = setup.entrants[car]
        if (entrant.level is None) != (car in swapped):
            return Controller.PERSON
        return Controller.BOT if entrant.bot and entrant.bot in bots else Controller.AI

    return [controller(car) for car in range(len(setup.entrants))]


def as_driven(setup: Setup, controllers: Sequence[Controller]) -> Setup:
    """The set-up with a level only where the AI drives: to its guns, a bot is a person."""
    entrants = tuple(
        replace(each, level=(each.level or STAND_IN) if controller is Controller.AI else None)
        for each, controller in zip(setup.entrants, controllers, strict=True)
    )
    return replace(setup, entrants=entrants)
