"""The weekend's own screen. It lies under each session, and is told how each one ends."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.input.actions import Action, Press
from game.profile.recordings import NO_OUTPUTS
from game.screens.dialogs.question import QuestionDialog, ask_to_leave_unsaved
from game.screens.screen import MenuScreen, Screen
from game.screens.weekend import panels
from game.screens.weekend.ceremony import Ceremony
from game.screens.weekend.charting import WeekendHost
from game.screens.weekend.menu import PaddockMenu
from game.screens.weekend.sessions import Run, race_screen
from game.screens.weekend.timing_sheet import timing_sheet
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from race.frames.frame import Out
from race.lapchart.chart import Chart
from race.lapchart.from_race import to_chart
from race.race import Race
from race.saves.realtime import is_sound
from race.timing.outcome import Outcome
from race.weekend.files import SavedWeekend, save_weekend
from race.weekend.weekend import Stage, Weekend
from sprites.palette import MUTED, NIGHT

FIRST_ROW = FRect(MARGIN, 150, 456, 36)
ROW_PITCH = 40
HINT_HEIGHT = 48

OnDone = Callable[[Outcome, Weekend], object]
"""Called as the podium is left. The outcome is in the order of the weekend's `grid`."""
Keeper = Callable[[SavedWeekend], object]
"""Saves a weekend with whatever it is a part of. A failure is a `FileError`."""


