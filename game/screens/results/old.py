"""The podium and the classification."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.input.actions import Action, Press
from game.profile.lap_recorder import BestLapRecorder
from game.profile.level_offers import LevelOffer
from game.screens.results.podium import Podium
from game.screens.screen import MenuScreen, Screen
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts, prompts_width
from game.ui.widgets import Button
from race.race import Race
from race.setup import Entrant
from race.timing.results import Result
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, PURPLE, RED, SLATE, TEXT, Colour, mix
from sprites.wording import counted, lap_time, ordinal, short_name

if TYPE_CHECKING:
    from race.lapchart.chart import Chart

TABLE = FRect(548, 150, WIDTH - MARGIN - 548, 32)
"""Its first row."""
TABLE_PITCH = 35
ROWS_SHOWN = 12
FIRST_BUTTON = FRect(TABLE.x, 590, 328, 48)
BUTTON_GAP = TABLE.w - 2 * FIRST_BUTTON.w
SUMMARY = FRect(MARGIN, 530, 440, 108)
OFFER = FRect(TABLE.x, 54, TABLE.w, 48)
PLACE_X, DRIVER_X, CAR_X, GRID_X, TIME_X, BEST_X = 38, 66, 214, 400, 536, 648
"""From the table's left: where the text columns start and the figures end."""


