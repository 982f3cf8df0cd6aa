"""One person's seat in a race: their controls, view, aids, HUD and rumble."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from ai.guidance import Guidance
from game.input.actions import DIRECTIONS, Action, Press
from game.input.driving import DrivingInput
from game.input.rumble import Rumble
from game.input.signals import Device
from game.profile.lap_recorder import BestLapRecorder
from game.screens.race.pit_panel import PitPanel
from game.ui.page import Page
from physics.controls import TICK_S, Controls
from rules.events import Event, Finish, Light
from sprites.camera import Camera
from sprites.hud.display import Hud

if TYPE_CHECKING:
    from game.screens.race.racing import Racing


class Overlay(Protocol):
    """Something over one seat's view, worked by that seat's controls while the race runs."""

    def press(self, press: Press) -> bool:
        """True if it took the press."""

    def draw(self, page: Page) -> None:
        """`page.window` is the seat's view, and the page's prompts are the seat's own."""


class Cockpit:
    def __init__(
        self,
        racing: "Racing",
        keeper: BestLapRecorder,
        seat: DrivingInput,
        camera: Camera,
        hud: Hud,
        number: int = 0,
    ) -> None:
        """`number` counts the window's views from 0."""
        self.racing, self.shell = racing, racing.shell
        self.keeper, self.seat, self.camera, self.hud = keeper, seat, camera, hud
        self.car, self.number = keeper.car, number
        self.pit_panel = PitPanel(self.shell, racing.live, self.car)
        self.overlays: list[Overlay] = []
        self.knows_controls = self.shell.settings.knows_controls
        self._feel: Rumble | None = None
        self._guidance: Guidance | None = None

    @property
    def driving(self) -> bool:
        """The person has the wheel, and their race is not over."""
        live = self.racing.live
        return self.car in live.race.seats and not live.frame.finished[self.car]

    @property
    def holds_pad(self) -> bool:
        return self.seat.pad is not None and self.shell.presses.device is Device.PAD

    def controls(self) -> Controls:
        """For the next tick. The automatic throttle waits for the lights."""
        race, asked = self.racing.live.race, self.seat.controls(TICK_S)
        if self.seat.auto_throttle and race.time_s >= 0 and not asked.brake:
            asked = replace(asked, throttle=1.0)
        return race.braking_help(self.car, asked) if self.racing.helped else asked

    def press(self, press: Press) -> bool:
        if self.driving and self.pit_panel.press(press):
            return True
        if Action.CAMERA in press and not (
            self.racing.live.frame.out[self.car] and press & DIRECTIONS
        ):
            self.next_camera()
            return True
        return any(overlay.press(press) for overlay in self.overlays)

    def next_camera(self) -> None:
        self.shell.change(camera=self.shell.settings.camera.further())

    def take_in(self, events: Sequence[Event]) -> None:
        """The flag has a banner of its own, and only a lap that counts is called a best."""
        frame, settings, to_beat_s = self.racing.live.frame, self.shell.settings, self.keeper.best_s
        counted = self.racing.keeps_laps and self.keeper.note(
            events, slowed=settings.game_speed < 1
        )
        self.hud.personal_best_s = to_beat_s if counted else None
        self.hud.update(frame, [event for event in events if not isinstance(event, Finish)])
        self.hud.personal_best_s = self.keeper.best_s if self.racing.keeps_laps else None
        if self.number == 0 and not self.knows_controls and _lights_begin(events):
            self.shell.change(starts=settings.starts + 1)
        if settings.rumble and self.holds_pad:
            gear = self.racing.live.race.setup.entrants[self.car].car.running_gear
            self._feel = self._feel or Rumble(self.racing.course, self.car, gear)
            if strength := self._feel.strength(frame, events):
                self.shell.pads.rumble(self.seat.pad, strength)

    def draw_world(self) -> None:
        live, settings = self.racing.live, self.shell.settings
        aided = (settings.racing_line or settings.corner_cue) and not live.frame.finished[self.car]
        self._guidance = live.race.guidance(self.car) if aided else None
        line = self._guidance if settings.racing_line else None
        self.racing.view.draw(live.frame, self.camera, line, seat=self.number)

    def draw(self, page: Page) -> None:
        settings = self.shell.settings
        recover, fire = (
            page.name_of(page.bindings.controls(action, page.device)[0]) if self.driving else None
            for action in (Action.RECOVER, Action.FIRE)
        )
        cued = settings.corner_cue and not self.racing.countdown.running
        self.hud.draw(
            self.racing.live.frame,
            self.camera,
            cue=self._guidance.cue if self._guidance and cued else None,
            metric=settings.metric,
            recover_key=recover,
            fire_key=fire,
            pit=self.pit_panel.card(page) if self.driving else None,
        )
        for overlay in self.overlays:
            overlay.draw(page)


def _lights_begin(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Light) and event.lit == 1 for event in events)
