"""What the set-up screen asks for each kind of race, and how it starts that race."""

from collections.abc import Callable
from typing import NamedTuple

from game.destinations import Place
from game.screens.setup.rule_sets import Subject
from game.shell import Shell
from maps.course import Course
from race.lapchart.chart import Chart
from race.match.formats import TimeTrial, solo_setup
from race.match.match import Match
from race.setup import Setup
from race.weekend.weekend import TITLE, Weekend

Start = Callable[[Shell, Course, Setup, bool], object]
"""It is given the race that was set up, and whether that is to be played by orders."""


class SetupForm(NamedTuple):
    heading: str
    rows: str
    """The ids of its rows, parted by spaces. With a `length`, the race is a Grand Prix."""
    go_label: str
    go_hint: str
    start: Start
    joins: bool = False
    """Several people play, and choose their cars as they join."""
    subject: Subject = "driving"
    """Which differences between the two sets of rules matter most to it."""


def _race(shell: Shell, course: Course, setup: Setup, by_orders: bool) -> None:
    shell.go.race(Match.start(course, setup, roster=shell.roster, by_orders=by_orders))


def _time_trial(shell: Shell, course: Course, setup: Setup, _: bool) -> None:
    car = setup.entrants[setup.seats[0]].car
    alone = shell.wearing(solo_setup(course, car, time=setup.time, rules=setup.rules))
    shell.go.race(Match.start(course, alone, TimeTrial()))


def _weekend(shell: Shell, course: Course, setup: Setup, _: bool) -> None:
    shell.go.weekend(course, Weekend.new(course, setup))


def _lap_chart(shell: Shell, course: Course, setup: Setup, _: bool) -> None:
    shell.go.lap_chart(Chart(course, setup))


_TRACK = "track reverse"
_FIELD = f"{_TRACK} class"
_RACE = "level laps cars field rules weapons damage time weather wear"
_GRAND_PRIX = "level length cars field rules weapons damage time weather"
_JOIN = "Choose players", "Two to four, on pads or two to a keyboard."
FORMS = {
    Place.QUICK_RACE: SetupForm(
        "Race", f"{_FIELD} car play {_RACE}", "Start race", "You start in mid-field.", _race
    ),
    Place.AI_RACE: SetupForm(
        "Watch",
        f"{_FIELD} {_RACE}",
        "Watch race",
        "The AI races itself, and you follow any car.",
        _race,
    ),
    Place.SPLIT_SCREEN: SetupForm("Split screen", f"{_FIELD} {_RACE}", *_JOIN, _race, joins=True),
    Place.TIME_TRIAL: SetupForm(
        "Time trial",
        f"{_TRACK} car ghosts rules time",
        "Start time trial",
        "Alone, for as many laps as you like, for the medals.",
        _time_trial,
    ),
    Place.GRAND_PRIX: SetupForm(
        TITLE,
        f"{_FIELD} car {_GRAND_PRIX}",
        "Start weekend",
        "Practice, qualifying and the race. Skip what you like.",
        _weekend,
    ),
    Place.SHARED_GRAND_PRIX: SetupForm(
        "Split screen Grand Prix", f"{_FIELD} {_GRAND_PRIX}", *_JOIN, _weekend, joins=True
    ),
    Place.LAP_CHART: SetupForm(
        "Lap chart",
        f"{_FIELD} car people {_GRAND_PRIX}",
        "Start race",
        "A lap at a time. Take the wheel when you like.",
        _lap_chart,
        subject="lapchart",
    ),
}
