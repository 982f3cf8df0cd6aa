"""The driving controls at a glance: before the race, on the grid and in the pause menu."""

import math

import numpy as np
from pygame import FRect

from game.input.actions import LABELS, Action
from game.input.signals import Control
from game.screens.kit.page import Page
from game.screens.kit.prompts import caps_width, draw_caps
from rules.arrays import Points
from sprites.palette import ACCENT, PANEL, Paint

ROW_HEIGHT, TIGHTEST_ROW = 28, 26
PADDING = 16
HUD_SIDES, HUD_TOP, HUD_BOTTOM = 228, 96, 16
"""What the HUD takes up round the edges of the window."""
_ROWS: tuple[tuple[str, tuple[Action, ...]], ...] = (
    (LABELS[Action.THROTTLE], (Action.THROTTLE,)),
    (LABELS[Action.BRAKE], (Action.BRAKE,)),
    ("Steer", (Action.STEER_LEFT, Action.STEER_RIGHT)),
    ("Push: grip at a risk", (Action.PUSH,)),
    (LABELS[Action.FIRE], (Action.FIRE,)),
    ("Next target; aim", (Action.NEXT_TARGET, Action.AIM)),
    ("Pit stop", (Action.PIT,)),
    (LABELS[Action.RECOVER], (Action.RECOVER,)),
    ("Orders; why?", (Action.ORDERS, Action.WHY)),
    *((LABELS[a], (a,)) for a in (Action.RESTART, Action.PAUSE)),
)
_CELLS = 1 + len(_ROWS)
"""The title takes the first."""
TALL = FRect(0, 0, 250, ROW_HEIGHT * _CELLS + 24)
WIDE = FRect(0, 0, 480, ROW_HEIGHT * math.ceil(_CELLS / 2) + 24)


def draw_legend(page: Page, area: FRect, paint: Paint = PANEL) -> None:
    """In as many columns as the area's height calls for."""
    page.panel(area, paint)
    rows = int(area.h / TIGHTEST_ROW)
    rows = math.ceil(_CELLS / math.ceil(_CELLS / rows))
    pitch = min(ROW_HEIGHT, (area.h - 8) / rows)
    column_width = area.w / math.ceil(_CELLS / rows)
    top = area.centery - (rows - 1) * pitch / 2
    page.text("CONTROLS", (area.x + PADDING, top), 14, ACCENT, bold=True)
    for cell, (label, actions) in enumerate(_ROWS, 1):
        column, row = divmod(cell, rows)
        left, y = area.x + column * column_width + PADDING, top + row * pitch
        room = column_width - 2 * PADDING
        controls = _fitting(page, actions, room - page.measure(label, 16) - 8)
        width = caps_width(page, controls)
        draw_caps(page, controls, left + room - width, y)
        page.text(label, (left, y), 16, width=max(room - width - 8, 1))


def clearest_place(page: Page, road_px: Points) -> FRect:
    """The shape and corner, in the space inside the HUD, furthest from a stretch of road."""
    free = page.window.inflate(-2 * HUD_SIDES, -HUD_TOP - HUD_BOTTOM)
    free.top = page.window.top + HUD_TOP

    def clearance(area: FRect) -> int:
        rect = page.pixels(area)
        across = np.maximum(abs(road_px.real - rect.centerx) - rect.w / 2, 0)
        down = np.maximum(abs(road_px.imag - rect.centery) - rect.h / 2, 0)
        return round(float(np.hypot(across, down).min()))

    anchors = ("midbottom", "bottomright", "bottomleft", "midtop", "topright", "topleft")
    places = (shape.move_to(**{at: getattr(free, at)}) for shape in (WIDE, TALL) for at in anchors)
    return max(places, key=clearance)


def _fitting(page: Page, actions: tuple[Action, ...], room: float) -> list[Control]:
    """The first control of each action, and their second ones too if there is room."""
    bound = [page.bindings.controls(action, page.device) for action in actions]
    every = [control for controls in zip(*bound, strict=False) for control in controls]
    return every if caps_width(page, every) <= room else every[: len(actions)]
