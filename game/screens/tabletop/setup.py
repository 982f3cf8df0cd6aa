"""What setting up any match has: a list of choices, with the map among them."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.screens.screen import MenuScreen
from game.screens.setup.race_setup import SETTLE_S
from game.shell import Shell
from game.ui import cards
from game.ui.lists import ScrollingMenu, Stepper
from game.ui.page import Page
from game.ui.widgets import Row
from maps.course import Course, MapKind


class TabletopSetupScreen(MenuScreen):
    menu: ScrollingMenu

    def __init__(self, shell: Shell, area: FRect, kind: MapKind, map_: str) -> None:
        """It calls `rows`."""
        super().__init__(shell)
        shell.tracks.refresh()
        self.map, self._kind = map_, kind
        self._maps: list[str] = []
        self._rested_s = 0.0
        self.menu = ScrollingMenu(self.rows(), shell.sound.menu, area)

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def offer_map(self, name: str) -> None:
        self.map, self._maps = name, []
        self.refresh()

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._rested_s += dt_s
        if self._rested_s > SETTLE_S and not self.shell.tracks.loaded(self.map):
            self.shell.tracks.load(self.map)
            self.refresh()

    def refresh(self) -> None:
        self.menu.show(self.rows(), self.menu.focus)

    def stepper(self, label: str, value: object, hint: str, step: Callable[[int], None]) -> Stepper:
        def turn(by: int) -> None:
            step(by)
            self.refresh()

        return Stepper(label, str(value), hint, turn, partial(turn, 1))

    def map_row(self, label: str, hint: str) -> Stepper:
        return self.stepper(label, self.shell.tracks.title(self.map), hint, self._step_map)

    def draw_track(self, page: Page, area: FRect) -> None:
        track = self.shell.tracks.loaded(self.map)
        cards.draw_track(page, area, track, self.shell.settings.metric, best=False)

    def course(self) -> Course:
        """Raises `FileError`."""
        course = self.shell.tracks.load(self.map)
        if not isinstance(course, Course):
            raise course
        return course

    def _step_map(self, step: int) -> None:
        names = self._maps = self._maps or self.shell.tracks.names_of(self._kind)
        index = names.index(self.map) + step if self.map in names else 0
        self.map, self._rested_s = names[index % len(names)], 0.0
