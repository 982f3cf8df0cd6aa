"""Tips that teach the rules: one at a time, beside the choice that it explains."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from game.screens.tips.tabletop_settings import TabletopSettings
from game.ui.page import WIDTH, Hotspot, Page
from sprites.palette import CYAN, NIGHT, TEXT, mix

CARD_WIDTH = 600
CARD_TOP = 62
TEXT_SIZE = 15
PITCH = 20


@dataclass(frozen=True)
class Tip:
    """A tip is shown once, the first time that it applies."""

    key: str
    title: str
    text: str


class TipBox:
    """It shows one tip, and takes no input. A tip is done once it stops applying."""

    def __init__(self, settings: TabletopSettings) -> None:
        self.tip: Tip | None = None
        self._settings = settings

    def consider(self, due: Sequence[Tip]) -> None:
        if self.tip and self.tip not in due:
            self.dismiss()
        wanted = (each for each in (self.tip, *due) if each and self._settings.wants(each.key))
        self.tip = next(wanted, None)

    def dismiss(self) -> None:
        if self.tip:
            self._settings.learn(self.tip.key)
        self.tip = None

    def draw(self, page: Page) -> None:
        if not self.tip:
            return
        lines = page.wrap(self.tip.text, TEXT_SIZE, CARD_WIDTH - 36)
        box = FRect(0, 0, CARD_WIDTH, 44 + PITCH * len(lines))
        box.midtop = (WIDTH / 2, page.window.top + CARD_TOP)
        page.panel(box.inflate(4, 4), CYAN, 12)
        page.panel(box, mix(NIGHT, CYAN, 0.1))
        page.spot(box, Hotspot(click=self.dismiss))
        page.text(self.tip.title.upper(), (box.x + 18, box.y + 20), 16, CYAN, bold=True)
        for row, line in enumerate(lines):
            page.text(line, (box.x + 18, box.y + 44 + row * PITCH), TEXT_SIZE, TEXT)
