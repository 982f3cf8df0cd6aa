"""Alone on the track, lap after lap, against a ghost."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.profile.settings import DamageLevel, RaceChoices
from game.screens.race.racing import Racing
from game.screens.race.showing import Showing
from game.shell import Shell
from maps.course import MAX_LAPS, Course
from race.race import Race
from race.replay.ghosts import Ghost, ghost_of
from race.replay.playback import Replay
from race.setup import Seat, Setup, line_up
from rules.cars.spec import CarSpec
from rules.events import Event, Lap
from rules.terrain import COMPOUNDS
from rules.wear import shod
from rules.weather import Rain, Weather
from sprites.hud.ghost_gap import GhostGap
from sprites.overlays.ghost import draw_ghost
from sprites.wording import lap_time

OWN_BEST = "Your best"


def trial_setup(course: Course, car: CarSpec, weather: Weather = Weather.DRY) -> Setup:
    alone = line_up(course, [car], [], seed=0, count=1, laps=MAX_LAPS, seats=[Seat(car)])
    return RaceChoices(weapons=False, damage=DamageLevel.OFF).armed(replace(alone, weather=weather))


def is_trial(setup: Setup) -> bool:
    return len(setup.entrants) == len(setup.seats) == 1 and setup.laps == MAX_LAPS


def race_ghost(shell: Shell, replay: Replay, car: int) -> None:
    """A trial against that car's best lap, on the replay's track, in that lap's tyres and rain.

    A replay at fault raises `FileError`.
    """
    entrant, ghost = replay.setup.entrants[car], ghost_of(replay, car)
    if ghost is None:
        shell.messages.add(
            f"{entrant.driver} drove no whole lap in this replay: there is no ghost."
        )
        return
    lap = next(lap for lap in replay.laps[car] if lap.seconds == ghost.seconds)
    course, then = replay.course, replay.frame_at(lap.time_s - lap.seconds / 2)
    spec = shod(entrant.car, COMPOUNDS[then.compound[car]])
    setup = trial_setup(course, spec, Rain(round(then.wetness)).all_race)
    shell.open(TimeTrial(shell, course, setup, rival=ghost))


class TimeTrial(Racing):
    """With no `rival`, the ghost is the player's best lap, and changes when that is beaten."""

    occasion = "Time trial"
    autosaves = False

    def __init__(
        self,
        shell: Shell,
        course: Course,
        setup: Setup,
        *,
        rival: Ghost | None = None,
        start: Race | Showing | None = None,
    ) -> None:
        super().__init__(shell, course, setup, start=start)
        self._rival, self._rival_course = rival, course
        self._aim_chase()

    @property
    def helped(self) -> bool:
        """There are no rivals, so the level last chosen stands for them."""
        settings = self.shell.settings
        return settings.braking_help.against([settings.choices.level])

    def update_covered(self, dt_s: float) -> None:
        super().update_covered(dt_s)
        self._aim_chase()

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._aim_chase()

    def take_in(self, events: Sequence[Event]) -> None:
        super().take_in(events)
        for lap in (event for event in events if isinstance(event, Lap)):
            self._judge(lap)

    def draw_world(self) -> None:
        super().draw_world()
        frame, car, canvas = self.live.frame, self.followed, self.shell.canvas
        if frame.time_s > 0 and self.hud.chase and (ghost := self.hud.chase.ghost):
            lens, own = self.camera.lens(canvas.size), complex(frame.position[car])
            draw_ghost(canvas, lens, ghost, float(frame.lap_time_s[car]), own)

    def _aim_chase(self) -> None:
        """A rival's lap does not fit a map that has been edited since."""
        if self._rival and self.course is self._rival_course:
            self.hud.chase = GhostGap(self._rival, self._rival.entrant.driver)
        else:
            self.hud.chase = GhostGap(self.keepers[0].ghost, OWN_BEST)

    def _judge(self, lap: Lap) -> None:
        chase = self.hud.chase
        if (
            chase
            and chase.ghost
            and chase.ghost is self._rival
            and lap.seconds < chase.ghost.seconds
        ):
            gain_s = chase.ghost.seconds - lap.seconds
            self.shell.messages.add(f"{lap_time(lap.seconds)} beats the ghost by {gain_s:.3f} s.")
