"""What driving and watching share: a live race in the window, with pause, restart and results."""

import cmath
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from game.commands.output import complain
from game.input.actions import Action, Press
from game.lapkeeper import LapKeeper
from game.live import LiveRace
from game.mapwatch import MapWatch
from game.screens.cards import fault_text
from game.screens.pause import Pause
from game.screens.results import Results
from game.screens.screen import Scene
from game.screens.why import Why
from game.shell import Shell
from maps.course import Course
from physics.controls import Controls
from race.race import Race
from race.setup import Setup
from race.telemetry import recording
from race.transfer import transfer
from rules.events import Event
from sprites.camera import Camera
from sprites.hud import Hud
from sprites.view import RaceView
from store.errors import FileError

COOL_DOWN_S = 3.0
"""From the end of the race to the results."""
HURRIED_TICKS = 240
"""For each frame, while the rest of the race is finished at once."""
RELOADED = "The map was reloaded."


class Showing(Scene):
    def __init__(
        self, shell: Shell, course: Course, setup: Setup, telemetry: Path | None = None
    ) -> None:
        super().__init__(shell)
        self.setup = setup
        self.followed = (setup.seats or [0])[0]
        self.camera = Camera()
        self._show(course)
        self._watch = MapWatch(course)
        self._telemetry = telemetry
        self._recording = ExitStack()
        self._begin(Race(course, setup))

    @abstractmethod
    def drive(self) -> Mapping[int, Controls]:
        """The seats' controls for the next tick."""

    def restart(self) -> None:
        self.shell.uncover(self)
        self._stop()
        self._begin(Race(self.course, self.setup))

    def again(self) -> None:
        """What the results offer first."""
        self.restart()

    def pause(self, reason: str = "") -> None:
        self.shell.sound.hush()
        self.shell.open(Pause(self, self.restart, reason, driving=bool(self.setup.seats)))

    def explain(self) -> None:
        """The race waits while the log is open."""
        self.shell.sound.hush()
        self.shell.open(Why(self.shell, self.setup, self.live.events, self.followed))

    def follow(self, car: int) -> None:
        self.followed = car
        self.shell.sound.menu("move")

    def follow_next(self, step: int) -> None:
        """The car a place ahead for -1, or a place behind for 1, of those still on the track."""
        frame = self.live.frame
        order = [
            car
            for car in np.argsort(frame.place).tolist()
            if car == self.followed or not frame.cleared[car]
        ]
        self.follow(order[(order.index(self.followed) + step) % len(order)])

    def press(self, press: Press) -> None:
        if Action.RESTART in press:
            self.restart()
        elif Action.WHY in press:
            self.explain()
        elif Action.CONFIRM in press and self.can_hurry():
            self.hurry()
        elif Action.PAUSE in press:
            self.shell.sound.menu("confirm")
            self.pause()

    def can_hurry(self) -> bool:
        """Once every person's race is over or, with none in the race, the winner's is."""
        frame, seats = self.live.frame, self.setup.seats
        return bool(frame.finished[seats].all() if seats else frame.finished[frame.place.argmin()])

    def hurry(self) -> None:
        self._hurrying = True

    def update(self, dt_s: float) -> None:
        self._watch_map(dt_s)
        race = self.live.race
        if self._hurrying:
            self.live.hurry(HURRIED_TICKS)
        else:
            self._play(dt_s)
        self._over_s += dt_s * race.over
        if race.over and (self._hurrying or self._over_s > COOL_DOWN_S):
            self._stop()
            self.show_results()

    def show_results(self) -> None:
        self.shell.open(Results(self, self.live.race, self.keepers, self.again, self.explain))

    def take_in(self, events: Sequence[Event]) -> None:
        """One frame's events."""
        self.hud.update(self.live.frame, events)

    def draw_world(self) -> None:
        self.view.draw(self.live.frame, self.camera)

    def update_covered(self, dt_s: float) -> None:
        self._watch_map(dt_s)
        self._aim()

    def leave(self) -> None:
        self.shell.messages.standing = ""
        self._stop()

    def _stop(self) -> None:
        self.shell.sound.hush()
        self._recording.close()

    def _show(self, course: Course) -> None:
        self.course = course
        self.view = RaceView(self.shell.canvas, course, self.setup)
        self.hud = Hud(self.shell.canvas, course, self.setup)

    def _watch_map(self, dt_s: float) -> None:
        """A race that is over keeps its map until it is run again."""
        saved = None if self.live.race.over else self._watch.look(dt_s)
        if isinstance(saved, FileError):
            self._keep_old_map(saved)
        elif saved and (room := len(saved.grid.points)) < (count := len(self.setup.entrants)):
            self._keep_old_map(FileError(saved.path, f"the grid holds {room} cars, not {count}"))
        elif saved:
            self._reload(saved)

    def _keep_old_map(self, fault: FileError) -> None:
        complain(fault)
        self.shell.messages.standing = f"Still on the old map. {fault_text(fault)}"

    def _reload(self, course: Course) -> None:
        """Before the start or after the flag, the race begins again."""
        old = self.live.race
        under_way = old.time_s > 0 and not old.state.timing.flag_out
        self._stop()
        self._show(course)
        self._begin(transfer(old, course) if under_way else Race(course, self.setup))
        for keeper in self.keepers if under_way else ():
            keeper.void_lap()
        self.shell.messages.standing = ""
        self.shell.messages.add(RELOADED)
        if isinstance(pause := self.shell.stack[-1], Pause):
            pause.until_focused = True

    def _begin(self, race: Race) -> None:
        self._recording.enter_context(recording(race, self._telemetry))
        self.live = LiveRace(race, self.drive)
        records, seats = self.shell.records, self.setup.seats
        self.keepers = [LapKeeper(records, self.course, self.setup, car) for car in seats]
        self._hurrying, self._over_s = False, 0.0
        self.followed = seats[0] if seats else self.followed
        self._aim()

    def _play(self, dt_s: float) -> None:
        events = self.live.advance(dt_s * self.shell.settings.game_speed)
        self._aim()
        self.view.update(self.live.frame, events)
        self.take_in(events)
        right = cmath.rect(1, -self.camera.lens(self.shell.canvas.size).angle)
        self.shell.sound.race(self.live.frame, events, self.setup, self.followed, dt_s, right)

    def _aim(self) -> None:
        self.view.shakes = self.shell.settings.shake
        self.camera.car_up = self.shell.settings.car_up
        self.camera.follow(self.live.frame, self.followed)
