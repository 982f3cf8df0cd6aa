"""Someone at the game, who touches it through events alone."""

import cmath

import numpy as np
import pygame
from msgspec.structs import replace

from game.app import App
from game.navigation import Navigator
from game.profile.recordings import NO_OUTPUTS
from game.screens.race.screen import RaceScreen
from game.screens.title import SubmenuButton, TitleScreen
from game.screens.weekend.open_weekend import OpenWeekend
from game.screens.weekend.paddock import open_paddock
from game.shell import Shell
from physics.controls import TICK_S
from race.match.match import Match
from race.pits.planning import with_openings
from race.weekend.files import SavedWeekend
from race.weekend.weekend import Weekend
from sprites.canvas import Canvas
from tests.game.events import axis, button, key

PAD_BUTTONS = {
    "A": pygame.CONTROLLER_BUTTON_A,
    "B": pygame.CONTROLLER_BUTTON_B,
    "start": pygame.CONTROLLER_BUTTON_START,
    "up": pygame.CONTROLLER_BUTTON_DPAD_UP,
    "down": pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    "left": pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    "right": pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}


def steering(screen, car, pad=0):
    """The stick, aiming at the road ahead."""
    frame, road = screen.race.frame, screen.match.course.road
    aim = road.points[road.index(np.array([frame.distance_m[car] + 25]))][0]
    error = cmath.phase((aim - frame.position[car]) / cmath.rect(1, frame.heading[car]))
    return axis(pygame.CONTROLLER_AXIS_LEFTX, min(max(4 * error, -1), 1), pad)


def name_of(screen):
    """The race screen goes by the name of its view."""
    return type(screen.view if isinstance(screen, RaceScreen) else screen).__name__


class Ear:
    """Stands in for the loudspeaker."""

    def __init__(self):
        self.racing = False
        self.volumes = self.playing = None
        self.stings = []

    def set_volumes(self, *volumes):
        self.volumes = volumes

    def race(self, frame, events, setup, ears, dt_s, stands):
        self.racing, self.ears, self.stands = True, ears, stands

    def music(self, music, dt_s, tell):
        self.playing = music

    def sting(self, sting):
        self.stings.append(sting)

    def hush(self):
        self.racing = False

    def menu(self, cue):
        self.cue = cue

    def effect(self, make):
        self.made = make


class Player:
    def __init__(self, size=(1280, 720)):
        self.canvas = Canvas.hidden(size)
        self.canvas.text_log = []
        self.shell = Shell(self.canvas, Ear(), Navigator)
        self.shell.open(TitleScreen(self.shell))
        self.app = App(self.shell)

    @property
    def screen(self):
        return self.shell.stack[-1]

    def open_race(self, course, setup, outputs=NO_OUTPUTS):
        self.shell.go.race(Match.start(course, setup), outputs)
        return self.screen

    def asked(self, screen=None):
        """The controls that the people's seats would hand in for the next tick."""
        screen = screen or self.screen
        screen.view.drive()
        return {seat: drive.controls for seat, drive in screen.match._asked.items()}

    def open_weekend(self, course, setup, strict=False, **terms):
        weekend = Weekend.new(course, with_openings(course, replace(setup, grand_prix=True)))
        weekend.strict = strict
        return self.resume_weekend(SavedWeekend(course, weekend, None), **terms)

    def resume_weekend(self, saved, **terms):
        return open_paddock(OpenWeekend(self.shell, saved, **terms))

    def send(self, *events):
        self.app.advance(events, 0)

    def wait(self, seconds, frame_s=0.1):
        for _ in range(round(seconds / frame_s)):
            self.app.advance([], frame_s)

    def keys(self, names):
        for name in names.split():
            scancode = getattr(pygame, f"KSCAN_{name}")
            self.send(key(scancode), key(scancode, down=False))

    def buttons(self, names, pad=0):
        for name in names.split():
            self.send(button(PAD_BUTTONS[name], pad=pad), button(PAD_BUTTONS[name], False, pad))

    def pick(self, *ids):
        """Choose rows by id with the keys, each in the menu that is then up."""
        for id in ids:
            self.focus_on(id)
            self.keys("RETURN")

    def focus_on(self, wanted):
        """On the title screen, it looks inside the groups too."""
        self.send()
        if isinstance(self.screen, TitleScreen):
            if self.screen.menu is not self.screen.main_menu:
                self.keys("ESCAPE")
            for group in self.screen.menu.rows:
                rows = group.rows if isinstance(group, SubmenuButton) else ()
                if wanted in [row.id for row in rows]:
                    self.pick(group.id)
        menu = self.screen.menu
        for _ in menu.rows:
            if menu.row.id == wanted:
                return
            self.keys(menu.steps[1].name)
        raise AssertionError(f"no {wanted!r} among {[row.id for row in menu.rows]}")

    def read(self):
        self.app.draw()
        return [drawn.text for drawn in self.canvas.text_log]

    def point_at(self, text, right=0):
        self.read()
        x, y = next(drawn.rect.center for drawn in self.canvas.text_log if drawn.text == text)
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=(x + right, y)))
        return x + right, y

    def click(self, text, right=0):
        at = self.point_at(text, right)
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT) for kind in kinds))

    def refusal_of(self, save):
        """Try to resume a save that must not open, and give what the game says."""
        depth = len(self.shell.stack)
        self.shell.go.saved_game(save)
        assert len(self.shell.stack) == depth
        return " ".join(self.shell.messages.waiting)

    def watch(self, path):
        """Open a replay, and give its playback."""
        self.shell.go.replay(path)
        return self.screen.playback

    def drive_until(self, done, seconds=90):
        """With the pad's stick and trigger, aiming at the road ahead."""
        screen = self.screen
        for _ in range(round(seconds / (6 * TICK_S))):
            frame, car = screen.race.frame, screen.race.followed
            if done(frame, car):
                return
            steer = steering(screen, car)
            self.app.advance([steer, axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1)], 6 * TICK_S)
        raise AssertionError(f"still driving after {seconds} s")

    def drive_to_the_flag(self):
        self.drive_until(lambda frame, car: frame.finished[car])

    def see_results(self):
        self.buttons("A")
        for _ in range(100):
            if type(self.screen).__name__ == "ResultsScreen":
                return
            self.wait(0.1)
        raise AssertionError("the results never came")
