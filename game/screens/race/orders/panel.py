"""The panel at the foot of the window: an order's readings, and a button for everything."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_buttons
from race.orders.forecast import Forecast
from sprites.overlays.order_forecast import Reading, gauge_reading
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, mix

PANEL_WIDTH = 832
"""The panel fits between the HUD's map and its dial."""
EDGE, PADDING, GAP = 16, 8, 4
READINGS_HEIGHT, BUTTON_HEIGHT = 64, 30
FULL_HEIGHT = READINGS_HEIGHT + 2 * (BUTTON_HEIGHT + GAP) + 2 * PADDING
TEXT_SIZE = 14
NUDGER = 20
TAB_HEIGHT = 26
GAUGE_TAB_WIDTH, GAUGE_WIDTH = 340, 80


def area_of(page: Page, height: float = FULL_HEIGHT) -> FRect:
    return FRect(0, 0, PANEL_WIDTH, height).move_to(
        midbottom=(WIDTH / 2, page.window.bottom - EDGE)
    )


def draw_panel(
    page: Page,
    readings: Sequence[Reading],
    rows: Sequence[Sequence[Prompt]],
    nudge: Callable[[complex], object],
) -> None:
    """The first reading is the speed and the second the steering: each has arrows to click."""
    area = area_of(page)
    page.panel(area)
    page.spot(area, Hotspot())
    inside = area.inflate(-2 * PADDING, -2 * PADDING)
    width = inside.w / len(readings)
    for column, reading in enumerate(readings):
        box = FRect(inside.x + column * width, inside.y, width, READINGS_HEIGHT)
        _draw_reading(page, box, reading)
        if column:
            page.fill((box.x, box.y + 4, 1, box.h - 10), SLATE)
        if column < len(_NUDGES) <= len(readings):
            _draw_nudgers(page, box, _NUDGES[column], nudge)
    for row, switches in enumerate(rows):
        top = inside.y + READINGS_HEIGHT + GAP + row * (BUTTON_HEIGHT + GAP)
        draw_buttons(page, switches, FRect(inside.x, top, inside.w, BUTTON_HEIGHT), TEXT_SIZE)


def draw_strip(page: Page, switches: Sequence[Prompt]) -> FRect:
    """Draw the panel's last row alone, which is all that shows while the cars move."""
    area = area_of(page, BUTTON_HEIGHT + 2 * PADDING)
    page.panel(area)
    draw_buttons(page, switches, area.inflate(-2 * PADDING, -2 * PADDING), TEXT_SIZE)
    return area


def draw_tab(page: Page, on: FRect, title: str, note: str) -> None:
    width = page.measure(title.upper(), TEXT_SIZE, bold=True) + 32
    tab = FRect(on.x, on.y - TAB_HEIGHT - GAP, width, TAB_HEIGHT)
    page.slab(tab, ACCENT)
    page.text(title.upper(), tab.center, TEXT_SIZE, NIGHT, anchor="center", bold=True)
    if note:
        box = tab.move_to(left=tab.right + GAP, width=page.measure(note, TEXT_SIZE, bold=True) + 32)
        page.slab(box, NIGHT, 0.9)
        page.text(note, box.center, TEXT_SIZE, TEXT, anchor="center", bold=True)


def draw_gauge_tab(page: Page, on: FRect, ahead: Forecast) -> None:
    """Draw the Push gauge over the panel's right end, as it is now and a second on."""
    now, end = ahead.gauges
    if not now.size_s:
        return
    reading = gauge_reading(ahead)
    tab = FRect(0, 0, GAUGE_TAB_WIDTH, TAB_HEIGHT).move_to(bottomright=(on.right, on.y - GAP))
    page.slab(tab, NIGHT, 0.9)
    page.text(reading.title.upper(), (tab.x + 16, tab.centery), 12, MUTED, bold=True, width=80)
    bar = FRect(tab.x + 102, tab.centery - 4, GAUGE_WIDTH, 8)
    page.fill(bar, SLATE)
    page.fill(bar.move_to(w=bar.w * max(now.left, end.left)), mix(reading.colour, NIGHT, 0.55))
    page.fill(bar.move_to(w=bar.w * end.left), reading.colour)
    page.fill((bar.x + bar.w * now.left - 1, bar.y - 3, 2, bar.h + 6), TEXT)
    at, room = (bar.right + 10, tab.centery), tab.right - bar.right - 22
    page.text(reading.value, at, TEXT_SIZE, reading.colour, bold=True, width=room)


_NUDGES = ((-1j, 1j), (-1 + 0j, 1 + 0j))


def _draw_reading(page: Page, box: FRect, reading: Reading) -> None:
    x, room = box.centerx, box.w - 12
    page.text(
        reading.title.upper(), (x, box.y + 9), 12, MUTED, anchor="center", bold=True, width=room
    )
    page.text(
        reading.value, (x, box.y + 31), 21, reading.colour, anchor="center", bold=True, width=room
    )
    page.text(reading.note, (x, box.y + 53), 13, MUTED, anchor="center", width=room)


def _draw_nudgers(
    page: Page, box: FRect, ways: Sequence[complex], nudge: Callable[[complex], object]
) -> None:
    for way, x in zip(ways, (box.x + 6 + NUDGER / 2, box.right - 6 - NUDGER / 2), strict=True):
        button = FRect(0, 0, NUDGER, 34).move_to(center=(x, box.y + 31))
        page.panel(button, SLATE, 5)
        page.arrow(button.center, way.conjugate(), 11, TEXT)
        page.spot(button.inflate(10, 20), Hotspot(click=partial(nudge, way)))
