"""Larger text on any screen: each line grows into the room that the screen's layout leaves it.

A page notes its lines and boxes as it is drawn. A line stays inside the box that it was on and
clear of all else, and the lines of a column or a row grow together.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import pygame

from sprites.canvas import Anchor, Canvas

STEPS = 6
LARGE_ENOUGH = 30
"""No line grows past this size, in the layout's units."""
CLEARANCE = 5
"""This much is kept clear to the left and right of a line that has grown."""


class TextLine(NamedTuple):
    """A line of text as it was asked for, measured in pixels."""

    text: str
    at: tuple[int, int]
    size: float
    anchor: Anchor
    bold: bool
    width: int | None
    grows: bool


class TextEnlarger:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._lines: list[TextLine] = []
        self._boxes: list[pygame.Rect] = []
        self._sizes: list[float] = []
        """The size of each line of the page that was last settled."""
        self._settled: object = None

    def begin(self) -> None:
        self._lines, self._boxes = [], []

    def note_box(self, box: pygame.Rect) -> None:
        self._boxes.append(box)

    def size_for(self, line: TextLine) -> float:
        index = len(self._lines)
        self._lines.append(line)
        return self._sizes[index] if index < len(self._sizes) else line.size

    def size_for_pen(
        self, text: str, at: tuple[int, int], size: float, anchor: Anchor, width: int | None
    ) -> float:
        return self.size_for(TextLine(text, at, size, anchor, True, width, width is not None))

    def settle(self) -> bool:
        """Whether the page was drawn with the right sizes. If not, draw it again."""
        page = (self._lines, self._boxes, self._canvas.size, self._canvas.text_size)
        if page == self._settled:
            return True
        used, self._settled = self._sizes, page
        self._sizes = _Solver(self._canvas, self._lines, self._boxes).sizes()
        return self._sizes == used


class _Solver:
    def __init__(self, canvas: Canvas, lines: Sequence[TextLine], boxes: list[pygame.Rect]) -> None:
        self._canvas, self._lines, self._boxes = canvas, lines, boxes
        self._sizes = [line.size for line in lines]
        self._first = [self._rect(line, line.size) for line in lines]
        self._rects = self._first.copy()
        self._homes = [self._home(rect) for rect in self._first]

    def sizes(self) -> list[float]:
        groups = self._groups()
        for step in range(1, STEPS + 1):
            share = 1 + (self._canvas.text_size - 1) * step / STEPS
            groups = [group for group in groups if self._grow(group, share)]
        return self._sizes

    def _groups(self) -> list[list[int]]:
        """Lines grow in groups: columns, and rows of the lines that are in no column."""
        columns = {
            index: (line.at[0], line.anchor, line.size, self._homes[index].size)
            for index, line in enumerate(self._lines)
            if line.grows and line.text
        }
        counts = Counter(columns.values())
        groups: defaultdict[Hashable, list[int]] = defaultdict(list)
        for index, column in columns.items():
            line = self._lines[index]
            groups[column if counts[column] > 1 else (line.at[1], line.size)].append(index)
        return list(groups.values())

    def _grow(self, group: list[int], share: float) -> bool:
        """A group grows as one, but a line that has filled its own width is left behind."""
        before = self._sizes.copy(), self._rects.copy()
        grown = []
        for index in group:
            line = self._lines[index]
            size = min(line.size * share, max(LARGE_ENOUGH * self._canvas.scale, line.size))
            rect = self._rect(line._replace(width=None), size)
            if line.width is None or rect.width <= line.width:
                self._sizes[index], self._rects[index] = size, rect
                grown.append(index)
        if not (fits := all(map(self._has_room, grown))):
            self._sizes, self._rects = before
        return fits

    def _has_room(self, index: int) -> bool:
        """What a line touched as it was designed is no obstacle, and nor is a twin of its box."""
        first, rect, home = self._first[index], self._rects[index], self._homes[index]
        wide, was = (each.inflate(2 * CLEARANCE * self._canvas.scale, 0) for each in (rect, first))
        if not (home.union(was).contains(wide) and self._canvas.rect.union(first).contains(rect)):
            return False
        for other in wide.collidelistall(self._rects):
            close = was.colliderect(self._first[other]) and not rect.colliderect(self._rects[other])
            if other != index and not close:
                return False
        boxes = (self._boxes[box] for box in wide.collidelistall(self._boxes))
        return all(
            box.size == home.size
            or first.colliderect(box)
            or (was.colliderect(box) and not rect.colliderect(box))
            for box in boxes
        )

    def _home(self, rect: pygame.Rect) -> pygame.Rect:
        """The smallest box that a line lies on."""
        under = (self._boxes[box] for box in rect.collidelistall(self._boxes))
        middle = rect.inflate(0, -rect.height // 2)
        homes = [box for box in under if box.contains(middle)]
        return min(homes, key=lambda box: box.w * box.h, default=self._canvas.rect)

    def _rect(self, line: TextLine, size: float) -> pygame.Rect:
        """At some sizes a line is drawn a pixel higher than it measures."""
        width, height = self._canvas.measure(line.text, size, bold=line.bold)
        width = width if line.width is None else min(width, line.width)
        return pygame.Rect(0, 0, width, height).move_to(**{line.anchor: line.at}).inflate(0, 2)
