"""The title screen, over a race that the AI runs in silence."""

from collections.abc import Callable
from functools import cached_property, partial

from pygame import FRect

from ai.levels import Level
from game.destinations import MORE_RACES, Place
from game.input.actions import Action, Press
from game.live_race import LiveRace
from game.screens.saves.latest import latest
from game.screens.screen import MenuScreen
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.art import drawing
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, ink
from maps.catalogue import FIRST_MAP
from maps.course import Course
from race.grid.default_cars import default_cars
from race.match.match import Match
from race.setup import line_up
from sprites.camera import Camera
from sprites.canvas import Canvas
from sprites.palette import ACCENT, CYAN, MUTED, NIGHT
from sprites.view import RaceView

LOGO = FRect(MARGIN - 12, 52, 520, 160)
FIRST_ROW = FRect(MARGIN, 214, 380, 46)
LESSER_HEIGHT, ROW_GAP, TIER_GAP = 34, 4, 7
HEADLINES, TOOLS = 4, 3
"""The main menu's first rows are large, and its last stand side by side."""
SQUEEZE = 7
SUBMENU_HEIGHT = 350
NEWCOMER_TAG = FRect(0, 0, 180, 26)
BACKDROP_LAPS = 3
BACKDROP_CAR = 5
"""The camera follows a car in mid-field, where there is most to see."""
BACKDROP_SHIFT = 0.3
"""The view is widened by this share to the right, which moves the cars clear of the menu."""


class DemoRace:
    def __init__(self, canvas: Canvas, course: Course) -> None:
        self._canvas, self._course = canvas, course
        cars, seed = default_cars(course), fresh_seed()
        self._setup = line_up(course, cars, [Level.PRO, Level.ACE], seed=seed, laps=BACKDROP_LAPS)
        self._view, self._camera = RaceView(canvas, course, self._setup), Camera()
        self._start()

    def update(self, dt_s: float) -> None:
        if self.live.match.over:
            self._start()
        events = self.live.advance(dt_s)
        self._view.update(self.live.frame, events)

    def draw(self) -> None:
        width, height = self._canvas.size
        self._camera.follow(self.live.frame, BACKDROP_CAR)
        with self._canvas.viewport((0, 0, round(width * (1 + BACKDROP_SHIFT)), height)):
            self._view.draw(self.live.frame, self._camera, marker=False)

    def _start(self) -> None:
        """It begins at lights out: nobody wants to wait on the grid here."""
        self.live = LiveRace(Match.start(self._course, self._setup))
        self.live.advance(-self.live.frame.time_s)


class SubmenuButton(Button):
    """A row that leads to a few more."""

    def __init__(
        self, label: str, rows: list[Button], unfold: Callable[[list[Button]], None], hint: str
    ) -> None:
        super().__init__(label, partial(unfold, rows), hint)
        self.rows = rows


class SmallButton(Button):
    """One of the small buttons that share the main menu's last line."""

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        label = self.label.upper()
        page.text(label, area.center, 16, ink(lit), anchor="center", bold=True, width=area.w - 20)


