"""Racing on a replay's track."""

from game.seeds import fresh_seed
from game.shell import Shell
from race.grid.default_cars import default_cars
from race.grid.slowest_first import slowest_first
from race.replay.playback import Replay
from race.setup import Seat, line_up


def chase_ghost(shell: Shell, replay: Replay, car: int) -> None:
    from game.screens.race.time_trial import race_ghost  # As in `race_track`.

    race_ghost(shell, replay, car)


def race_track(shell: Shell, replay: Replay) -> None:
    """Against the player's usual rivals."""
    # A race's results open replays, so these cannot be imported first.
    from game.screens.race.racing import Racing

    course, choices = replay.course, shell.settings.choices
    seats, count = [Seat(default_cars(course)[0])], min(choices.cars, len(course.grid.points))
    cars = slowest_first(course, choices.rivals(course, seats), count - 1)
    setup = line_up(
        course,
        cars,
        [choices.level],
        seed=fresh_seed(),
        count=count,
        seats=seats,
    )
    shell.open(Racing(shell, course, choices.armed(setup)))
