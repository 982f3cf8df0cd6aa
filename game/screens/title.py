"""The title screen, over a race that the AI runs in silence."""

import secrets
from functools import cached_property, partial

from pygame import FRect

from ai.levels import Level
from game.live import LiveRace
from game.screens.choosing import SEEDS, Choosing
from game.screens.cups.entering import Entering
from game.screens.garage.forecourt import Forecourt
from game.screens.kit.art import drawing
from game.screens.kit.menu import Menu
from game.screens.kit.page import MARGIN, Page
from game.screens.kit.prompts import draw_prompts
from game.screens.kit.widgets import Button
from game.screens.replays.library import LibraryScreen
from game.screens.saves.shelf import SaveShelf
from game.screens.screen import MenuScreen, Scene
from game.screens.settings import SettingsScreen
from game.screens.trial_choosing import TrialChoosing
from game.screens.turns.shelf import GameShelf
from game.shell import Shell
from maps.catalogue import FIRST_MAP
from maps.course import Course
from race.field import default_cars
from race.race import Race
from race.setup import line_up
from sprites.camera import Camera
from sprites.canvas import Canvas
from sprites.palette import MUTED
from sprites.view import RaceView

LOGO = FRect(MARGIN - 12, 52, 520, 160)
FIRST_ROW = FRect(MARGIN, 224, 380, 50)
ROWS_HEIGHT = 404
ROW_GAP = 5
BACKDROP_LAPS = 3
BACKDROP_CAR = 5
"""In mid-field, where there is most to see."""
BACKDROP_SHIFT = 0.3
"""The view is widened by this share to the right, which moves the cars clear of the menu."""


class Backdrop:
    def __init__(self, canvas: Canvas, course: Course) -> None:
        self._canvas, self._course = canvas, course
        cars, seed = default_cars(course), secrets.randbelow(SEEDS)
        self._setup = line_up(course, cars, [Level.PRO, Level.ACE], seed=seed, laps=BACKDROP_LAPS)
        self._view, self._camera = RaceView(canvas, course, self._setup), Camera()
        self._start()

    def update(self, dt_s: float) -> None:
        if self.live.race.over:
            self._start()
        events = self.live.advance(dt_s)
        self._view.update(self.live.frame, events)

    def draw(self) -> None:
        width, height = self._canvas.size
        self._camera.follow(self.live.frame, BACKDROP_CAR)
        with self._canvas.viewport((0, 0, round(width * (1 + BACKDROP_SHIFT)), height)):
            self._view.draw(self.live.frame, self._camera, marker=False)

    def _start(self) -> None:
        """At lights out: nobody wants to wait on the grid here."""
        self.live = LiveRace(Race(self._course, self._setup))
        self.live.advance(-self.live.frame.time_s)


class Title(MenuScreen, Scene):
    """It is under every other screen, and loads nothing until it is seen."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        rows = [
            Button("Race", partial(self._choose, driving=True), "Take the wheel against the AI."),
            Button("Cup", lambda: shell.open(Entering(shell)), "Three or four races, for points."),
            Button("Watch", partial(self._choose, driving=False), "Let the AI race itself."),
            Button("Time trial", lambda: shell.open(TrialChoosing(shell)), "You and your ghost."),
            Button("Continue", lambda: shell.open(SaveShelf(shell)), "Your saved races and games."),
            Button("Replays", lambda: shell.open(LibraryScreen(shell)), "Every race, again."),
            Button("Tabletop", lambda: shell.open(GameShelf(shell)), "Games played turn by turn."),
            Button("Garage", lambda: shell.open(Forecourt(shell)), "Build a car of your own."),
            Button(
                "Settings",
                lambda: shell.open(SettingsScreen(shell)),
                "Controls, driving aids, camera and sound.",
            ),
            Button("Quit", shell.quit, "Back to the desktop."),
        ]
        self.menu = Menu(rows, shell.sound.menu)

    @cached_property
    def backdrop(self) -> Backdrop:
        return Backdrop(self.shell.canvas, self.shell.tracks.shipped(FIRST_MAP))

    def offer_map(self, name: str) -> None:
        self._choose(driving=True)

    def back(self) -> None:
        """Points at Quit, so that one press too many does not end the game."""
        self.menu.focus = len(self.menu.rows) - 1

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self.backdrop.update(dt_s)

    def update_covered(self, dt_s: float) -> None:
        self.backdrop.update(dt_s)

    def draw_world(self) -> None:
        self.backdrop.draw()

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right - 120, 560, 0.92)
        page.picture("logo", partial(drawing, "logo"), LOGO)
        pitch = ROWS_HEIGHT / len(self.menu.rows)
        self.menu.draw(page, FIRST_ROW.move_to(height=pitch - ROW_GAP), pitch * 1j)
        below = FIRST_ROW.top + ROWS_HEIGHT + 14
        page.text(self.menu.row.hint, (MARGIN + 12, below), 18, MUTED)
        draw_prompts(page, self.prompts()[:-1])

    def _choose(self, *, driving: bool) -> None:
        self.shell.open(Choosing(self.shell, driving=driving))