class TitleScreen(MenuScreen):
    """It is under every other screen, and loads nothing, not even code, until it is needed."""

    has_world = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)

        def to(place: Place, label: str, hint: str, kind: type[Button] = Button) -> Button:
            return kind(label, partial(shell.go.to, place), hint).known_as(place.name.lower())

        more = [to(*entry) for entry in MORE_RACES]
        shows = [
            to(Place.AI_RACE, "AI race", "Let the AI race itself."),
            to(Place.REPLAYS, "Replays", "Every race, again."),
        ]
        more_hint = "Cups, time trial, new tracks, split screen and saves."
        self._school = to(Place.SCHOOL, "Driving school", "Every control, in three minutes.")
        self._rows = [
            to(Place.QUICK_RACE, "Race", "Take the wheel against the AI."),
            to(Place.TOUR, "The Tour", "Short events, medals to win, and rivals to beat."),
            to(Place.GRAND_PRIX, "Grand Prix", "Qualifying, pit stops and weather."),
            to(Place.CAREER, "Career", "Run a team through a championship."),
            SubmenuButton("More races", more, self._unfold, more_hint).known_as("more_races"),
            to(Place.TABLETOP, "Tabletop", "Games played turn by turn."),
            SubmenuButton("Watch", shows, self._unfold, "AI races, or a replay.").known_as("watch"),
            self._school,
            to(Place.GARAGE, "Garage", "Build a car of your own.", SmallButton),
            to(
                Place.SETTINGS, "Settings", "Controls, driving aids, camera and sound.", SmallButton
            ),
            SmallButton("Quit", shell.quit, "Back to the desktop.").known_as("quit"),
        ]
        self.menu = self.main_menu = Menu(self._rows, shell.sound.menu)
        self._offer_continue()

    @cached_property
    def backdrop(self) -> DemoRace:
        return DemoRace(self.shell.canvas, self.shell.tracks.shipped(FIRST_MAP))

    def offer_map(self, name: str) -> None:
        self.shell.go.to(Place.QUICK_RACE)

    def offer_event(self, name: str) -> None:
        self.shell.go.tour(name)

    def uncovered(self) -> None:
        self._stale = True

    def press(self, press: Press) -> None:
        if isinstance(self.menu.row, SmallButton) and press & {Action.LEFT, Action.RIGHT}:
            press = frozenset({Action.UP if Action.LEFT in press else Action.DOWN})
        super().press(press)

    def back(self) -> None:
        """The main menu points at Quit, so that one press too many does not end the game."""
        if self.menu is self.main_menu:
            self.menu.focus = len(self.menu.rows) - 1
        else:
            self.shell.sound.menu("back")
            self.menu = self.main_menu

    def update(self, dt_s: float) -> None:
        if self._stale:
            self._offer_continue()
        super().update(dt_s)
        self.backdrop.update(dt_s)

    def update_covered(self, dt_s: float) -> None:
        self.backdrop.update(dt_s)

    def draw_world(self) -> None:
        self.backdrop.draw()

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right - 120, 560, 0.92)
        page.picture("logo", partial(drawing, "logo"), LOGO)
        unfolded = self.menu is not self.main_menu
        if unfolded:
            heading = self.main_menu.row.label.upper()
            page.text(heading, (MARGIN + 12, FIRST_ROW.centery), 28, ACCENT, bold=True)
        places = _under_heading(len(self.menu.rows)) if unfolded else self._tiers()
        self.menu.draw_at(page, places)
        if not (unfolded or self.shell.settings.schooled or self.shell.records.value.laps):
            self._point_out_school(page, places[self.menu.rows.index(self._school)])
        page.text(self.menu.row.hint, (MARGIN + 12, places[-1].bottom + 21), 18, MUTED)
        draw_prompts(page, self.prompts() if unfolded else self.prompts()[:-1])

    def _offer_continue(self) -> None:
        """It heads the menu if anything is unfinished. The focus stays on any row but the first."""
        old, rows, self._stale = self.main_menu, self._rows, False
        if last := latest(self.shell):
            rows = [Button("Continue", self._continue, last.name).known_as("continue"), *rows]
        focus = rows.index(old.row) if old.focus and old.row in rows else 0
        self.main_menu = Menu(rows, self.shell.sound.menu, focus)
        if self.menu is old:
            self.menu = self.main_menu

    def _continue(self) -> None:
        """Another copy of the game may have played on since it was offered."""
        self._stale = True
        if last := latest(self.shell):
            last.resume()

    def _tiers(self) -> list[FRect]:
        """The places of the main menu's rows. With Continue among them, none is as tall."""
        count = len(self.menu.rows)
        extra = count - len(self._rows)
        squeeze = SQUEEZE * extra
        large = _column(HEADLINES + extra, FIRST_ROW.move_to(height=FIRST_ROW.h - squeeze))
        top = large[-1].bottom + ROW_GAP + TIER_GAP
        first = FIRST_ROW.move_to(top=top, height=LESSER_HEIGHT - squeeze / 2)
        *lesser, last = _column(count - len(large) - TOOLS + 1, first)
        tool = last.move_to(y=last.y + TIER_GAP, width=last.w / TOOLS)
        return [*large, *lesser, *(tool.move(tool.w * column, 0) for column in range(TOOLS))]

    def _point_out_school(self, page: Page, row: FRect) -> None:
        tag = NEWCOMER_TAG.move_to(midleft=(row.right + 8, row.centery))
        page.slab(tag, CYAN)
        words = "NEW HERE? 3 MINUTES"
        page.text(words, tag.center, 15, NIGHT, anchor="center", bold=True, width=tag.w - 16)

    def _unfold(self, rows: list[Button]) -> None:
        self.menu = Menu(rows, self.shell.sound.menu)


def _under_heading(count: int) -> list[FRect]:
    """The places of a submenu's rows, which close up if they are many."""
    height = min(FIRST_ROW.h, SUBMENU_HEIGHT // count - ROW_GAP)
    return _column(count, FIRST_ROW.move_to(top=FIRST_ROW.bottom + ROW_GAP, height=height))


def _column(count: int, first: FRect = FIRST_ROW) -> list[FRect]:
    return [first.move(0, (first.h + ROW_GAP) * row) for row in range(count)]
