"""Whether a stored chart can be that of its race."""

from maps.course import Course
from race.lapchart.chart import Chart
from race.lapchart.state import ChartState
from race.replay import prose
from race.setup import Setup
from rules.damage.condition import Condition
from rules.lapchart.fights import SECTORS
from store.vetting import LARGEST, Sizes, require, vet


def read_state(course: Course, setup: Setup, data: bytes) -> ChartState:
    """The chart that a saved race or weekend holds. One that is not sound raises ValueError."""
    state = prose.decode(data, ChartState)
    vet(state, sizes=sizes(setup), endless=True)
    check_state(course, setup, state)
    return state


def sizes(setup: Setup) -> Sizes:
    return {"cars": len(setup.entrants), "laps": setup.laps, "sectors": SECTORS}


def check_state(course: Course, setup: Setup, state: ChartState) -> None:
    """A state that cannot be of this race raises ValueError."""
    fresh = fresh_state(course, setup)
    require(sorted(state.order) == fresh.order, "the order is not of these cars")
    require(len(state.runners) == len(fresh.runners), "a car is missing")
    for runner, new in zip(state.runners, fresh.runners, strict=True):
        require(_build(runner.condition) == _build(new.condition), "the parts are another car's")
        guns, crew = len(runner.arsenal.guns), len(runner.arsenal.acted_s)
        require(
            (guns, crew) == (len(new.arsenal.guns), len(new.arsenal.acted_s)), "a gun is missing"
        )
        service = runner.choices.service
        require(not service or 0 <= service.fuel_gal <= LARGEST, "a stop's fuel is absurd")
    for fight in state.fights:
        require(fight.ahead != fight.behind, "a car fights itself")
        require(fight.answers.keys() <= set(fight.cars), "a fight is answered by a third car")
        require(fight.crashes.keys() <= set(fight.cars), "a third car has crashed in a fight")


def fresh_state(course: Course, setup: Setup) -> ChartState:
    require(len(setup.entrants) <= len(course.grid.points), "the grid is too short")
    return Chart(course, setup).state


def _build(condition: Condition) -> object:
    parts = {
        key: (part.id, part.kind, part.place, part.material, part.shell, part.full > 0)
        for key, part in condition.parts.items()
    }
    return parts, [person.role for person in condition.crew]
