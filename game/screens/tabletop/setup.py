"""What setting up any match has: a list of choices, with the map among them."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.setup.choice_rows import direction_name
from game.shell import Screen, Shell
from game.ui import cards
from game.ui.lists import ScrollingMenu, Stepper, choice_row
from game.ui.page import Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Row
from maps.course import Course, MapKind
from maps.direction import with_direction
from rules.weather import TimeOfDay
from sprites.palette import Colour

SETTLE_S = 0.12
"""A map is loaded once the choice has rested this long, so that a long list stays quick."""
T = TypeVar("T")


class TabletopSetupScreen(Screen):
    def __init__(self, shell: Shell, area: FRect, kind: MapKind, map_: str) -> None:
        """A subclass must be ready to give its `rows` before it calls this."""
        super().__init__(shell)
        shell.tracks.refresh()
        self.map, self._kind, self._area = map_, kind, area
        self.reverse = False
        self._maps: list[str] = []
        self._rested_s = 0.0
        self.menu = ScrollingMenu(self.rows(), shell.sound.menu, area)

    @property
    def track(self) -> str:
        """The map's name, with its direction."""
        return with_direction(self.map, self.reverse)

    @abstractmethod
    def rows(self) -> list[Row]: ...

    def offer_map(self, name: str) -> None:
        self.map, self._maps = name, []
        self.refresh()

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()
        else:
            self.menu.press(press)

    def update(self, dt_s: float) -> None:
        self.menu.update(dt_s)
        self._rested_s += dt_s
        if self._rested_s > SETTLE_S and not self.shell.tracks.loaded(self.track):
            self.shell.tracks.load(self.track)
            self.refresh()

    def refresh(self) -> None:
        self.menu.show(self.rows(), self.menu.focus)

    def then_refresh(self, put: Callable[[T], object]) -> Callable[[T], None]:
        def change(value: T) -> None:
            put(value)
            self.refresh()

        return change

    def number_row(self, label: str, attribute: str, numbers: range, hint: str) -> Stepper:
        put = self.then_refresh(partial(setattr, self, attribute))
        return choice_row(label, numbers, getattr(self, attribute), put, str, hint)

    def map_row(self, label: str, hint: str) -> Stepper:
        step = self.then_refresh(self._step_map)
        return Stepper(label, self.shell.tracks.title(self.map), hint, step, partial(step, 1))

    def direction_row(self) -> Row:
        put, hint = self.then_refresh(partial(setattr, self, "reverse")), "Either way round."
        row = choice_row("Direction", [False, True], self.reverse, put, direction_name, hint)
        return row.known_as("reverse")

    def draw_choices(self, page: Page, track_card: FRect, ink: Colour) -> None:
        """Draw the list with its hint, the chosen track and the prompts."""
        self.menu.draw_list(page)
        hint = (self._area.x + 12, self._area.bottom + 4, self._area.w - 16, 46)
        page.paragraph(self.menu.row.hint, hint, 16, ink)
        draw_prompts(page, [*self.menu.prompts(), Prompt("Back", (Action.BACK,), self.back)])
        track = self.shell.tracks.loaded(self.track)
        cards.draw_track(
            page, track_card, track, self.shell.settings.metric, best=False, time=TimeOfDay.DAY
        )

    def course(self) -> Course:
        """Raises `FileError`."""
        course = self.shell.tracks.load(self.track)
        if not isinstance(course, Course):
            raise course
        return course

    def _step_map(self, step: int) -> None:
        names = self._maps = self._maps or self.shell.tracks.names_of(self._kind)
        index = names.index(self.map) + step if self.map in names else 0
        self.map, self._rested_s = names[index % len(names)], 0.0
