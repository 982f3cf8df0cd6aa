"""Stock cars, ready to be damaged with scripted dice."""

from msgspec.structs import replace

from rules.damage.blow import Victim
from rules.damage.fresh import fresh
from rules.house import TABLETOP
from tests.rules.cars.editing import edited
from tests.rules.dice import scripted


def victim(name="ferrari", *dice, changes=None, left=None, **rules):
    """`left` sets the points that parts have left, by id."""
    spec = edited(name, changes).spec
    condition = fresh(spec)
    for part, points in (left or {}).items():
        condition.parts[part].left = points
    return Victim(spec, condition, scripted(*dice), replace(TABLETOP, **rules))


def trail(report):
    """Each step as `part took`, or as `part -halved`."""
    return "; ".join(f"{s.part} {s.took if s.id else f'-{s.halved}'}" for s in report.steps)


def points(car, *parts):
    return [car.condition.parts[part].left for part in parts]


def used_every_die(car):
    return car.dice.thrown == len(car.dice.faces)