class ResultsScreen(MenuScreen):
    charts_label = "Charts"

    def __init__(
        self,
        screen: Screen,
        race: "Race | Chart",
        keepers: Sequence[BestLapRecorder],
        restart: Callable[[], None] | None,
        explain: Callable[[], None],
        replay: Path | None = None,
    ) -> None:
        """With no `restart`, the result stands. `replay` is the race's finished recording."""
        super().__init__(screen.shell)
        self.results = race.results()
        self._screen, self._race, self._keepers, self._restart = screen, race, keepers, restart
        self._explain, self._replay = explain, replay
        self.touched = False
        """A key or a button has been pressed here."""
        entrants = race.setup.entrants
        finishers = [entrants[each.index] for each in self.results if each.status == "finished"]
        self._podium = Podium.of_drivers(finishers, race.setup.seed)
        self._top_row = 0
        self._offer: tuple[str, Prompt] | None = None
        seated = (row for row, result in enumerate(self.results) if self._is_seat(result))
        self._scroll(next(seated, 0) + 2 - ROWS_SHOWN)
        again = [Button("Race again" if keepers else "Next race", restart)] if restart else []
        watch = [Button("Replay", partial(self._play, replay))] if replay else []
        rows = [*again, *watch, Button("Continue", self.back)]
        self.menu = Menu.across(rows if restart else rows[::-1], self.shell.sound.menu)

    def make_offer(self, offer: LevelOffer, accept: Callable[[], None]) -> None:
        """It has a control of its own, so that nobody takes it by habit."""
        why = f"{abs(offer.run)} {'easy wins' if offer.run > 0 else 'hard races'} in a row"
        self._offer = why, Prompt(f"Try {offer.level.plural}", (Action.NEXT_TARGET,), accept)

    def back(self) -> None:
        self.shell.close(self._screen)

    def handle(self, event: pygame.Event) -> None:
        self.touched |= event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)

    def press(self, press: Press) -> None:
        self.touched = True
        if Action.RESTART in press and self._restart:
            self._restart()
        elif Action.NEXT_TARGET in press and self._offer and (accept := self._offer[1].click):
            accept()
        elif Action.AIM in press:
            self._show_charts()
        elif Action.WHY in press and not (Action.DOWN in press and self._can_scroll_down()):
            self._explain()
        elif press & {Action.UP, Action.DOWN}:
            self._scroll(-1 if Action.UP in press else 1)
        else:
            super().press(press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._podium.update(dt_s)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 232))
        laps = self._race.setup.laps
        right = OFFER.left - 8 if self._offer else TABLE.right
        page.heading("Results", f"{self._race.course.title}, {counted(laps, 'lap')}", right=right)
        self._podium.draw(page, SUMMARY.centerx, SUMMARY.top - 12)
        self._draw_summary(page)
        pitch = (TABLE.w + BUTTON_GAP) / max(len(self.menu.rows), 2)
        self.menu.draw(page, FIRST_BUTTON.move_to(width=pitch - BUTTON_GAP), pitch)
        self._draw_table(page)
        if self._offer:
            _draw_offer(page, *self._offer)
        scroll = [Prompt("Scroll", (Action.UP, Action.DOWN))] * (len(self.results) > ROWS_SHOWN)
        why = Prompt("Why?", (Action.WHY,), self._explain)
        charts = [Prompt(self.charts_label, (Action.AIM,), self._show_charts)] * bool(self._replay)
        draw_prompts(page, [*self.prompts(back="Continue"), *scroll, why, *charts])

    def _play(self, replay: Path) -> None:
        self.shell.go.replay(replay)

    def _show_charts(self) -> None:
        if self._replay:
            self.shell.go.charts(self._replay)

    def _scroll(self, rows: int) -> None:
        self._top_row = max(min(self._top_row + rows, len(self.results) - ROWS_SHOWN), 0)

    def _can_scroll_down(self) -> bool:
        return self._top_row + ROWS_SHOWN < len(self.results)

    def _is_seat(self, result: Result) -> bool:
        return result.index in self._race.setup.seats

    def _draw_table(self, page: Page) -> None:
        y = TABLE.top - 14
        for title, x in (("DRIVER", DRIVER_X), ("CAR", CAR_X)):
            page.text(title, (TABLE.x + x, y), 13, MUTED, bold=True)
        for title, x in (("GRID", GRID_X), ("TIME", TIME_X), ("BEST LAP", BEST_X)):
            page.text(title, (TABLE.x + x, y), 13, MUTED, anchor="midright", bold=True)
        for row, result in enumerate(self.results[self._top_row :][:ROWS_SHOWN]):
            self._draw_row(page, TABLE.move(0, row * TABLE_PITCH), result)
        if len(self.results) > ROWS_SHOWN:
            whole = TABLE.move_to(height=ROWS_SHOWN * TABLE_PITCH)
            step = whole.h / len(self.results)
            thumb = (whole.right + 10, whole.y + self._top_row * step, 5, ROWS_SHOWN * step)
            page.panel(thumb, MUTED)
            page.spot(page.window, Hotspot(wheel=lambda notch: self._scroll(-notch)))

    def _draw_row(self, page: Page, area: FRect, result: Result) -> None:
        ink, faint = draw_driver(page, area, self._race.setup.entrants[result.index])
        y, fastest = area.centery, result is quickest(self.results) and not self._is_seat(result)
        marked = ink if result.status == "finished" or self._is_seat(result) else RED
        for text, x, colour, bold in (
            (str(result.position), PLACE_X, ink, True),
            (str(result.grid), GRID_X, faint, False),
            (gap(result, self.results[0]), TIME_X, marked, True),
            (lap_time(result.best_lap), BEST_X, PURPLE if fastest else faint, fastest),
        ):
            page.text(text, (area.x + x, y), 17, colour, anchor="midright", bold=bold, width=120)

    def _draw_summary(self, page: Page) -> None:
        own = list(filter(self._is_own, self.results))
        if len(own) > 1:
            draw_party_summary(page, who_won(self.results), [(e.driver, came(e)) for e in own])
        elif own and own[0].reason:
            draw_summary(page, verdict(own[0]), own[0].reason.capitalised)
        elif own:
            draw_summary(page, verdict(own[0]), *self._remark(own[0]))
        else:
            draw_summary(page, who_won(self.results), fastest_lap(self.results))

    def _is_own(self, result: Result) -> bool:
        """A guest's car is their own too."""
        return self._is_seat(result) or any(each.car == result.index for each in self._keepers)

    def _remark(self, own: Result) -> tuple[str, Colour]:
        """For the one person, who has finished."""
        (keeper,) = self._keepers
        if keeper.new_best_s:
            return _personal_best(keeper), GREEN
        if isinstance(self._race, Race) and self._race.state.unofficial:
            return "A rewind or a change of driver sets no record", MUTED
        return _personal_best(keeper), MUTED


