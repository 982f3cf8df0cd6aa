"""A cup between its races: the table beside the next track or, at the end, the podium."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.profile.cups import CupRun
from game.screens.dialogs.question import QuestionDialog
from game.screens.formats.single import SingleRace
from game.screens.lapchart.pit_wall import PitWallScreen
from game.screens.race.host import FinishedRace
from game.screens.race.screen import open_race
from game.screens.results.podium import Podium
from game.screens.results.screen import Report, ResultsScreen, Summary
from game.screens.results.table import Cell, ResultsTable, driver_row
from game.shell import Shell
from game.ui import cards
from game.ui.widgets import Button, Row
from maps.catalogue import FIRST_MAP
from maps.course import Course
from maps.direction import split_direction
from race.cup import CUPS, Cup, CupProgress, trophy_name
from race.lapchart.chart import Chart
from race.match.formats import CupRace, Format
from race.match.match import Match
from race.match.saves import UnderWay
from race.season.venues import Venue
from race.setup import Setup
from race.timing.results import Result
from rules.cars.spec import CarSpec
from sprites.palette import GREEN
from sprites.wording import ordinal
from store.errors import FileError

LAST_RACE_X, RACE_PITCH, POINTS_X = 560, 46, 644
RACES_SHOWN = 4
"""A longer cup's table has columns for only so many races, up to the latest."""
CUP_SCREEN = "cup"
TIE_BREAK = "Ties go to more wins, then more second places, and so on."


class CupHost(SingleRace):
    def __init__(
        self, shell: Shell, format: CupRace, run: CupRun, scored: Callable[[], object]
    ) -> None:
        super().__init__(shell, format)
        self._run, self._scored = run, scored

    def save(self, under_way: UnderWay, *, auto: bool = False) -> bool:
        """A save can lead back only to a cup that is in the player's file."""
        self._run.save()
        return super().save(under_way, auto=auto)

    def finish(self, race: FinishedRace) -> None:
        self._score(race.outcome.results)
        self.show_results(race)

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        """A race that is over counts, unless the player has just chosen that it should not."""
        if under_way.over and (self.shell.quitting or isinstance(under_way, Chart)):
            self._score(under_way.outcome().results)
        super().hold(under_way, unsaved=unsaved)

    def ask_to_leave(self) -> bool:
        """A flag that has been taken is not thrown away unasked."""

        def count() -> None:
            self.shell.uncover(self.screen)
            self.race.hurry()

        if settled := self.race.match.settled:
            leave: Callable[[], None] = partial(self.shell.close, self.screen)
            answers = {"Count the result": count, "Leave without it": leave}
            text = "Your race is over. Unless it is counted, the cup waits for it to be run again."
            self.shell.open(QuestionDialog(self.shell, "Leave this race?", text, answers, "Stay"))
        return settled

    def _score(self, results: Sequence[Result]) -> None:
        if self._run.score(results):
            self.shell.tell("Another copy of the game has played this cup too. Both runs are kept.")
        self._scored()


