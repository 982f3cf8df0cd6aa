"""The one place where a save of any mode gets its screen."""

import gc
from pathlib import Path

from game.screens.cards import fault_text
from game.screens.cups.standings import Standings
from game.screens.racing import Racing
from game.screens.time_trial import TimeTrial, is_trial
from game.screens.turns import games
from game.screens.watching import Watching
from game.shell import Shell
from race.cup import CUPS
from race.race import Race
from race.replay.format import REAL_TIME
from race.saves.files import head_of
from race.saves.realtime import resume_race
from store.errors import FileError


def resume(shell: Shell, path: Path) -> None:
    """If it cannot be resumed, the player is told why."""
    gc.collect()  # The last race's textures are large, but too few to set the collector off.
    try:
        if head_of(path).mode == REAL_TIME:
            _go_on(shell, resume_race(path))
        else:
            games.resume(shell, path)
    except FileError as error:
        shell.tell(fault_text(error))


def _go_on(shell: Shell, race: Race) -> None:
    course, setup = race.course, race.setup
    if not setup.seats:
        shell.open(watching := Watching(shell, course, setup, start=race))
        for car in race.seats[:1]:
            watching.take_wheel(car)
    elif len(setup.seats) > len(shell.seats):
        raise FileError(course.title, f"this race is for {len(setup.seats)} players")
    elif standings := _cup_awaiting(shell, race):
        shell.open(standings)
        standings.resume(race)
    else:
        shell.open((TimeTrial if is_trial(setup) else Racing)(shell, course, setup, start=race))


def _cup_awaiting(shell: Shell, race: Race) -> Standings | None:
    """The cup whose next race this is. One that has moved on, or is open, is left alone."""
    setup = race.setup
    if race.state.unofficial or any(isinstance(screen, Standings) for screen in shell.stack):
        return None
    car = setup.entrants[setup.seats[0]].car
    for name in CUPS:
        campaign = shell.cups.value.to_resume(name)
        if campaign and campaign.car == car.name:
            course = shell.tracks.shipped(CUPS[name].maps[len(campaign.rounds)])
            due = campaign.next_race(course, car)
            drivers = [[(e.number, e.driver, e.level) for e in s.entrants] for s in (due, setup)]
            if (course.name, due.seed, drivers[0]) == (race.course.name, setup.seed, drivers[1]):
                return Standings(shell, name, campaign, car)
    return None
