"""The ways into a weekend."""

from msgspec.structs import replace

from game.screens.weekend.paddock import Keeper, OnDone, PaddockScreen
from game.shell import Shell
from maps.course import Course
from race.pits.planning import with_openings
from race.setup import Setup
from race.weekend.files import SavedWeekend
from race.weekend.weekend import TITLE, Weekend
from rules.cars.spec import CarSpec


def open_weekend(
    shell: Shell,
    course: Course,
    setup: Setup,
    on_done: OnDone | None = None,
    *,
    title: str = TITLE,
    strict: bool = False,
    spares: dict[str, CarSpec] | None = None,
    keeper: Keeper | None = None,
) -> PaddockScreen:
    """The crews choose everyone's starting tyres and fuel. See `Weekend` and `PaddockScreen`."""
    weekend = Weekend.new(course, with_openings(course, replace(setup, grand_prix=True)))
    weekend.title, weekend.strict = title, strict
    weekend.spares = None if spares is None else dict(spares)
    return _open(PaddockScreen(shell, SavedWeekend(course, weekend, None), on_done, keeper))


def resume_weekend(
    shell: Shell,
    saved: SavedWeekend,
    on_done: OnDone | None = None,
    *,
    keeper: Keeper | None = None,
) -> PaddockScreen:
    return _open(PaddockScreen(shell, saved, on_done, keeper))


def _open(paddock: PaddockScreen) -> PaddockScreen:
    paddock.shell.open(paddock)
    paddock.carry_on()
    return paddock
