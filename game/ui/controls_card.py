"""The driving controls at a glance: before the race, on the grid and in the pause menu."""

import math
from collections.abc import Collection, Sequence

import numpy as np
from pygame import FRect

from game.input.actions import LABELS, Action
from game.input.party import PlayerInput
from game.input.signals import Control
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import Prompt, caps_width, draw_caps, draw_prompt_bar, prompts_width
from rules.arrays import Points
from sprites.palette import ACCENT, PANEL, Paint

ROW_HEIGHT, TIGHTEST_ROW = 28, 26
PADDING = 16
HUD_SIDES, HUD_TOP, HUD_BOTTOM = 228, 96, 16
"""What the HUD takes up round the edges of the window."""
BESIDE_THE_MENU = (WIDTH - MARGIN, 192)
"""The legend's top right corner in a pause."""
CLEAR_ENOUGH = 130
"""The legend takes the first place that is this far from the road and the cars."""
PARTY_COLUMN, PARTY_LABELS = 104, 150

Rows = tuple[tuple[str, tuple[Action, ...]], ...]
_ROWS: Rows = (
    (LABELS[Action.THROTTLE], (Action.THROTTLE,)),
    (LABELS[Action.BRAKE], (Action.BRAKE,)),
    ("Steer", (Action.STEER_LEFT, Action.STEER_RIGHT)),
    ("Push: slide in a turn", (Action.PUSH,)),
    (LABELS[Action.FIRE], (Action.FIRE,)),
    ("Next target; aim", (Action.NEXT_TARGET, Action.AIM)),
    ("Use; next to use", (Action.USE, Action.NEXT_USE)),
    ("Pit stop", (Action.PIT,)),
    (LABELS[Action.RECOVER], (Action.RECOVER,)),
    ("Orders; why?", (Action.ORDERS, Action.WHY)),
    (LABELS[Action.RESTART], (Action.RESTART,)),
    ("Camera; pause", (Action.CAMERA, Action.PAUSE)),
)
_CELLS = len(_ROWS)
"""The title takes the first cell. Where every row applies, Restart makes room for it."""
TALL = FRect(0, 0, 250, ROW_HEIGHT * _CELLS + 24)
WIDE = FRect(0, 0, 480, ROW_HEIGHT * math.ceil(_CELLS / 2) + 24)
SEAT_ROWS: Rows = (
    ("Throttle; brake", (Action.THROTTLE, Action.BRAKE)),
    ("Steer", (Action.STEER_LEFT, Action.STEER_RIGHT)),
    ("Push", (Action.PUSH,)),
    (LABELS[Action.FIRE], (Action.FIRE,)),
    ("Target; aim", (Action.NEXT_TARGET, Action.AIM)),
    ("Use; next", (Action.USE, Action.NEXT_USE)),
    ("Pit; change", (Action.PIT, Action.PIT_CHANGE)),
    (LABELS[Action.RECOVER], (Action.RECOVER,)),
)
"""What each person has in split screen."""
SEAT_CARDS = (
    FRect(0, 0, 408, TIGHTEST_ROW * len(SEAT_ROWS) / 2 + 12),
    FRect(0, 0, 208, TIGHTEST_ROW * len(SEAT_ROWS) + 12),
)
"""A seat's card has two shapes: in two columns, and in one."""
_REMINDERS = {
    Action.PUSH: "Push",
    Action.FIRE: "Fire",
    Action.USE: "Use",
    Action.PAUSE: "All controls",
}
"""All that the grid shows to someone who knows the controls."""

Without = Collection[Action]
"""The actions that do nothing in this race."""


def draw_legend(page: Page, area: FRect, paint: Paint = PANEL, *, without: Without = ()) -> None:
    """The legend has as many columns as the area's height calls for, and no empty rows."""
    if len(_offered(_ROWS, without)) == _CELLS:
        without = (*without, Action.RESTART)
    offered, columns = _offered(_ROWS, without), math.ceil(_CELLS / int(area.h / TIGHTEST_ROW))
    most_rows, rows = math.ceil(_CELLS / columns), math.ceil((len(offered) + 1) / columns)
    pitch, column_width = min(ROW_HEIGHT, (area.h - 8) / most_rows), area.w / columns
    page.panel(area.inflate(0, (rows - most_rows) * pitch), paint)
    top = area.centery - (rows - 1) * pitch / 2
    page.text("CONTROLS", (area.x + PADDING, top), 14, ACCENT, bold=True)
    for cell, (label, actions) in enumerate(offered, 1):
        column, row = divmod(cell, rows)
        left, y = area.x + column * column_width + PADDING, top + row * pitch
        _draw_row(page, label, actions, left, y, column_width - 2 * PADDING)