class OpenCup:
    """It shows a cup's standings, and starts its races from there."""

    def __init__(self, shell: Shell, name: str, progress: CupProgress, *cars: CarSpec) -> None:
        """`cars` are the players', in their order, if the progress does not hold them."""
        self.shell, self._name, self._cup = shell, name, progress.cup(name)
        self._cars = cars = progress.specs or cars
        self._entrants = progress.entrants(_venue(shell, self._cup, progress).course, *cars)
        own = next(number for number, each in self._entrants.items() if each.level is None)
        self._trophy_name = trophy_name(name, self._cup)
        self._old_best = shell.cups.value.trophy(self._trophy_name, progress.level)
        self.run = CupRun(shell.cups, name, progress, cars, own)
        self.screen = ResultsScreen(shell, *self._page())
        self.screen.id = CUP_SCREEN
        shell.open(self.screen)

    def go_out(self, under_way: UnderWay) -> None:
        """Open the cup's next race, from its start or from a save."""
        host = CupHost(self.shell, CupRace(self._name), self.run, self._turn_page)
        if isinstance(under_way, Chart):
            self.shell.open(PitWallScreen(self.shell, under_way, host))
        else:
            open_race(under_way.as_format(host.format), host)

    def _start(self, *, by_chart: bool = False) -> None:
        setup = self.run.progress.next_race(course := self._course, *self._cars)
        self.shell.free_textures()
        self.go_out(Chart(course, setup) if by_chart else Match.start(course, setup))

    def _turn_page(self) -> None:
        self.screen.show(*self._page())

    def _page(self) -> tuple[Report, list[Row]]:
        cup, progress = self._cup, self.run.progress
        if self.run.over:
            best_first = [self._entrants[each.number] for each in progress.standings()]
            podium = Podium.of_drivers(best_first, progress.seed)
            report = Report(cup.title, "Final standings", self._table(), podium, self._verdict())
            return report, [Button("Continue", lambda: self.screen.back()).known_as("continue")]
        course, trouble = _venue(self.shell, cup, progress)
        self._course = course
        if trouble:
            self.shell.tell(trouble)
        track = partial(
            cards.draw_track, track=course, metric=self.shell.settings.metric, best=False
        )
        chart = Button("Lap chart", partial(self._start, by_chart=True)).known_as("chart")
        rows: list[Row] = [
            Button("Start race", self._start).known_as("start"),
            chart,
            Button("Resume later", lambda: self.screen.back()).known_as("later"),
        ]
        stage = f"Race {len(progress.rounds) + 1} of {len(cup.maps)}"
        return Report(cup.title, stage, self._table(), track, back_label="Resume later"), rows

    def _table(self) -> ResultsTable:
        progress = self.run.progress
        first = max(len(progress.rounds) - RACES_SHOWN, 0)
        races = range(len(self._cup.maps))[first : first + RACES_SHOWN]
        columns = {f"R{n + 1}": LAST_RACE_X - RACE_PITCH * (races[-1] - n) for n in races}
        rows = []
        for place, standing in enumerate(progress.standings(), 1):
            came = [ordinal(each) if each else "Out" for each in standing.places[first:]]
            came += [""] * (len(races) - len(came))
            cells = *map(Cell, came), Cell(str(standing.points), True)
            rows.append(driver_row(place, self._entrants[standing.number], *cells))
        grid = " The leader starts last." * bool(progress.rounds and not self.run.over)
        columns["POINTS"] = POINTS_X
        return ResultsTable(("DRIVER", "CAR"), columns, rows, note=TIE_BREAK + grid)

    def _verdict(self) -> Summary:
        progress, won = self.run.progress, self.run.trophy()
        if progress.guests:
            table = [self._entrants[each.number] for each in progress.standings()]
            people = [(e.driver, ordinal(at)) for at, e in enumerate(table, 1) if e.level is None]
            return Summary(f"{table[0].driver} wins the cup", people=people)
        headline = "You win the cup!" if won.place == 1 else f"You came {ordinal(won.place)}"
        best = self.shell.cups.value.trophy(self._trophy_name, progress.level) or won
        if best != self._old_best:
            return Summary(headline, f"Your best yet against {progress.level.plural}", GREEN)
        return Summary(headline, f"Your best is {ordinal(best.place)}, with {best.points} points")


def cup_awaiting(shell: Shell, race: UnderWay, format: Format | None) -> OpenCup | None:
    """Open the cup whose next race this is. One that has moved on, or is open, is left alone.

    A save before version 3 has no `format`. If nothing in it was taken back, any cup may do.
    """
    course, setup, cups = race.course, race.setup, []
    if isinstance(format, CupRace):
        cups = [format.cup]
    elif format is None and isinstance(race, Match) and race.official:
        cups = list(CUPS)
    if any(isinstance(screen, ResultsScreen) and screen.id == CUP_SCREEN for screen in shell.stack):
        return None
    cars = [setup.entrants[car].car for car in setup.players]
    shell.cups.refresh()
    for cup in cups:
        for run in shell.cups.value.runs(cup, shared=len(cars) > 1):
            if [run.car, *run.guests] != [car.name for car in cars]:
                continue
            due_on = _venue(shell, run.cup(cup), run).course
            due = run.next_race(due_on, *(run.specs or cars))
            if _terms(due_on, due) == _terms(course, setup):
                return OpenCup(shell, cup, run, *cars)
    return None


def _venue(shell: Shell, cup: Cup, progress: CupProgress) -> Venue:
    """Where the next race is held. The calendar is left alone, so a mended map is raced again."""
    tracks, due = shell.tracks, cup.maps[len(progress.rounds)]
    tracks.refresh()
    track = tracks.load(name) if (name := tracks.listed_as(due)) else None
    if isinstance(track, Course) and len(track.grid.points) >= progress.cars:
        return Venue(track, None)
    why = "its grid is too small" if track else "it is no longer among your maps"
    why = track.cause if isinstance(track, FileError) else why
    stand_in = tracks.shipped(FIRST_MAP)
    trouble = f"{Path(split_direction(due)[0]).stem} cannot be raced ({why})."
    return Venue(stand_in, f"{trouble} This race moves to {stand_in.title}.")


def _terms(course: Course, setup: Setup) -> tuple[object, ...]:
    """Two runs through a cup may share a seed, so the rest must agree as well."""
    drivers = [(each.number, each.driver, each.level) for each in setup.entrants]
    designs = [setup.entrants[car].car.design for car in setup.players]
    rules = setup.laps, setup.weapons, setup.rules.damage
    return course.name, round(course.road.length_m), setup.seed, drivers, designs, rules
