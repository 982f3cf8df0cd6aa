"""A spectator's commands: one table gives the keys, the pad's buttons and the bar to click."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pygame import FRect

from game.input.actions import Action, Press
from game.input.signals import Control, Device
from game.ui.page import Hotspot, Page
from game.ui.prompts import CAP_GAP, cap_width, caps_width, draw_caps

LABEL_SIZE = 15
LABEL_GAP = 7
TOOL_GAP = 20


@dataclass(frozen=True)
class Command:
    """An action follows the player's bindings; a control is fixed."""

    key: Control | Action
    button: Control | Action
    act: Callable[[], object]
    repeats: bool = False

    def control(self, page: Page) -> Control:
        asked = self.button if page.device is Device.PAD else self.key
        return page.bindings.controls(asked, page.device)[0] if isinstance(asked, Action) else asked


@dataclass(frozen=True)
class Tool:
    """With no label, it is not on the bar."""

    label: str
    commands: Sequence[Command]
    widest: str = ""
    """Room is kept for this, so that the bar holds still when the label changes."""


def for_control(tools: Sequence[Tool], control: Control) -> Command | None:
    return next((each for each in _commands(tools) if control in (each.key, each.button)), None)


def for_press(tools: Sequence[Tool], press: Press) -> Command | None:
    return next((each for each in _commands(tools) if {each.key, each.button} & press), None)


def bar_width(page: Page, tools: Sequence[Tool]) -> float:
    return sum(_width(page, tool) + TOOL_GAP for tool in tools if tool.label) - TOOL_GAP


def draw_tools(page: Page, tools: Sequence[Tool], area: FRect) -> None:
    """Spread across the area."""
    shown = [tool for tool in tools if tool.label]
    gap = TOOL_GAP + (area.w - bar_width(page, shown)) / max(len(shown) - 1, 1)
    left = area.x
    for tool in shown:
        end = left + _width(page, tool)
        page.spot((left, area.y, end - left, area.h), Hotspot(click=tool.commands[-1].act))
        for command in tool.commands:
            control = command.control(page)
            width = cap_width(page, control)
            draw_caps(page, [control], left, area.centery)
            page.spot((left - 2, area.y, width + CAP_GAP, area.h), Hotspot(click=command.act))
            left += width + CAP_GAP
        page.text(tool.label, (left - CAP_GAP + LABEL_GAP, area.centery), LABEL_SIZE)
        left = end + gap


def _commands(tools: Sequence[Tool]) -> Iterator[Command]:
    return (command for tool in tools for command in tool.commands)


def _width(page: Page, tool: Tool) -> float:
    words = max(page.measure(text, LABEL_SIZE) for text in (tool.label, tool.widest))
    return caps_width(page, [each.control(page) for each in tool.commands]) + LABEL_GAP + words
