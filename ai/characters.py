"""What kind of driver someone is. A character changes the risks taken, never the car."""

import math
import random
from enum import StrEnum
from typing import NamedTuple


class Character(StrEnum):
    CAREFUL = "careful"
    BOLD = "bold"
    TRIGGER_HAPPY = "trigger-happy"


class Traits(NamedTuple):
    strikes_s: float
    """From this far behind a car, the driver tries a pass."""
    boldness: float
    """The pace added to out-brake a rival, within what the car can do."""
    lunges_every_m: float
    """At most this often, the driver brakes later than the car can, and trusts to Push."""
    daring: float
    """It adds to the share of a lap's chances to Push that the driver's pace gives."""
    guards_s: float
    """The driver covers the inside against a car that is this close behind."""
    steadies: float
    """The wait between shots, as a share of the level's."""
    choosy: float
    """The least chance worth a shot, as a share of the level's."""


TRAITS = {
    Character.CAREFUL: Traits(0.25, 0.02, math.inf, -0.2, 0.15, steadies=1.3, choosy=1.0),
    Character.BOLD: Traits(0.45, 0.05, 2500.0, 0.2, 0.35, steadies=1.15, choosy=0.9),
    Character.TRIGGER_HAPPY: Traits(0.3, 0.03, math.inf, 0.0, 0.25, steadies=0.7, choosy=0.6),
}
CHARACTERS = tuple(Character)


def deal_characters(count: int, chance: random.Random) -> list[Character]:
    """The characters are dealt as evenly as the count allows."""
    pack = [*CHARACTERS] * math.ceil(count / len(CHARACTERS))
    return chance.sample(pack, count)
