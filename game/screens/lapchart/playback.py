"""A recorded chart, a lap or a fight at a time."""

from game.input.actions import Action
from game.screens.lapchart import view
from game.screens.lapchart.advice import AdviceCard, draw_advice
from game.screens.lapchart.sheet import export
from game.screens.replays.turn_playback import TurnPlayback
from game.screens.spectating.controls import WHY
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.page import Page
from game.ui.prompts import Prompt
from game.ui.widgets import Button, Row
from race.lapchart.files import ChartReplay
from race.replay.turns import TurnReplay

ABOUT_CARD = view.ADVICE.union(view.FIRST_ROW)
ABOUT = AdviceCard(
    "A step is a lap, a fight or an answer. Laps and fights that were driven are one step here, "
    "and have replays of their own in the library."
)


class ChartPlayback(TurnPlayback):
    has_camera = False
    turn_name = "Lap"

    def __init__(self, shell: Shell, replay: TurnReplay) -> None:
        """Raises `FileError`."""
        super().__init__(shell, replay)
        self.turns = [*self.turns[1:], self.turns[-1]]  # A chart notes the laps that are done.
        self._steps = ChartReplay(replay)
        self.board = view.ChartView(shell, self._steps.chart_at(self.move))

    @property
    def busy(self) -> bool:
        return self.board.busy

    def act_out(self, move: int) -> None:
        self.board.show(self._steps.chart_at(move), self._steps.events_at(move))

    def jump_to(self, move: int) -> None:
        chart = self._steps.chart_at(move)
        events = self._steps.events_at(move) if move > self.replay.first else []
        selected, self.board = self.board.selected, view.ChartView(self.shell, chart)
        self.board.select(selected)
        self.board.show(chart, events)
        self.board.skip()

    def animate(self, dt_s: float) -> None:
        self.board.update(dt_s * self.head.speed)

    def prompts(self) -> list[Prompt]:
        return [
            Prompt("Car", (Action.UP, Action.DOWN), step=self.board.select_next),
            Prompt("Sheet", (Action.AIM,), self.board.open_sheet),
            Prompt("All the dice", (WHY,), self.board.open_dice),
        ]

    def menu_rows(self) -> list[Row]:
        row = Button("Export the sheet", lambda: export(self.shell, self.board.chart))
        return [row.known_as("export")]

    def draw(self, page: Page, controls_height: float) -> None:
        self.board.draw(page, "Replay")
        page.panel(ABOUT_CARD, CARD)
        draw_advice(page, ABOUT_CARD, ABOUT)
