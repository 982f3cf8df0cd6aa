"""The menu over the pit wall, and the list of a race's driven stretches."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from pygame import FRect

from game.screens.dialogs.pause import PauseMenu
from game.screens.lapchart.session import ChartSession
from game.screens.lapchart.sheet import export
from game.screens.lapchart.tips import TIPS
from game.screens.screen import MenuScreen
from game.screens.tabletop.play import ask_to_save_first
from game.screens.tips.tabletop_settings import TabletopSettings
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.lists import ListRow, ScrollingMenu
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row
from sprites.palette import CYAN, NIGHT, TEXT

RULES = FRect(540, 128, WIDTH - MARGIN - 540, 468)
LIST = FRect(MARGIN, 140, 560, 480)


def pause_menu(session: ChartSession, settings: TabletopSettings) -> PauseMenu:
    shell, chart = session.shell, session.chart
    save = Button("Save race", session.save, "Carry on another day.")
    csv = Button("Export the sheet", partial(export, shell, chart), "As CSV, for a spreadsheet.")
    driven = Button(
        "What was driven",
        lambda: shell.open(StintReplaysScreen(shell, session.stints)),
        "Replays of laps and fights.",
    )
    rows = [
        *[save.known_as("save")] * (not chart.over),
        csv.known_as("export"),
        *[driven.known_as("driven")] * bool(session.stints),
        *_driver_rows(session),
        settings.speed_row(),
    ]
    return PauseMenu(
        shell,
        rows,
        Button("Leave race", partial(_ask_to_leave, session)),
        restart=session.ask_to_restart if session.can_restart else None,
        legend=_draw_rules,
        quit_hint="" if session.host.keeps else "An unfinished race is saved.",
    )


def _draw_rules(page: Page) -> None:
    page.panel(RULES, CARD)
    for row, tip in enumerate(TIPS):
        x, y = RULES.x + 28, RULES.y + 34 + row * 150
        page.text(tip.title.upper(), (x, y), 18, CYAN, bold=True)
        page.paragraph(tip.text, (x, y + 18, RULES.w - 56, 112), 17, TEXT)


def _driver_rows(session: ChartSession) -> list[Row]:
    """The row that hands the orders to the AI, for a lone person between laps."""
    chart, own = session.chart, session.chart.setup.seats
    if len(own) != 1 or chart.over or chart.fight or chart.state.runners[own[0]].out:
        return []
    if not (session.host.format.policy.hands_over or chart.choices(own[0]).by_ai):
        return []

    def seat(by_ai: bool) -> None:
        session.order(own[0], by_ai=by_ai)
        session.changed()

    row = Choice(
        "Orders from",
        lambda: (False, True),
        lambda: chart.choices(own[0]).by_ai,
        seat,
        show=lambda by_ai: "The AI" if by_ai else "You",
        hint="Who chooses your pace, your stops and your fights.",
    )
    return [row.known_as("orders_from")]


def _ask_to_leave(session: ChartSession) -> None:
    if session.host.keeps or session.chart.over or not session.unsaved:
        session.shell.close(session.screen)
    else:
        ask_to_save_first(session.shell, "race", "laps", session.save, session.let_go)


class StintReplaysScreen(MenuScreen):
    menu: ScrollingMenu

    def __init__(self, shell: Shell, replays: Mapping[Path, str]) -> None:
        super().__init__(shell)
        rows = [ListRow(name, partial(shell.go.replay, path), "") for path, name in replays.items()]
        self.menu = ScrollingMenu(rows, shell.sound.menu, LIST)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, NIGHT)
        page.heading("What was driven", "These replays are in the library too")
        self.menu.draw_list(page)
        draw_prompts(page, self.prompts())
