"""Racing on a replay's track."""

from msgspec.structs import replace

from game.shell import Shell
from race.grid.default_cars import default_cars
from race.match.formats import TimeTrial, solo_setup
from race.match.match import Match
from race.replay.ghosts import ghost_of
from race.replay.playback import Replay
from race.setup import Seat
from rules.terrain import COMPOUNDS
from rules.wear import shod
from rules.weather import Rain


def chase_ghost(shell: Shell, replay: Replay, car: int) -> None:
    """A time trial against that car's best lap, in that lap's tyres and rain.

    A replay at fault raises `FileError`.
    """
    entrant, ghost = replay.setup.entrants[car], ghost_of(replay, car)
    if ghost is None:
        lacks = "drove no whole lap in this replay: there is no ghost."
        shell.messages.add(f"{entrant.driver} {lacks}")
        return
    lap = next(lap for lap in replay.laps[car] if lap.seconds == ghost.seconds)
    course, then = replay.course, replay.frame_at(lap.time_s - lap.seconds / 2)
    spec = shod(entrant.car, COMPOUNDS[then.compound[car]])
    weather, rules = Rain(round(then.wetness)).all_race, shell.settings.choices.house_rules
    setup = solo_setup(course, spec, weather, replay.setup.time, rules)
    shell.go.race(Match.start(course, shell.wearing(setup), TimeTrial()), rival=ghost)


def race_track(shell: Shell, replay: Replay) -> None:
    """A quick race against the player's usual rivals."""
    course, choices = replay.course, replace(shell.settings.choices, car_class=None)
    seats, count = [Seat(default_cars(course)[0])], min(choices.cars, len(course.grid.points))
    setup = replace(choices.line_up(course, seats, count), laps=course.laps, time=replay.setup.time)
    shell.go.race(Match.start(course, shell.wearing(setup)))
