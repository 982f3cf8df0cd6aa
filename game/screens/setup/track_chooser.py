"""Choosing one track from a page of them all."""

from collections.abc import Callable

from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui.page import Page
from game.ui.prompts import draw_prompts
from game.ui.track_tiles import TrackGrid
from game.ui.widgets import Choice
from sprites.palette import NIGHT

TRACK_HINT = "The easiest comes first."


class TrackChoice(Choice[str]):
    """Left and right step through the tracks, and Confirm shows them all."""

    def __init__(self, shell: Shell, get: Callable[[], str], put: Callable[[str], object]) -> None:
        tracks, self._shell = shell.tracks, shell
        super().__init__(
            "Track", lambda: tracks.names, get, put, show=tracks.title, hint=TRACK_HINT
        )

    @property
    def confirm_label(self) -> str:
        return "All tracks"

    def confirm(self) -> None:
        self._shell.open(TrackChooserScreen(self._shell, self._get(), self._put))


class TrackChooserScreen(MenuScreen):
    menu: TrackGrid

    def __init__(self, shell: Shell, name: str, put: Callable[[str], object]) -> None:
        super().__init__(shell)
        self._put = put
        self.offer_map(name)

    def offer_map(self, name: str) -> None:
        self.menu = TrackGrid(self.shell.tracks, self.shell.sound.menu, name, self._choose)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 222))
        page.heading("Tracks")
        self.menu.draw_with_caption(page)
        draw_prompts(page, self.prompts())

    def _choose(self, name: str) -> None:
        self.shell.close(self)
        self._put(name)
