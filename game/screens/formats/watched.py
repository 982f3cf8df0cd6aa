"""A race of AI against AI. When it ends, another starts."""

import math

from game.screens.formats.single import SingleRace
from game.screens.race.host import FinishedRace
from game.screens.race.screen import RaceScreen
from game.screens.results.screen import ResultsScreen
from game.seeds import fresh_seed
from maps.course import Course, MapKind
from maps.direction import with_direction
from race.broadcast.next_race import next_setup
from race.grid.default_cars import usual_class
from race.match.match import Match
from rules.cars.car_class import CarClass

RESULTS_SHOWN_S = 15.0


class WatchedRace(SingleRace):
    tours = True
    """The next race is on another map."""
    _next_in_s = math.inf

    def finish(self, race: FinishedRace) -> None:
        """A guest, or someone at the pit wall, is offered the same race again instead."""
        if race.people or not isinstance(race.screen, RaceScreen):
            super().finish(race)
        else:
            self.show_results(race, "Next race", self._next_race)
            self._next_in_s = RESULTS_SHOWN_S

    def update_covered(self, dt_s: float) -> None:
        """It counts down until somebody touches the results."""
        top, messages = self.shell.stack[-1], self.shell.messages
        if self._next_in_s == math.inf:
            return
        if not isinstance(top, ResultsScreen) or top.touched:
            self._next_in_s, messages.standing = math.inf, ""
            return
        self._next_in_s -= dt_s
        messages.standing = f"The next race starts in {math.ceil(self._next_in_s)}"
        if self._next_in_s <= 0:
            self._next_race()

    def _next_race(self) -> None:
        shell, last, speed = self.shell, self.race.match, self.race.speed
        course, self._next_in_s = self._next_course(last), math.inf
        setup = next_setup(last.setup, last.course, course, fresh_seed())
        shell.close(self.screen)
        shell.free_textures()
        shell.open(RaceScreen(shell, Match.start(course, setup, roster=shell.roster), self))
        self.race.speed = speed

    def _next_course(self, last: Match) -> Course:
        """The next map on the list that suits these cars, if there is one."""
        tracks, cars = self.shell.tracks, len(last.setup.entrants)
        names, here = tracks.names if self.tours else [], tracks.name_of(last.course.path)
        after = names.index(here) + 1 if here in names else 0
        for name in (each for each in names[after:] + names[:after] if each != here):
            course = tracks.load(with_direction(name, last.course.reverse))
            alike = isinstance(course, Course) and _made_for(course) == _made_for(last.course)
            if alike and isinstance(course, Course) and len(course.grid.points) >= cars:
                return course
        return last.course


def _made_for(course: Course) -> tuple[MapKind, CarClass]:
    return course.kind, usual_class(course)
