"""A race of AI against AI, as a broadcast. When it ends, another starts."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

import pygame

from game.input.actions import Action, Press
from game.input.signals import Control, Pad
from game.profile.recordings import NO_OUTPUTS, OutputFiles
from game.screens.race.guest import Guest
from game.screens.race.showing import Showing
from game.screens.results.old import ResultsScreen
from game.screens.spectating.controls import SPEED_KEYS, WHY, SpectatorControls
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.page import WIDTH, Page
from game.ui.prompts import Prompt, Shortcut, draw_prompt_bar
from game.ui.widgets import Button, Row
from maps.course import Course
from physics.controls import Controls
from race.broadcast.next_race import next_setup
from race.broadcast.playhead import next_speed
from race.race import Race
from race.setup import Setup
from rules.events import Event
from sprites.broadcast.coverage import Broadcast

SPEEDS = (1, 2, 4, 8)
RESULTS_SHOWN_S = 15.0
BAR_HEIGHT = 44
DRIVE = Shortcut(pygame.KSCAN_T, Pad.X)


class Watching(Showing):
    occasion = "Watched race"

    def __init__(
        self,
        shell: Shell,
        course: Course,
        setup: Setup,
        outputs: OutputFiles = NO_OUTPUTS,
        *,
        start: Race | Showing | None = None,
    ) -> None:
        super().__init__(shell, course, setup, outputs, start=start)
        self.tours = True
        """The next race is on another map."""
        self.speed: float = 1
        self.frozen = False
        self._next_in_s = math.inf
        self._fresh: Sequence[Event] = ()
        self._cover()

    def drive(self) -> Mapping[int, Controls]:
        return {}

    def take_wheel(self, car: int) -> None:
        if self.live.frame.finished[car]:
            self.shell.messages.add(f"{self.setup.entrants[car].driver}'s race is over.")
            return
        guest = Guest(self, car, partial(_watch_on, tours=self.tours))
        self.shell.close(self)
        self.shell.open(guest)

    def offers(self) -> list[Row]:
        hint = f"Drive {self.setup.entrants[self.followed].driver}'s car, for no record."
        take = Button("Take the wheel", partial(self.take_wheel, self.followed), hint)
        return [*super().offers(), take]

    def handle(self, event: pygame.Event) -> None:
        self.spectator.handle(event)

    def capture(self, control: Control) -> bool:
        return self.spectator.capture(control)

    def press(self, press: Press) -> None:
        if not self.spectator.press(press):
            super().press(press)

    def take_in(self, events: Sequence[Event]) -> None:
        self._fresh = events
        if self.by_orders:
            super().take_in(events)

    def update(self, dt_s: float) -> None:
        self.spectator.update(dt_s)
        self.broadcast.rig.rate, self._fresh = self.speed, ()
        if self.frozen:
            self._watch_map(dt_s)
        elif self.broadcast.replaying:
            self._replay_on(dt_s)
        else:
            super().update(dt_s * self.speed)
        if self.broadcast.view is not self.view:
            self._cover()
        elif not (self.frozen or self.broadcast.replaying):
            self.broadcast.take_in(self.live.frame, self._fresh, dt_s)
        self.followed = self.broadcast.subject.car
        self.broadcast.aim()

    def update_covered(self, dt_s: float) -> None:
        super().update_covered(dt_s)
        self.spectator.let_go()
        if self.broadcast.view is not self.view:
            self._cover()
        self._count_down(dt_s)

    def restart(self) -> None:
        self._stop_counting()
        self.frozen = False
        self.broadcast.end_replay()
        super().restart()

    def show_results(self) -> None:
        super().show_results()
        self._next_in_s = RESULTS_SHOWN_S

    def again(self) -> None:
        """The next race."""
        course = self._next_course()
        setup = next_setup(self.setup, self.course, course, fresh_seed())
        self.shell.close(self)
        self.shell.free_textures()
        following = Watching(self.shell, course, setup)
        following.tours, following.speed = self.tours, self.speed
        self.shell.open(following)

    def draw_world(self) -> None:
        self.broadcast.draw_world()

    def draw(self, page: Page) -> None:
        super().draw(page)
        shown = self.spectator.active or self.frozen
        self.broadcast.graphics.caption_raised = BAR_HEIGHT + 4 if shown else 20
        self.spectator.draw(page)
        if shown:
            draw_prompt_bar(page, self._tools(), WIDTH / 2, page.window.bottom - 32)

    def _cover(self) -> None:
        frame = self.live.frame
        self.broadcast = Broadcast(self.shell.canvas, self.course, self.setup, self.view, frame)
        self.spectator = SpectatorControls(self.shell, self.broadcast, self._tools)
        self.camera = self.broadcast.rig

    def _replay_on(self, dt_s: float) -> None:
        """The race waits, so nothing is missed."""
        broadcast, events = self.broadcast, self.broadcast.replay_on(dt_s)
        right = broadcast.rig.lens(self.shell.canvas.size).right
        self.shell.sound.race(broadcast.frame, events, self.setup, self.followed, dt_s, right)

    def _tools(self) -> list[Prompt]:
        label, act = "Play" if self.frozen else "Pause", self._toggle_frozen
        if self.broadcast.replaying and not self.frozen:
            label, act = "Skip", self.broadcast.end_replay
        elif self.can_hurry() and not self.frozen:
            label, act = "Results", self.hurry
        return [
            Prompt(label, (Action.CONFIRM,), act, widest="Results"),
            Prompt(f"Speed {self.speed:g}\N{MULTIPLICATION SIGN}", SPEED_KEYS, step=self._shift),
            *self.spectator.camera_tools(),
            Prompt("Drive", (DRIVE,), lambda: self.take_wheel(self.followed)),
            Prompt("Why?", (WHY,), self.explain),
            Prompt("Menu", (Action.PAUSE,), self.pause),
            Prompt("", (Action.LEFT, Action.RIGHT), step=self.spectator.follow_next),
        ]

    def _toggle_frozen(self) -> None:
        self.frozen = not self.frozen
        self.shell.sound.hush()

    def _shift(self, step: int) -> None:
        self.speed = next_speed(self.speed, step, SPEEDS)
        self.broadcast.end_replay()

    def _count_down(self, dt_s: float) -> None:
        """Until somebody touches the results."""
        top = self.shell.stack[-1]
        if not isinstance(top, ResultsScreen) or top.touched:
            self._stop_counting()
        elif self._next_in_s < math.inf:
            self._next_in_s -= dt_s
            self.shell.messages.standing = f"The next race starts in {math.ceil(self._next_in_s)}"
            if self._next_in_s <= 0:
                self.again()

    def _stop_counting(self) -> None:
        if self._next_in_s < math.inf:
            self._next_in_s, self.shell.messages.standing = math.inf, ""

    def _next_course(self) -> Course:
        """The next map on the list that suits these cars, if there is one."""
        tracks = self.shell.tracks
        names, here = tracks.names if self.tours else [], tracks.name_of(self.course.path)
        after = names.index(here) + 1 if here in names else 0
        for name in (each for each in names[after:] + names[:after] if each != here):
            course = tracks.load(name)
            if isinstance(course, Course) and self._suits(course):
                return course
        return self.course

    def _suits(self, course: Course) -> bool:
        room = len(course.grid.points)
        return course.kind == self.course.kind and room >= len(self.setup.entrants)


def _watch_on(guest: Showing, *, tours: bool) -> None:
    watching = Watching(guest.shell, guest.course, guest.setup, start=guest)
    watching.tours = tours
    watching.broadcast.follow(guest.followed)
    guest.shell.close(guest)
    guest.shell.open(watching)
