"""Alone on the track, lap after lap, against a ghost."""

from collections.abc import Sequence

from game.screens.formats.single import SingleRace
from maps.course import Course
from race.replay.ghosts import Ghost
from rules.events import Event, Lap
from sprites.camera import Lens
from sprites.hud.ghost_gap import GhostGap
from sprites.overlays.ghost import draw_ghost
from sprites.wording import lap_time

OWN_BEST = "Your best"


class TimeTrialHost(SingleRace):
    rival: Ghost | None = None
    """With none, the ghost is the player's best lap, and changes when that is beaten."""
    _first_course: Course | None = None

    def begin(self) -> None:
        """A rival's lap does not fit a map that has been edited since."""
        self._first_course = self._first_course or self.race.match.course
        if self.race.match.course is not self._first_course:
            self.rival = None
        self._choose_ghost()

    def wants_braking_help(self) -> bool:
        """There are no rivals, so the level last chosen stands for them."""
        settings = self.shell.settings
        return settings.braking_help.against([settings.choices.level])

    def take_in(self, events: Sequence[Event]) -> Sequence[Event]:
        for lap in (event for event in events if isinstance(event, Lap)):
            if self.rival and (gain_s := self.rival.seconds - lap.seconds) > 0:
                beats = f"{lap_time(lap.seconds)} beats the ghost by {gain_s:.3f} s."
                self.shell.messages.add(beats)
        return events

    def holds_clock(self, dt_s: float) -> bool:
        """It never does, but the best lap may just have been beaten."""
        self._choose_ghost()
        return False

    def draw_world(self, lens: Lens) -> None:
        frame, ghost = self.race.frame, self._ghost
        if frame.time_s > 0 and ghost:
            lap_s, own = float(frame.lap_time_s[0]), complex(frame.position[0])
            draw_ghost(self.shell.canvas, lens, ghost, lap_s, own)

    def _choose_ghost(self) -> None:
        self._ghost = ghost = self.rival or self.race.best_laps(0).ghost
        self.race.hud.chase = GhostGap(ghost, self.rival.entrant.driver if self.rival else OWN_BEST)
