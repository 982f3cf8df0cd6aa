"""Small charts for tests."""

from msgspec.structs import replace

from ai.levels import Level
from race.lapchart.chart import Chart
from race.setup import line_up
from rules.house import DEFAULT
from rules.weather import Weather
from tests.race.scenes import course_named, spec_named

STANDARD = {"lapchart_balance": True, "lapchart_tyres": True, "lapchart_dogfights": True}
"""A chart has none of these unless it is given them."""


def chart_of(
    cars=("mclaren",), *, count=None, laps=5, seed=1, map_="kestrel", people=(), **terms
) -> Chart:
    """`terms` are those of a set-up or of its rules. `people` are grid places from 0."""
    course, levels = course_named(map_), terms.pop("levels", [Level.PRO])
    own = {key: terms.pop(key) for key in ("weapons", "grand_prix", "time") if key in terms}
    own["weather"] = terms.pop("weather", Weather.DRY)
    specs = [spec_named(car) if isinstance(car, str) else car for car in cars]
    own |= {"seed": seed, "count": count or len(cars), "laps": laps}
    rules = replace(DEFAULT, **dict.fromkeys(("spare_cars", *STANDARD), False) | terms)
    setup = line_up(course, specs, levels, rules=rules, **own)
    entrants = [replace(e, level=None) if n in people else e for n, e in enumerate(setup.entrants)]
    return Chart(course, replace(setup, entrants=tuple(entrants)))


def spread(chart, *inches):
    """Give the cars these distances."""
    state = chart.state
    for runner, distance in zip(state.runners, inches, strict=True):
        runner.inches = distance
    state.order = state.standings()
    state.set_clock(chart.time_s, max(inches), chart.clock.inch_s)
    return chart


def distances(chart):
    return [runner.inches for runner in chart.state.runners]


def gaps(chart):
    return [max(distances(chart)) - inches for inches in distances(chart)]
