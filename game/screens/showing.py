"""What driving and watching share: a live race in the window, with pause, restart and results."""

import cmath
from abc import abstractmethod
from collections.abc import Mapping, Sequence

import numpy as np

from game.commands.output import complain
from game.input.actions import Action, Press
from game.input.names import name_of
from game.lapkeeper import LapKeeper
from game.live import LiveRace
from game.mapwatch import MapWatch
from game.recording import NO_OUTPUTS, Outputs, Recording
from game.saving import save
from game.screens.cards import fault_text
from game.screens.countdown import Countdown
from game.screens.kit.page import Page
from game.screens.kit.widgets import Button, Row
from game.screens.orders.ordering import Ordering
from game.screens.pause import Pause
from game.screens.results import Results
from game.screens.screen import Scene
from game.screens.why import Why
from game.shell import Shell
from maps.course import Course
from physics.controls import Controls
from race.race import Race
from race.setup import Setup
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
GET_READY_S = 2.4
RUNNING_AGAIN_S = 0.9
RELOADED = "The map was reloaded."


class Showing(Scene):
    occasion = "Race"
    """What its saves are called."""
    recorded = True
    can_save = True
    by_orders = False
    """The race is played in turns, on a screen over this one."""

    def __init__(
        self,
        shell: Shell,
        course: Course,
        setup: Setup,
        outputs: Outputs = NO_OUTPUTS,
        *,
        start: "Race | Showing | None" = None,
    ) -> None:
        """`start` is a saved race, or a screen whose race this one takes over as it runs."""
        super().__init__(shell)
        self.setup = setup
        self.followed: int = (setup.seats or [0])[0]
        self.camera = Camera()
        if isinstance(start, Showing):
            self._take_over(start)
            return
        self._show(course)
        self._watch: MapWatch = MapWatch(course)
        self._outputs: Outputs = outputs
        self._begin(start or self.new_race())
        if self.live.race.time_s > 0:
            self._void_laps()
            self.get_ready("Get ready")

    @property
    def own_cars(self) -> list[int]:
        """People's cars, even while the AI drives them."""
        return self.setup.seats or self.live.race.seats

    def new_race(self) -> Race:
        return Race(self.course, self.setup)

    def get_ready(self, caption: str, seconds: float = GET_READY_S) -> None:
        self.shell.sound.hush()
        self.view.update(self.live.frame, [])
        self.hud.update(self.live.frame, [])
        self.countdown = Countdown(caption, seconds)

    def save(self) -> None:
        if not self.can_save or self.live.race.over:
            self.shell.messages.add("This race cannot be saved.")
            return
        try:
            path = save(self.live.race, self.followed, self.occasion)
        except FileError as error:
            self.shell.tell(f"The race is not saved: {error.cause}.")
        else:
            self.shell.messages.add(f"Saved as “{path.stem}”.")

    def offers(self) -> list[Row]:
        """The pause menu's rows that depend on the race."""
        hint = f"Continue it from the title screen. {self.control_for(Action.SAVE)} saves too."
        rows: list[Row] = [Button("Save race", self.save, hint)] if self.can_save else []
        if self.can_order() and not self.by_orders:
            hint = f"Race in turns of one second. {self.control_for(Action.ORDERS)} does it too."
            rows.append(Button("Give orders", self.give_orders, hint))
        return rows

    def can_order(self) -> bool:
        return not (self.live.race.over or (self.own_cars and self.can_hurry()))

    def give_orders(self) -> None:
        if self.can_order():
            self.shell.uncover(self)
            self.by_orders, self.countdown = True, Countdown()
            self.shell.open(Ordering(self))

    def leave_orders(self) -> None:
        self.by_orders = False
        if self.own_cars and self.live.race.time_s > 0:
            self._void_laps()
            self.get_ready("Real time", RUNNING_AGAIN_S)

    def control_for(self, action: Action) -> str:
        shell = self.shell
        return name_of(shell.settings.bindings.controls(action, shell.presses.device)[0])

    @abstractmethod
    def drive(self) -> Mapping[int, Controls]:
        """The seats' controls for the next tick."""

    def restart(self) -> None:
        self.shell.uncover(self)
        self._stop()
        self._begin(self.new_race())

    def again(self) -> None:
        """What the results offer first."""
        self.restart()

    def pause(self, reason: str = "") -> None:
        self.shell.sound.hush()
        self.shell.open(
            Pause(self, self.restart, reason, self.offers(), driving=bool(self.own_cars))
        )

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
        elif Action.ORDERS in press:
            self.give_orders()
        elif Action.SAVE in press:
            self.save()
        elif Action.CONFIRM in press and self.can_hurry():
            self.hurry()
        elif Action.PAUSE in press:
            self.shell.sound.menu("confirm")
            self.pause()

    def can_hurry(self) -> bool:
        """Once every person's race is over or, with none in the race, the winner's is."""
        frame, seats = self.live.frame, self.own_cars
        return bool(frame.finished[seats].all() if seats else frame.finished[frame.place.argmin()])

    def hurry(self) -> None:
        self._hurrying = True

    def update(self, dt_s: float) -> None:
        self._watch_map(dt_s)
        race = self.live.race
        if (self.by_orders or race.state.orders.on) and self.can_order():
            self.give_orders()
        elif self._hurrying:
            self.live.hurry(HURRIED_TICKS)
        elif self.countdown.running:
            self.countdown.update(dt_s)
        else:
            self.pass_time(dt_s * self.shell.settings.game_speed, dt_s)
        if self.live.recording:
            self.live.recording.report()
        self._over_s += dt_s * (race.over and not self.lingers())
        if race.over and (self._hurrying or self._over_s > COOL_DOWN_S):
            self._stop()
            self.show_results()

    def lingers(self) -> bool:
        """Whether the results wait to be asked for."""
        return False

    def show_results(self) -> None:
        race, replay = self.live.race, self.live.replay_path
        self.shell.open(Results(self, race, self.keepers, self.again, self.explain, replay))

    def take_in(self, events: Sequence[Event]) -> None:
        """One frame's events."""
        self.hud.update(self.live.frame, events)

    def draw_world(self) -> None:
        self.view.draw(self.live.frame, self.camera)

    def draw(self, page: Page) -> None:
        """Call it before drawing anything else over the world."""
        lens = self.camera.lens(page.canvas.size)
        car_px = lens.to_screen(complex(self.live.frame.position[self.followed]))
        if self.live.recording:
            self.live.recording.photograph(page.canvas, car_px)
        self.countdown.draw(page, page.window.top + car_px.imag / page.scale)

    def update_covered(self, dt_s: float) -> None:
        self._watch_map(dt_s)
        self._aim()

    def leave(self) -> None:
        self.shell.messages.standing = ""
        self._stop()

    def _stop(self) -> None:
        self.shell.sound.hush()
        if self.live.recording:
            self.live.recording.close()

    def _show(self, course: Course) -> None:
        self.course: Course = course
        self.view: RaceView = RaceView(self.shell.canvas, course, self.setup)
        self.hud: Hud = Hud(self.shell.canvas, course, self.setup)

    def _take_over(self, other: "Showing") -> None:
        """The other is left with no recording to close."""
        self.course, self.view, self.hud = other.course, other.view, other.hud
        self._watch, self._outputs, self.followed = other._watch, other._outputs, other.followed
        live, other.live = other.live, LiveRace(other.live.race)
        self._run(live)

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
        self._begin(transfer(old, course) if under_way else self.new_race())
        if under_way:
            self._void_laps()
        self.shell.messages.standing = ""
        self.shell.messages.add(RELOADED)
        if isinstance(pause := self.shell.stack[-1], Pause):
            pause.until_focused = True

    def _void_laps(self) -> None:
        for keeper in self.keepers:
            keeper.void_lap()

    def _begin(self, race: Race) -> None:
        live = LiveRace(race)
        if self.recorded:
            live.recording = Recording(race, self._outputs, self.shell.tell)
        self._run(live)

    def _run(self, live: LiveRace) -> None:
        self.live: LiveRace = live
        live.drive, self.countdown = self.drive, Countdown()
        shell, seats = self.shell, self.own_cars
        self.keepers = [LapKeeper(shell.records, live.race, car, shell.tell) for car in seats]
        self._run_on()

    def _run_on(self) -> None:
        self._hurrying, self._over_s = False, 0.0
        self.followed = (self.own_cars or [self.followed])[0]
        self._aim()

    def pass_time(self, race_s: float, dt_s: float) -> list[Event]:
        """`dt_s` is what the player's own clock has moved on by."""
        events = self.live.advance(race_s)
        self._aim()
        self.view.update(self.live.frame, events, busy=self.live.decided)
        self.take_in(events)
        right = cmath.rect(1, -self.camera.lens(self.shell.canvas.size).angle)
        self.shell.sound.race(self.live.frame, events, self.setup, self.followed, dt_s, right)
        return events

    def _aim(self) -> None:
        self.view.shakes = self.shell.settings.shake
        self.camera.car_up = self.shell.settings.car_up
        self.camera.follow(self.live.frame, self.followed)