def draw_reminders(page: Page, area: FRect, without: Without) -> None:
    draw_prompt_bar(page, _reminders(without), *area.center)


def reminders_shape(page: Page, without: Without) -> FRect:
    return FRect(0, 0, prompts_width(page, _reminders(without)) + 2 * PADDING, 40)


def draw_seat_controls(page: Page, area: FRect, columns: int = 1, without: Without = ()) -> None:
    rows, width = math.ceil(len(SEAT_ROWS) / columns), (area.w + PADDING) / columns
    for cell, (label, actions) in enumerate(_offered(SEAT_ROWS, without)):
        column, row = divmod(cell, rows)
        y = area.y + (row + 0.5) * area.h / rows
        _draw_row(page, label, actions, area.x + column * width, y, width - PADDING)


def draw_party_legend(page: Page, party: Sequence[PlayerInput], without: Without) -> None:
    """A column for each half of the keyboard that is in use, and one for the pads."""
    kinds, rows = {member.name: member for member in party}, _offered(SEAT_ROWS, without)
    size = PARTY_LABELS + PARTY_COLUMN * len(kinds) + PADDING, ROW_HEIGHT * len(rows) + 52
    area = FRect((0, 0), size).move_to(topright=BESIDE_THE_MENU)
    page.panel(area)
    ys = [area.y + 26 + ROW_HEIGHT * row for row in range(len(rows) + 1)]
    for (label, _), y in zip(rows, ys[1:], strict=True):
        page.text(label, (area.x + PADDING, y), 16)
    room = PARTY_COLUMN - 12
    for column, (name, member) in enumerate(kinds.items()):
        x = area.x + PARTY_LABELS + (column + 0.5) * PARTY_COLUMN
        page.text(name.upper(), (x, ys[0]), 14, ACCENT, anchor="center", bold=True, width=room)
        for (_, actions), y in zip(rows, ys[1:], strict=True):
            keys = [member.bindings.controls(action, member.device)[0] for action in actions]
            draw_caps(page, keys, x - caps_width(page, keys) / 2, y)


def _offered(rows: Rows, without: Without) -> Rows:
    return tuple(row for row in rows if row[1][0] not in without)


def _reminders(without: Without) -> list[Prompt]:
    return [Prompt(label, (each,)) for each, label in _REMINDERS.items() if each not in without]


def _draw_row(
    page: Page, label: str, actions: tuple[Action, ...], left: float, y: float, room: float
) -> None:
    controls = _fitting(page, actions, room - page.measure(label, 16) - 8)
    width = caps_width(page, controls)
    draw_caps(page, controls, left + room - width, y)
    page.text(label, (left, y), 16, width=max(room - width - 8, 1))


def clearest_place(page: Page, road_px: Points, shapes: Sequence[FRect]) -> FRect:
    """The shape and corner, in the space inside the HUD, furthest from these points."""
    sides, top = HUD_SIDES * page.hud_share, HUD_TOP * page.hud_share
    free = page.window.inflate(-2 * sides, -top - HUD_BOTTOM)
    free.top = page.window.top + top

    def clearance(area: FRect) -> int:
        rect = page.pixels(area)
        across = np.maximum(abs(road_px.real - rect.centerx) - rect.w / 2, 0)
        down = np.maximum(abs(road_px.imag - rect.centery) - rect.h / 2, 0)
        return round(min(float(np.hypot(across, down).min()), CLEAR_ENOUGH * page.scale))

    anchors = ("midbottom", "bottomright", "bottomleft", "midtop", "topright", "topleft")
    places = (shape.move_to(**{at: getattr(free, at)}) for shape in shapes for at in anchors)
    return max(places, key=clearance)


def _fitting(page: Page, actions: tuple[Action, ...], room: float) -> list[Control]:
    """The first control of each action, and their second ones too if there is room."""
    bound = [page.bindings.controls(action, page.device) for action in actions]
    every = [control for controls in zip(*bound, strict=False) for control in controls]
    return every if caps_width(page, every) <= room else every[: len(actions)]
