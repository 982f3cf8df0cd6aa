"""One person's seat in a race: their controls, camera, aids, HUD and rumble."""

from collections.abc import Sequence

from msgspec.structs import replace

from ai.aid_cues import Guidance
from game.input.actions import DIRECTIONS, Action, Press
from game.input.driving import DrivingInput
from game.input.rumble import Rumble
from game.input.signals import Device
from game.screens.race.pit_panel import PitPanel
from game.screens.race.running_match import RunningMatch
from game.ui.page import Page
from physics.controls import TICK_S
from race.broadcast.director import next_in_order
from race.match import commands
from race.seats import Controller
from rules.events import Event, Finish, Light
from sprites.camera import Camera
from sprites.hud.display import Hud

STUNNED_S = 1.5
"""After a wreck, steering and firing mean nothing for this long, so that they choose nothing."""


class Cockpit:
    def __init__(
        self, race: RunningMatch, seat: int, controls: DrivingInput, hud: Hud, number: int = 0
    ) -> None:
        """`number` counts the window's views from 0."""
        self.race, self.shell, self.match = race, race.shell, race.match
        self.seat, self.controls, self.hud, self.number = seat, controls, hud, number
        self.camera, self.pit_panel = Camera(), PitPanel(race, seat)
        self.knows_controls = self.shell.settings.knows_controls
        self.watched, self.done_s = seat, 0.0
        """The car that the camera follows, and how long ago this person's race ended."""
        self._best_laps, self._camera_steps = race.best_laps(seat), 0
        gear = self.match.setup.entrants[seat].car.running_gear
        self._rumble = Rumble(self.match.course, seat, gear)
        self._guidance: Guidance | None = None
        hud.update(race.frame, [])
        self.aim()

    @property
    def driving(self) -> bool:
        """The person has the wheel, and their race is not over."""
        at_wheel = self.match.controller(self.seat) is Controller.PERSON
        return at_wheel and not self.race.frame.finished[self.seat]

    def drive(self) -> None:
        """The automatic throttle cannot lift, so it waits for the lights."""
        asked, slowed = self.controls.controls(TICK_S), self.shell.settings.game_speed < 1
        if self.controls.auto_throttle and not asked.brake:
            asked = replace(asked, throttle=float(self.match.time_s >= 0))
        self.match.send(self.seat, commands.Drive(asked, self.race.braking_help, slowed))

    def press(self, press: Press) -> bool:
        """In split screen, a change of camera is for this view and this race alone."""
        if self.driving and self.pit_panel.press(press):
            return True
        if Action.CAMERA not in press or (self.race.frame.out[self.seat] and press & DIRECTIONS):
            return False
        if self.race.party:
            self._camera_steps += 1
        else:
            self.shell.change(camera=self.shell.settings.camera.further())
        return True

    def watch_next(self, step: int) -> None:
        self.watched = next_in_order(self.race.frame, self.watched, step)
        self.shell.sound.menu("move")

    def update(self, dt_s: float) -> None:
        self.done_s = self.done_s + dt_s if self.race.frame.finished[self.seat] else 0.0
        self.aim()

    def aim(self) -> None:
        settings = self.shell.settings
        self.camera.distance = settings.camera.further(self._camera_steps)
        self.camera.car_up = settings.car_up
        self.camera.follow(self.race.frame, self.watched)

    def take_in(self, events: Sequence[Event]) -> None:
        """The flag has a banner of its own, and only a lap that counts is called a best."""
        frame, settings, to_beat_s = self.race.frame, self.shell.settings, self._best_laps.best_s
        self.hud.personal_best_s = to_beat_s if self._best_laps.take_laps() else None
        self.hud.update(frame, [event for event in events if not isinstance(event, Finish)])
        records = self.match.policy.sets_records
        self.hud.personal_best_s = self._best_laps.best_s if records else self.race.time_to_beat_s
        if self.number == 0 and not self.knows_controls and _lights_begin(events):
            self.shell.change(starts=settings.starts + 1)
        in_hand = self.race.party or self.shell.presses.device is Device.PAD
        rumbles = settings.rumble and in_hand and self.controls.pad is not None
        if rumbles and (strength := self._rumble.strength(frame, events)):
            self.shell.pads.rumble(self.controls.pad, strength)

    def draw_world(self) -> None:
        race, settings = self.race, self.shell.settings
        lined = settings.racing_line or race.options.always_line
        done = race.frame.finished[self.seat] or self.match.settled
        aided = (lined or settings.corner_cue) and not done
        self._guidance = self.match.view(self.seat).guidance if aided else None
        race.world.draw(
            race.frame, self.camera, self._guidance if lined else None, seat=self.number
        )

    def draw(self, page: Page) -> None:
        settings = self.shell.settings
        recover, fire, use = (
            page.name_of(page.bindings.controls(action, page.device)[0]) if self.driving else None
            for action in (Action.RECOVER, Action.FIRE, Action.USE)
        )
        cued = settings.corner_cue and not self.race.countdown.running
        self.hud.draw(
            self.race.frame,
            self.camera,
            cue=self._guidance.cue if self._guidance and cued else None,
            metric=settings.metric,
            recover_key=recover,
            fire_key=fire,
            use_key=use,
            pit=self.pit_panel.card(page) if self.driving else None,
        )


def _lights_begin(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Light) and event.lit == 1 for event in events)
