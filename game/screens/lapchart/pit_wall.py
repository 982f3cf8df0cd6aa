"""The pit wall: the screen of a charted race. Whatever is driven of it lies on top."""

from pathlib import Path

from game.input.actions import DIRECTIONS, Action, Press
from game.screens.lapchart import view
from game.screens.lapchart.advice import AdviceCard, draw_advice
from game.screens.lapchart.choices_menu import ChoicesMenu
from game.screens.lapchart.gauges import draw_rivals
from game.screens.lapchart.menus import pause_menu
from game.screens.lapchart.session import ChartSession
from game.screens.lapchart.tips import tips_for
from game.screens.race.host import RaceHost
from game.screens.tips.box import Tip, TipBox
from game.screens.tips.tabletop_settings import TabletopSettings
from game.shell import Screen, Shell
from game.sound.pieces import Music, board_music
from game.ui.menu import Menu
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from race.lapchart.chart import Chart

PLAYING_ON = AdviceCard("Playing on. Stop at any lap to change your orders.")


class PitWallScreen(Screen):
    has_world = True

    def __init__(
        self, shell: Shell, chart: Chart, host: RaceHost, record: Path | None = None
    ) -> None:
        super().__init__(shell)

        def reopen(chart: Chart) -> None:
            shell.open(PitWallScreen(shell, chart, host, record))

        self.session = ChartSession(self, chart, host, record, self._lay_out, reopen)
        self._settings = TabletopSettings(shell)
        self._tip_box = TipBox(self._settings)
        self._lay_out()

    @property
    def chart(self) -> Chart:
        return self.session.chart

    @property
    def menu(self) -> Menu:
        return self.choices.menu

    @property
    def _busy(self) -> bool:
        return bool(self.session.autoplay) or self.session.view.busy

    def music(self) -> Music:
        return board_music(self.chart.course)

    def leave(self) -> None:
        self.session.leave()

    def press(self, press: Press) -> None:
        if self._busy:
            self.session.halt()
        elif self.session.view.press(press):
            return
        elif Action.BACK in press and self.choices.nested:
            self.choices.open()
        elif press & {Action.CONFIRM, *DIRECTIONS}:
            self.menu.press(press)
        elif press & {Action.BACK, Action.PAUSE}:
            self._pause()
        elif Action.SAVE in press:
            self.session.save()

    def update(self, dt_s: float) -> None:
        autoplay = self.session.autoplay
        self.menu.update(dt_s)
        self.session.view.update(dt_s * self._settings.rate * (autoplay.rate if autoplay else 1))
        self.session.update()
        self._tip_box.consider(() if self._busy else self._tips)

    def draw(self, page: Page) -> None:
        session, tip = self.session, self._tip_box.tip
        self.menu.draw(page, view.FIRST_ROW, view.ROW_PITCH)
        session.view.draw(page, self._title(), tip)
        if (fight := self.chart.fight) and not self._busy:
            draw_rivals(page, view.RIVALS, self.chart, fight)
        if tip:
            page.spot(view.NEWS, Hotspot(click=self._tip_box.dismiss))
        draw_advice(page, view.ADVICE, PLAYING_ON if session.autoplay else self.choices.advice())
        if self._busy:
            prompts = [Prompt("Stop" if session.autoplay else "Skip", (Action.CONFIRM,))]
            draw_prompts(page, prompts, view.TITLE.x, view.PROMPTS_Y)
            page.spot(page.window, Hotspot(click=session.halt))
            return
        back = Prompt("Back", (Action.BACK,), self.choices.open)
        way_out = back if self.choices.nested else Prompt("Menu", (Action.PAUSE,), self._pause)
        prompts = [*self.menu.prompts(), *session.view.prompts(), way_out]
        draw_prompts(page, prompts, view.TITLE.x, view.PROMPTS_Y)

    def _pause(self) -> None:
        self.shell.open(pause_menu(self.session, self._settings))

    def _lay_out(self) -> None:
        """Offer the choice that is now due."""
        chart, self.choices = self.chart, ChoicesMenu(self.session)
        self._tips: list[Tip] = []
        if (car := self.choices.car) is None or chart.over:
            return
        if len(chart.setup.seats) > 1:
            self.session.view.select(car)
        self._tips = tips_for(chart, car)

    def _title(self) -> str:
        car, chart = self.choices.car, self.chart
        if car is None or chart.over or len(chart.setup.seats) < 2:
            return "Pit wall"
        return f"{chart.setup.entrants[car].driver} to choose"
