"""The one place where a save of any mode gets its screen."""

from pathlib import Path

from game.screens.cups.standings import CupScreen
from game.screens.race.racing import Racing
from game.screens.race.split import SplitRace
from game.screens.race.time_trial import TimeTrial, is_trial
from game.screens.race.watching import Watching
from game.screens.setup.join import JoinScreen
from game.screens.weekend import resume_weekend
from game.shell import Shell
from maps.course import Course
from race.cup import CUPS
from race.race import Race
from race.replay.format import REAL_TIME
from race.saves.files import head_of
from race.saves.realtime import resume_race
from race.setup import MOST_PLAYERS, Setup
from race.weekend import files as weekend_files
from store.errors import FileError


def resume(shell: Shell, path: Path) -> None:
    """If it cannot be resumed, the player is told why."""
    shell.free_textures()
    try:
        head = head_of(path)
        shell.saver.note_resumed(head.seed, path)
        if head.mode == REAL_TIME:
            _go_on(shell, resume_race(path))
        elif head.mode == weekend_files.MODE:
            resume_weekend(shell, weekend_files.load_weekend(path))
        else:
            shell.go.saved_match(path)
    except FileError as error:
        shell.tell(error.brief)


def _go_on(shell: Shell, race: Race) -> None:
    course, setup = race.course, race.setup
    if not setup.seats:
        shell.open(watching := Watching(shell, course, setup, start=race))
        for car in race.seats[:1]:
            watching.take_wheel(car)
    elif _is_split(race):
        cars = [setup.entrants[car].car for car in setup.players]
        shell.open(JoinScreen(shell, cars, lambda _: _share(shell, race), entered=True))
    elif len(setup.seats) == 1 and (standings := _cup_awaiting(shell, race)):
        shell.open(standings)
        standings.resume(race)
    else:
        shell.open((TimeTrial if is_trial(setup) else Racing)(shell, course, setup, start=race))


def _is_split(race: Race) -> bool:
    """Several people who take turns to give orders have one wheel between them in real time."""
    several = 1 < len(race.setup.seats) <= MOST_PLAYERS
    return several and not race.state.orders.on and len(race.seats) > 1


def _share(shell: Shell, race: Race) -> None:
    if standings := _cup_awaiting(shell, race):
        shell.open(standings)
        standings.resume(race)
    else:
        shell.open(SplitRace(shell, race.course, race.setup, start=race))


def _cup_awaiting(shell: Shell, race: Race) -> CupScreen | None:
    """The cup whose next race this is. One that has moved on, or is open, is left alone."""
    setup = race.setup
    if race.state.unofficial or any(isinstance(screen, CupScreen) for screen in shell.stack):
        return None
    cars = [setup.entrants[car].car for car in setup.players]
    shell.cups.refresh()
    for name in CUPS:
        for campaign in shell.cups.value.runs(name, shared=len(cars) > 1):
            course = shell.tracks.shipped(CUPS[name].maps[len(campaign.rounds)])
            if [campaign.car, *campaign.guests] != [car.name for car in cars]:
                continue
            due = campaign.next_race(course, *(campaign.specs or cars))
            if _terms(course, due) == _terms(race.course, setup):
                return CupScreen(shell, name, campaign, *cars)
    return None


def _terms(course: Course, setup: Setup) -> tuple[object, ...]:
    """A single race with a cup's seed has its rivals too, so the rest must agree as well."""
    drivers = [(each.number, each.driver, each.level) for each in setup.entrants]
    designs = [setup.entrants[car].car.design for car in setup.players]
    rules = setup.laps, setup.weapons, setup.rules.damage
    return course.name, round(course.road.length_m), setup.seed, drivers, designs, rules
