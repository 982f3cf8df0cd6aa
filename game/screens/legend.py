"""The driving controls at a glance, for the grid and the pause menu."""

import numpy as np
from pygame import FRect

from game.input.actions import LABELS, Action
from game.input.signals import Control
from game.screens.kit.page import Page
from game.screens.kit.prompts import caps_width, draw_caps
from rules.arrays import Points
from sprites.palette import ACCENT

ROW_HEIGHT = 30
PADDING = 16
HUD_SIDES, HUD_TOP, HUD_BOTTOM = 228, 96, 16
"""What the HUD takes up round the edges of the window."""
_ROWS: tuple[tuple[str, tuple[Action, ...]], ...] = (
    (LABELS[Action.THROTTLE], (Action.THROTTLE,)),
    (LABELS[Action.BRAKE], (Action.BRAKE,)),
    ("Steer", (Action.STEER_LEFT, Action.STEER_RIGHT)),
    ("Push: more grip, at a risk", (Action.PUSH,)),
    *((LABELS[action], (action,)) for action in (Action.RECOVER, Action.RESTART, Action.PAUSE)),
)
LEGEND = FRect(0, 0, 280, 50 + ROW_HEIGHT * len(_ROWS))


def draw_legend(page: Page, area: FRect) -> None:
    page.panel(area)
    page.text("CONTROLS", (area.x + PADDING, area.y + 22), 14, ACCENT, bold=True)
    for row, (label, actions) in enumerate(_ROWS):
        y = area.y + 40 + (row + 0.5) * ROW_HEIGHT
        controls = _fitting(page, actions, area.w / 2)
        width = caps_width(page, controls)
        draw_caps(page, controls, area.right - PADDING - width, y)
        page.text(label, (area.x + PADDING, y), 16, width=area.w - 2 * PADDING - width - 8)


def clearest_place(page: Page, road_px: Points) -> FRect:
    """The corner of the space inside the HUD that is furthest from a stretch of road."""
    free = page.window.inflate(-2 * HUD_SIDES, -HUD_TOP - HUD_BOTTOM)
    free.top = page.window.top + HUD_TOP

    def clearance(area: FRect) -> int:
        rect = page.pixels(area)
        across = np.maximum(abs(road_px.real - rect.centerx) - rect.w / 2, 0)
        down = np.maximum(abs(road_px.imag - rect.centery) - rect.h / 2, 0)
        return round(float(np.hypot(across, down).min()))

    corners = ("bottomright", "bottomleft", "topright", "topleft")
    return max((LEGEND.move_to(**{at: getattr(free, at)}) for at in corners), key=clearance)


def _fitting(page: Page, actions: tuple[Action, ...], room: float) -> list[Control]:
    """The first control of each action, and their second ones too if there is room."""
    bound = [page.bindings.controls(action, page.device) for action in actions]
    every = [control for controls in zip(*bound, strict=False) for control in controls]
    return every if caps_width(page, every) <= room else every[: len(actions)]
