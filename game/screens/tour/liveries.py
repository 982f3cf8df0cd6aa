"""The liveries that the Tour gives, and the choice of which to wear."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.screens.screen import MenuScreen
from game.screens.tour import pictures
from game.shell import Shell
from game.ui import cards
from game.ui.grid_menu import GridMenu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button
from race.tour.catalogue import Prize, prizes
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, SLATE, TEXT, mix

COLUMNS, GAP = 6, 12
FIRST_TILE = FRect(MARGIN, 128, 182, 164)
OWN_COLOURS = "The car's own"


def wear(shell: Shell, name: str) -> None:
    shell.tour.update(lambda progress: replace(progress, livery=name))


class LiveryTile(Button):
    def __init__(self, shell: Shell, prize: Prize | None) -> None:
        super().__init__(prize.name if prize else OWN_COLOURS, self._choose)
        self._shell, self._prize, self.id = shell, prize, prize.name if prize else ""

    @property
    def won(self) -> bool:
        return not self._prize or self._shell.tour.value.has(self._prize)

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        progress, car = self._shell.tour.value, pictures.show_car()
        page.panel(area, cards.CARD)
        page.panel(
            stage := FRect(area.x + 4, area.y + 4, area.w - 8, 104), mix(SLATE, MUTED, 0.3), 7
        )
        livery = self._prize.livery if self._prize else car.look.livery
        cards.draw_portrait(page, stage.inflate(-20, 0), car, livery)
        note, colour = "Yours", MUTED
        if not self.won:
            page.panel(stage, (*NIGHT, 60 if lit else 150), 7)
            pictures.draw_padlock(page, (stage.right - 18, stage.y + 18), 26, TEXT)
            note = self._needs()
        elif self.id == (progress.livery if progress.worn else ""):
            note, colour = "You are wearing it", GREEN
        left, room = area.x + 12, area.w - 24
        page.text(
            self.label,
            (left, stage.bottom + 17),
            17,
            ACCENT if lit else TEXT,
            bold=True,
            width=room,
        )
        page.text(note, (left, stage.bottom + 40), 14, colour, width=room)

    def _needs(self) -> str:
        assert self._prize
        if self._prize.event:
            return f"Gold against {self._prize.name}"
        return f"{self._prize.points} medal points"

    def _choose(self) -> None:
        if self.won:
            wear(self._shell, self.id)
        else:
            self._shell.messages.add(f"Still to earn: {self._needs()}.")


class LiveriesScreen(MenuScreen):
    has_world = True
    menu: GridMenu

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._tiles = [*map(partial(LiveryTile, shell), (None, *prizes()))]
        worn = (at for at, tile in enumerate(self._tiles) if tile.id == shell.tour.value.livery)
        self.menu = GridMenu(self._tiles, shell.sound.menu, COLUMNS, next(worn, 0))

    def draw(self, page: Page) -> None:
        won = sum(tile.won for tile in self._tiles[1:])
        page.heading(
            "Liveries", f"{won} of {len(prizes())}. Your car wears it in every race but a career's."
        )
        self.menu.draw_tiles(page, FIRST_TILE, GAP)
        draw_prompts(page, self.prompts())
