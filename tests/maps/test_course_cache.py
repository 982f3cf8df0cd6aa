import gc
import weakref

from ai.levels import Level
from maps.catalogue import load_course
from race.grid.default_cars import default_cars
from race.pits.planning import strategist_of
from race.race import Race
from race.setup import line_up
from race.timing.lap_estimate import estimate


def test_what_is_remembered_of_a_map_goes_when_the_map_does():
    course = load_course("meadow")
    setup = line_up(course, default_cars(course), [Level.PRO], seed=1, count=2)
    car = setup.entrants[0].car
    Race(course, setup)
    strategist_of(course, setup, setup.entrants[0])
    assert estimate(course, car) is estimate(course, car)
    held = [weakref.ref(each) for each in (course, course.ground.route_for(car))]
    del course
    gc.collect()
    assert [each() for each in held] == [None, None]
