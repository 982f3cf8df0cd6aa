"""The pit panel, and the strip that follows a stop from the call to the limiter's end."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.terrain import Tyres
from sprites.hud.pen import Pen
from sprites.palette import ACCENT, CYAN, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE
from sprites.tyres import draw_compound

WIDTH = 196
HEAD, ROW_HEIGHT, FOOT = 34, 22, 32
STRIP_SIZE = (WIDTH, 48)
CAP_HEIGHT, WIDEST_CAP = 18, 50


class PitRow(NamedTuple):
    label: str
    value: str
    wanted: bool = True
    tyres: Tyres | None = None


@dataclass(frozen=True)
class PitCard:
    keys: tuple[str, str]
    """What calls a stop and goes to the next row, and what changes a row."""
    advised: bool = False
    automatic: bool = False
    """The car is driving itself."""
    seconds: float | None = None
    """How long the stop that has been called should take."""
    rows: tuple[PitRow, ...] = ()
    """Empty while the panel is shut. The first is the call itself."""
    focus: int = 0

    @property
    def size(self) -> tuple[int, int]:
        return WIDTH, HEAD + ROW_HEIGHT * len(self.rows) + FOOT


def draw_card(pen: Pen, card: PitCard) -> None:
    pen.backing()
    pen.text("PIT STOP", 12, 18, 16, ACCENT)
    pen.text(f"about {card.seconds:.1f} s", WIDTH - 12, 18, 14, TEXT, "midright", 94)
    for index, row in enumerate(card.rows):
        top, lit = HEAD + index * ROW_HEIGHT, index == card.focus
        middle = top + ROW_HEIGHT / 2
        if lit:
            pen.box(5, top, (WIDTH - 10, ROW_HEIGHT), ACCENT, 5)
        pen.text(row.label, 12, middle, 13, NIGHT if lit else MUTED, width=72)
        ink = NIGHT if lit else TEXT if row.wanted else MUTED
        right = WIDTH - 12 - 22 * bool(row.tyres)
        pen.text(row.value, right, middle, 14, ink, "midright", right - 86)
        if row.tyres:
            draw_compound(pen, row.tyres, WIDTH - 20, middle, 10)
    middle = card.size[1] - FOOT / 2
    uses = ("Next", "Change" if card.focus else "Cancel")
    for left, key, words in zip((10, 94), card.keys, uses, strict=True):
        pen.text(words, _draw_cap(pen, key, left, middle) + 4, middle, 11, MUTED)


def draw_advice(pen: Pen, key: str) -> None:
    pen.box(0, 0, STRIP_SIZE, ACCENT, 9)
    pen.text("BOX THIS LAP", 12, 15, 18, NIGHT)
    pen.text("calls the stop", _draw_cap(pen, key, 12, 35) + 6, 35, 13, NIGHT)


def draw_called(pen: Pen, card: PitCard | None) -> None:
    pen.backing()
    pen.text("PITTING", 12, 15, 18, GREEN)
    if card and card.seconds is not None:
        pen.text(f"{card.seconds:.1f} s", STRIP_SIZE[0] - 12, 15, 15, TEXT, "midright")
    if card and card.automatic:
        pen.text("The car drives itself", 12, 35, 13, CYAN)
    elif card:
        pen.text("changes the stop", _draw_cap(pen, card.keys[0], 12, 35) + 6, 35, 13, MUTED)
    else:
        pen.text("at the end of this lap", 12, 35, 13, MUTED)


def draw_limiter(pen: Pen, limit: str, unit: str, automatic: bool) -> None:
    pen.backing()
    pen.box(8, 5, (38, 38), RED, 19)
    pen.box(12, 9, (30, 30), WHITE, 15)
    pen.text(limit, 27, 24, 17, NIGHT, "center")
    pen.text("PIT LIMITER", 56, 16, 18, CYAN)
    words = "The car drives itself" if automatic else f"Keep to {limit} {unit}"
    pen.text(words, 56, 35, 13, MUTED, width=WIDTH - 64)


def draw_clock(pen: Pen, seconds: float, work: float) -> None:
    pen.backing()
    pen.text("IN THE BOX", 12, 19, 13, MUTED)
    pen.text(f"{seconds:.1f}", STRIP_SIZE[0] - 12, 19, 27, TEXT, "midright", 90)
    pen.box(12, 36, (STRIP_SIZE[0] - 24, 6), SLATE, 3)
    pen.box(12, 36, (round((STRIP_SIZE[0] - 24) * work), 6), GREEN, 3)


def _draw_cap(pen: Pen, key: str, left: float, middle: float) -> float:
    """Draws a key's cap, and returns where it ends."""
    words = pen.canvas.measure(key, round(12 * pen.scale), bold=True)[0] / pen.scale
    width = min(max(words + 8, CAP_HEIGHT), WIDEST_CAP)
    pen.box(left, middle - CAP_HEIGHT / 2, (width, CAP_HEIGHT), TEXT, 4)
    pen.text(key, left + width / 2, middle, 12, NIGHT, "center", width - 4)
    return left + width
