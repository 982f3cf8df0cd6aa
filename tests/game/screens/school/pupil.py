"""The modelled beginner at school, who works the real game by keyboard or by pad."""

import pygame

from game.input.actions import Action
from game.input.signals import Device, Pad
from game.screens.race.screen import RaceScreen
from race.frames.frame import PitPhase
from tests.game.events import axis, button, key
from tests.race import players

READS_WORDS_PER_S = 4
BENDING = 1 / 130
"""A curvature that is plainly the bend."""
MEANINGS = {
    players.LEFT: Action.STEER_LEFT,
    players.RIGHT: Action.STEER_RIGHT,
    players.UP: Action.THROTTLE,
    players.DOWN: Action.BRAKE,
    players.R: Action.RECOVER,
}
AXES = {
    Pad.RIGHT_TRIGGER: (pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1),
    Pad.LEFT_TRIGGER: (pygame.CONTROLLER_AXIS_TRIGGERLEFT, 1),
    Pad.RIGHT_STICK_DOWN: (pygame.CONTROLLER_AXIS_RIGHTY, 1),
}
BUTTONS = {
    Pad.A: pygame.CONTROLLER_BUTTON_A,
    Pad.LEFT_CLICK: pygame.CONTROLLER_BUTTON_LEFTSTICK,
    Pad.B: pygame.CONTROLLER_BUTTON_B,
    Pad.RIGHT_SHOULDER: pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
}


class Pupil:
    """Reads each instruction, and does what it says."""

    def __init__(self, player, device, forgets=()):
        self.player, self.device, self.forgets = player, device, set(forgets)
        self.held, self.seconds, self.attempts = set(), 0.0, []

    def attend(self, look=lambda: None):
        while isinstance(self.player.screen, RaceScreen):
            assert len(self.attempts) < 12, self.attempts
            self.attempt(look)

    def attempt(self, look=lambda: None):
        room, lesson = self.player.screen, self.player.screen.host.lesson
        self.hold(set())
        again = self.attempts and self.attempts[-1][0] == lesson.title
        words = len(f"{lesson.instruction} {lesson.why}".split())
        self.wait(1.0 if again else words / READS_WORDS_PER_S)
        look()
        driver, verdict = players.Beginner(room.match.race, room.race.followed), None
        driver.station = room.race.frame.distance_m[[room.race.followed]]
        self.hold({Action.THROTTLE})
        while self.player.screen is room and not room.host.waiting:
            verdict = room.host.verdict
            self.hold(self.wishes(room, driver), driver.wheel[-1])
            self.wait(0.1)
            look()
        self.attempts.append((lesson.title, verdict.passed))

    def wishes(self, room, driver):
        race, car, frame = room.match.race, room.race.followed, room.race.frame
        driver.seen.append((frame, race.guidance(car)))
        if room.host.lesson.title in ("Guns", "Dodging"):
            driver.aside = self.line_to_take(room, driver, driver.seen[0][0])
        driver.press(driver.decide(*driver.seen[0]))
        driver.wheel.extend(driver.keyboard.controls(1 / 60).steer for _ in range(6))
        wishes, (asked, *_) = {MEANINGS[held] for held in driver.held}, room.host.lesson.controls
        bend = driver.route.curvature[driver.route.index(driver.station)[0]]
        if asked == "push" and bend > BENDING and not room.host._examiner.remark:
            wishes.add(Action.PUSH)
        if asked == "fire":
            wishes.add(Action.FIRE)
        if asked == "use" and frame.time_s > 5 and frame.time_s % 1 < 0.15:
            wishes.add(Action.USE)
        if asked == "pit" and frame.pit[car] == PitPhase.NONE and 3 < frame.time_s < 3.2:
            wishes.add(Action.PIT)
        return wishes - self.forgets

    def line_to_take(self, room, driver, frame):
        """That of the car ahead or, as the chaser takes aim, one well to the side for a moment."""
        route, car = driver.route, room.race.followed
        if not room.host.lesson.under_fire:
            gap_m = frame.distance_m[0] - frame.distance_m[car]
            return route.locate(frame.position[:1], driver.station + gap_m)[1][0]
        if frame.aiming_at[0] != car or frame.time_s - frame.aiming_from_s[0] > 0.25:
            return 0.0
        here = route.index(driver.station)[0]
        return driver.aside or (9.0 if route.right_m[here] > route.left_m[here] else -9.0)

    def hold(self, actions, stick=0.0):
        """On a pad, the thumb goes where the keys would have taken the wheel."""
        if self.device is Device.PAD:
            actions = actions - {Action.STEER_LEFT, Action.STEER_RIGHT}
            self.player.send(axis(pygame.CONTROLLER_AXIS_LEFTX, stick))
        for action in [*sorted(self.held - actions), *sorted(actions - self.held)]:
            control = self.player.shell.settings.bindings.controls(action, self.device)[0]
            self.player.send(self.event(control, action in actions))
        self.held = actions

    def event(self, control, down):
        if self.device is not Device.PAD:
            return key(control, down)
        if control in AXES:
            return axis(AXES[control][0], AXES[control][1] * down)
        return button(BUTTONS[control], down)

    def wait(self, seconds):
        self.player.wait(seconds)
        self.seconds += seconds