def _draw_offer(page: Page, why: str, prompt: Prompt) -> None:
    page.slab(OFFER, mix(NIGHT, GREEN, 0.22))
    page.text(why, (OFFER.x + 28, OFFER.centery), 21, GREEN, bold=True, width=OFFER.w / 2 - 40)
    draw_prompts(page, [prompt], OFFER.right - 40 - prompts_width(page, [prompt]), OFFER.centery)


def draw_driver(
    page: Page, area: FRect, entrant: Entrant, team: str | None = None
) -> tuple[Colour, Colour]:
    """A table's row with its livery, driver, and team or car. Gives its strong and faint inks."""
    mine = entrant.level is None
    ink, faint = (NIGHT, NIGHT) if mine else (TEXT, MUTED)
    page.slab(area, ACCENT if mine else SLATE, 1.0 if mine else 0.62)
    stripe = FRect(area.x + PLACE_X + 8, area.centery - 10, 9, 20)
    page.slab(stripe, entrant.livery.body)
    page.slab(stripe.move(5, 0).move_to(width=7), entrant.livery.trim)
    name = short_name(entrant.driver, 17)
    page.text(name, (area.x + DRIVER_X, area.centery), 17, ink, bold=True, width=140)
    page.text(team or entrant.car.name, (area.x + CAR_X, area.centery), 16, faint, width=152)
    return ink, faint


def draw_summary(page: Page, headline: str, detail: str, colour: Colour = MUTED) -> None:
    """Under the podium."""
    page.panel(SUMMARY, (*SLATE, 158))
    x, room = SUMMARY.centerx, SUMMARY.w - 32
    page.text(headline, (x, SUMMARY.y + 36), 30, anchor="center", bold=True, width=room)
    page.text(detail, (x, SUMMARY.y + 76), 19, colour, anchor="center", width=room)


def draw_party_summary(page: Page, headline: str, people: Sequence[tuple[str, str]]) -> None:
    """Under the podium: each person's name, and where they came."""
    page.panel(SUMMARY, (*SLATE, 158))
    room = SUMMARY.w - 32
    page.text(
        headline, (SUMMARY.centerx, SUMMARY.y + 28), 28, anchor="center", bold=True, width=room
    )
    pitch = room / len(people)
    for column, (name, came) in enumerate(people):
        x = SUMMARY.x + 16 + (column + 0.5) * pitch
        page.text(name, (x, SUMMARY.y + 62), 16, MUTED, anchor="center", width=pitch - 6)
        page.text(came, (x, SUMMARY.y + 86), 22, ACCENT, anchor="center", bold=True)


def gap(result: Result, winner: Result) -> str:
    if result.time is None or winner.time is None:
        return result.status.capitalize()
    if laps := winner.laps - result.laps:
        return f"+{counted(laps, 'lap')}"
    return lap_time(result.time) if result is winner else f"+{result.time - winner.time:.3f}"


def who_won(results: Sequence[Result]) -> str:
    return f"{results[0].driver} wins" if results[0].time else "Nobody finished"


def quickest(results: Sequence[Result]) -> Result:
    return min(results, key=lambda result: result.best_lap or math.inf)


def fastest_lap(results: Sequence[Result]) -> str:
    best = quickest(results)
    return f"Fastest lap: {best.driver}, {lap_time(best.best_lap)}"


def came(own: Result) -> str:
    return ordinal(own.position) if own.status == "finished" else "Out"


def verdict(own: Result) -> str:
    if own.status != "finished":
        return "You did not finish"
    if own.position == 1:
        return "You win!"
    gained = own.grid - own.position
    climb = f", up {counted(gained, 'place')}" if gained > 0 else ""
    return f"You came {ordinal(own.position)}{climb}"


def _personal_best(keeper: BestLapRecorder) -> str:
    old_s, new_s = keeper.old_best_s, keeper.new_best_s
    if new_s:
        gain = f" ({old_s - new_s:.3f} s quicker)" if old_s else ""
        return f"New personal best: {lap_time(new_s)}{gain}"
    if keeper.slowed_laps:
        return "A slowed lap sets no personal best"
    return f"Your personal best is {lap_time(old_s)}" if old_s else ""