class PaddockScreen(MenuScreen):
    def __init__(
        self,
        shell: Shell,
        saved: SavedWeekend,
        on_done: OnDone | None,
        keeper: Keeper | None = None,
    ) -> None:
        """With a `keeper`, every step is saved by it, and nothing goes to the list of saves."""
        super().__init__(shell)
        self.course, self.weekend, self.under_way = saved
        self.outputs = NO_OUTPUTS
        """Where the race is recorded."""
        self._on_done, self._keeper = on_done, keeper
        self.rows = PaddockMenu(self)
        self._refresh()

    def carry_on(self) -> None:
        """With whatever was under way."""
        if self.weekend.outcome:
            self.show(Ceremony(self, self.weekend.outcome))
        elif isinstance(self.under_way, Chart):
            self.chart(self.under_way)
        elif isinstance(self.under_way, Race) and self.weekend.stage is Stage.RACE:
            self.drive(self.under_way)
        elif isinstance(self.under_way, Race):
            self.show(Run(self, self.under_way))

    def show(self, screen: Screen) -> None:
        """In place of whatever lies over the paddock."""
        self.shell.uncover(self)
        self.shell.free_textures()
        self.shell.open(screen)

    def go_out(self, car: int) -> None:
        self.show(Run(self, Race(self.course, self.weekend.session(self.course, car))))

    def come_in(self, run: Race) -> None:
        """A run in practice or qualifying has ended."""
        weekend, (result,) = self.weekend, run.results()
        car = next(
            n for n in weekend.setup.seats if weekend.setup.entrants[n].number == result.number
        )
        if weekend.stage is Stage.QUALIFYING:
            fit = run.state.wrecks.out[0] not in (Out.DRIVER, Out.EXPLODED)
            weekend.bring_back(car, run.state.damage.conditions[0], driver_fit=fit)
        weekend.set_time(car, result.best_lap)
        self.move_on()

    def drive(self, race: Race, *, by_orders: bool = False) -> None:
        """The Grand Prix in real time or by orders, from its grid or from further on."""
        self.show(race_screen(self, race, by_orders=by_orders))

    def chart(self, chart: Chart | None = None) -> None:
        """The Grand Prix from the pit wall. With no `chart`, from its grid."""
        from game.screens.lapchart.pit_wall import PitWallScreen

        chart = chart or Chart(self.course, self.weekend.grid)
        self.show(PitWallScreen(self.shell, chart, WeekendHost(self), self.outputs.replay))

    def simulate(self) -> None:
        """All that is left of the race."""
        so_far = self.under_way or Chart(self.course, self.weekend.grid)
        chart = to_chart(so_far) if isinstance(so_far, Race) else so_far
        chart.run()
        self.finish(chart.outcome())

    def finish(self, outcome: Outcome, replay: Path | None = None) -> None:
        """However the race was run."""
        self.weekend.finish(outcome)
        self.move_on()
        self.show(Ceremony(self, outcome, replay))

    def hold(self, under_way: Race | Chart) -> None:
        """Its screen has been left before the end: it waits to be gone on with."""
        self.under_way = under_way
        self._refresh()
        self.keep(self.under_way)

    def move_on(self) -> None:
        """After a step that has changed the weekend."""
        self.shell.uncover(self)
        self.under_way = None
        self._refresh()
        self.keep(self.under_way)

    def save(self, under_way: Race | Chart | None = None) -> bool:
        """With what a session's screen is running, if it is asked from there."""
        return self._save(under_way or self.under_way, asked=True)

    def keep(self, under_way: Race | Chart | None) -> None:
        """Save a step without a word, if there is a keeper."""
        if self._keeper and not self.shell.quitting:
            self._save(under_way)

    def go_home(self) -> None:
        self.shell.close(self)
        self.shell.saver.drop_autosave(self.weekend.setup.seed)
        if self._on_done and self.weekend.outcome:
            self._on_done(self.weekend.outcome, self.weekend)

    def back(self) -> None:
        if not self._keeper:
            answers = {"Save and leave": self._save_and_leave, "Leave without saving": super().back}
            text = "A saved weekend waits under Continue, on the title screen."
            self.shell.open(QuestionDialog(self.shell, "Leave the weekend?", text, answers, "Stay"))
        elif self._save(self.under_way):
            super().back()
        else:
            ask_to_leave_unsaved(self, "weekend")

    def leave(self) -> None:
        """Closing the window loses nothing."""
        if self.shell.quitting and (self._keeper or not self.weekend.outcome):
            self._save(self.under_way)
        elif self.shell.quitting:
            self.shell.saver.drop_autosave(self.weekend.setup.seed)

    def press(self, press: Press) -> None:
        if Action.SAVE in press:
            self.save()
        elif not self._sheet.press(press):
            super().press(press)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 236))
        panels.draw_heading(page, self.course, self.weekend)
        panels.draw_stages(page, self.weekend.stage)
        self.menu.draw(page, FIRST_ROW, ROW_PITCH * 1j)
        below = FIRST_ROW.top + ROW_PITCH * len(self.menu.rows) + 4
        page.paragraph(
            self.rows.hint(), (MARGIN + 12, below, FIRST_ROW.w - 12, HINT_HEIGHT), 16, MUTED
        )
        panels.draw_forecast(page, self.course, self.weekend.setup)
        if self._sheet_of is not self.weekend.setup:
            self._lay_sheet()
        self._sheet.draw(page)
        draw_prompts(page, [*self.prompts(back="Leave"), *self._sheet.prompts()])

    def _refresh(self) -> None:
        rows, focus = self.rows.now()
        self.menu = Menu(rows, self.shell.sound.menu, focus)
        self._lay_sheet()

    def _lay_sheet(self) -> None:
        self._sheet, self._sheet_of = timing_sheet(self.weekend), self.weekend.setup

    def _save(self, under_way: Race | Chart | None, *, asked: bool = False) -> bool:
        """A race that a crash has spoilt is left out, and never replaces a keeper's last save."""
        if self.shell.crashed and isinstance(under_way, Race) and not is_sound(under_way):
            return not self._keeper and self._save(None)
        saved = SavedWeekend(self.course, self.weekend, under_way)
        return self.shell.save("The weekend", partial(self._write, saved, asked=asked))

    def _write(self, saved: SavedWeekend, *, asked: bool) -> None:
        weekend, told = self.weekend, "Saved."
        if self._keeper:
            self._keeper(saved)
        else:
            stage = weekend.stage.name.lower().replace("over", "podium")
            names, write = (weekend.title, self.course.title, stage), partial(save_weekend, saved)
            path = self.shell.saver.add(weekend.setup.seed, names, write, auto=not asked)
            told = f"Saved as “{path.stem}”."
        if asked:
            self.shell.messages.add(told)

    def _save_and_leave(self) -> None:
        if self.save():
            self.shell.close(self)
