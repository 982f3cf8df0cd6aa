"""Keeps a live race going in the window: its start, picture, sound, recording and map."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from game.live_race import LiveRace
from game.profile.lap_recorder import BestLapRecorder
from game.profile.recordings import NO_OUTPUTS, OutputFiles, RaceRecording
from game.screens.race.countdown import Countdown
from game.screens.race.pause import PauseScreen
from game.screens.screen import Screen
from game.shell import Shell
from game.tracks.map_reloader import MapReloader
from game.ui.page import Page
from maps.course import Course
from physics.controls import Controls
from race.map_change import transfer
from race.race import Race
from race.setup import Setup
from rules.events import Event
from sprites.camera import Camera
from sprites.hud.display import Hud
from sprites.view import RaceView

GET_READY_S = 2.4


class Staging(Screen):
    has_world = True
    recorded = True
    follows_map = True
    """Saving the map's file moves the race onto it. A race that counts keeps the map it has."""

    def __init__(
        self,
        shell: Shell,
        course: Course,
        setup: Setup,
        outputs: OutputFiles = NO_OUTPUTS,
        *,
        start: "Race | Staging | None" = None,
    ) -> None:
        """`start` is a saved race, or a screen whose race this one takes over as it runs."""
        super().__init__(shell)
        self.setup = setup
        self.followed: int = (setup.seats or [0])[0]
        self.camera = Camera()
        if isinstance(start, Staging):
            self._take_over(start)
            return
        self._show(course)
        self._reloader: MapReloader = MapReloader(course, len(setup.entrants), shell.messages)
        self.outputs: OutputFiles = outputs
        self._begin(start or self.new_race())
        if self.live.race.time_s > 0:
            self._void_laps()
            self.get_ready("Get ready")

    @property
    def own_cars(self) -> list[int]:
        """People's cars, even while the AI drives them."""
        return self.setup.seats or self.live.race.seats

    def new_race(self) -> Race:
        return Race(self.course, self.setup, roster=self.shell.roster)

    @abstractmethod
    def drive(self) -> Mapping[int, Controls]:
        """The seats' controls for the next tick."""

    def get_ready(self, caption: str, seconds: float = GET_READY_S) -> None:
        self.shell.sound.hush()
        self.view.update(self.live.frame, [])
        self.hud.update(self.live.frame, [])
        self.countdown = Countdown(caption, seconds)

    def restart(self) -> None:
        self.shell.uncover(self)
        self._stop(again=True)
        self._begin(self.new_race())

    def pass_time(self, race_s: float, dt_s: float) -> list[Event]:
        """`dt_s` is what the player's own clock has moved on by."""
        events = self.live.advance(race_s)
        self._aim()
        self.view.update(self.live.frame, events, busy=self.live.decided)
        self.take_in(events)
        self._sound(events, dt_s)
        return events

    def take_in(self, events: Sequence[Event]) -> None:
        """One frame's events."""
        self.hud.update(self.live.frame, events)

    def draw_world(self) -> None:
        self.view.draw(self.live.frame, self.camera)

    def draw(self, page: Page) -> None:
        """Call it before drawing anything else over the world."""
        car_px = self._car_px()
        if self.live.recording:
            self.live.recording.photograph(page.canvas, car_px)
        self.countdown.draw(page, page.window.top + car_px.imag / page.scale)

    def update_covered(self, dt_s: float) -> None:
        self._watch_map(dt_s)
        self._aim()

    def leave(self) -> None:
        self.shell.messages.standing = ""
        self._stop()

    def _stop(self, *, again: bool = False) -> None:
        self.shell.sound.hush()
        if self.live.recording:
            self.live.recording.close(again=again)

    def _show(self, course: Course) -> None:
        self.course: Course = course
        self.view: RaceView = RaceView(self.shell.canvas, course, self.setup)
        self.hud: Hud = Hud(self.shell.canvas, course, self.setup)

    def _take_over(self, other: "Staging") -> None:
        """The other is left with no recording to close."""
        self.course, self.view, self.hud = other.course, other.view, other.hud
        self._reloader, self.outputs = other._reloader, other.outputs
        self.followed = other.followed
        live, other.live = other.live, LiveRace(other.live.race)
        self._run(live)

    def _watch_map(self, dt_s: float) -> None:
        """A race that is over keeps its map until it is run again."""
        follows = self.follows_map and not (self.setup.grand_prix or self.live.race.over)
        if follows and (course := self._reloader.look(dt_s)):
            self._move_to(course)

    def _move_to(self, course: Course) -> None:
        """Before the start or after the flag, the race begins again."""
        old = self.live.race
        under_way = old.time_s > 0 and not old.state.timing.flag_out
        self._stop(again=True)
        self._show(course)
        self._begin(transfer(old, course) if under_way else self.new_race())
        if under_way:
            self._void_laps()
        if isinstance(pause := self.shell.stack[-1], PauseScreen):
            pause.until_focused = True

    def _void_laps(self) -> None:
        for keeper in self.keepers:
            keeper.void_lap()

    def _begin(self, race: Race) -> None:
        for bot in race.bots.absent:
            self.shell.tell(f"The bot {bot} is not running: the game's AI has its car.")
        live = LiveRace(race)
        if self.recorded:
            live.recording = RaceRecording(race, self.outputs, self.shell.recordings)
        self._run(live)

    def _run(self, live: LiveRace) -> None:
        self.live: LiveRace = live
        live.drive, self.countdown = self.drive, Countdown()
        shell, seats = self.shell, self.own_cars
        self.keepers = [BestLapRecorder(shell.records, live.race, car, shell.tell) for car in seats]
        self._run_on()

    def _run_on(self) -> None:
        self.followed = (self.own_cars or [self.followed])[0]
        self._aim()

    def _aim(self) -> None:
        settings = self.shell.settings
        self.camera.distance, self.camera.car_up = settings.camera, settings.car_up
        self.camera.follow(self.live.frame, self.followed)

    def _car_px(self) -> complex:
        """Where the followed car is in the window."""
        lens = self.camera.lens(self.shell.canvas.size)
        return lens.to_screen(complex(self.live.frame.position[self.followed]))

    def _sound(self, events: Sequence[Event], dt_s: float) -> None:
        right = self.camera.lens(self.shell.canvas.size).right
        self.shell.sound.race(self.live.frame, events, self.setup, self.followed, dt_s, right)
