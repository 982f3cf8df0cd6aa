"""All that a broadcast lays over the race."""

import math
from collections.abc import Sequence

import pygame

from maps.course import MAX_LAPS, Course
from race.broadcast.director import Subject
from race.broadcast.highlights import WORTH_A_CLIP, cars_in, drama
from race.frames.frame import Frame
from race.setup import Setup
from rules.events import (
    Event,
    Finish,
    Lap,
    Penalty,
    PitStop,
    RainChange,
    Retirement,
    SafetyCar,
    Spare,
)
from sprites.broadcast.captions import HEIGHT, Caption, caption_of, draw_caption, fight_caption
from sprites.broadcast.card import CARD_SIZE, draw_card
from sprites.broadcast.tower import draw_tower, tower_size
from sprites.canvas import Canvas
from sprites.effects.jolts import jumped
from sprites.hud import messages
from sprites.hud.damage import DAMAGE_SIZE, draw_damage
from sprites.hud.layout import MARGIN, Layout
from sprites.hud.losses import RecentLosses
from sprites.hud.minimap import MINIMAP_SIZE, RaceMinimap
from sprites.hud.strategy import StrategyPanels

GAP = 6
NEWS_S = 3.5
ROOM_FOR_STRATEGY = 1200
FOR_EVERYONE = (Retirement, Spare, Finish, Lap, PitStop, Penalty, RainChange, SafetyCar)
"""Other news is told only of the cars on screen."""
WEIGHTS = {SafetyCar: 12.0, RainChange: 8.0, Penalty: 5.0, PitStop: 1.0}
"""What makes a caption but no clip has these weights, to set beside other news's `drama`."""
HIGHEST_CAPTION = 48


class BroadcastGraphics:
    def __init__(self, canvas: Canvas, course: Course, setup: Setup, frame: Frame) -> None:
        self.metric = False
        self.caption_raised = 20.0
        self.rows: dict[int, pygame.Rect] = {}
        """Where the tower last showed each car."""
        self._canvas, self._setup, self._course = canvas, setup, course
        self._layout, self._minimap = Layout(canvas), RaceMinimap(course, setup)
        self._losses, self._time_s = RecentLosses(frame), frame.time_s
        self._strategy = StrategyPanels(course, setup)
        self._news: Event | None = None

    def update(self, frame: Frame, events: Sequence[Event], subject: Subject) -> None:
        if jumped(self._time_s, frame.time_s):
            self._losses, self._news = RecentLosses(frame), None
        self._losses.update(frame, events)
        self._strategy.update(frame)
        self._time_s = frame.time_s
        if self._news and not _is_news(self._news, frame, subject):
            self._news = None
        for event in events:
            bigger = _weight(event) >= (_weight(self._news) if self._news else -math.inf)
            if bigger and _is_news(event, frame, subject) and caption_of(event, self._setup):
                self._news = event

    def draw(self, frame: Frame, subject: Subject, about: Event | None) -> None:
        """`about` is what a clip shows. It is captioned in place of the news."""
        layout, setup, car = self._layout, self._setup, subject.car
        layout.fit(self._scale_that_fits())
        pen = layout.pen(layout.edge(tower_size(setup), "topleft"))
        self.rows = draw_tower(pen, frame, setup, self._course, car, subject.rival)
        pen = layout.pen(layout.edge(CARD_SIZE, "topright"))
        draw_card(pen, frame, setup, car, metric=self.metric)
        down = CARD_SIZE[1] + GAP
        if setup.rules.damage:
            pen = layout.pen(layout.edge(DAMAGE_SIZE, "topright", down))
            draw_damage(pen, frame, car, self._losses.hit_s[car], setup.entrants[car].car.kind)
            down += DAMAGE_SIZE[1] + GAP
        self._minimap.draw_cars(layout.pen(layout.edge(MINIMAP_SIZE, "topright", down)), frame, car)
        self._draw_strategy(frame, car)
        if frame.time_s < messages.GREEN_S:
            pen = layout.pen(layout.edge(messages.LIGHTS_SIZE, "midtop", 74 if about else 0))
            messages.draw_lights(pen, frame.lights, go=frame.time_s >= 0)
        if caption := self._caption(frame, subject, about or self._news):
            draw_caption(self._canvas, caption, self.caption_raised)

    def free_area(self) -> pygame.Rect:
        """The area between the panels, in pixels."""
        scale, side = self._canvas.hud_scale, tower_size(self._setup)[0] + MARGIN
        area = self._canvas.rect.inflate(-2 * side * scale, 0)
        area.height -= round((MARGIN + self.caption_raised + HEIGHT) * scale)
        return area

    def _draw_strategy(self, frame: Frame, car: int) -> None:
        """The panels go beside the driver's card, where the picture is wide enough."""
        layout, down = self._layout, 0
        if layout.room[0] < ROOM_FOR_STRATEGY:
            return
        for _, size, draw in self._strategy.panels(frame, car, None, metric=self.metric):
            area = layout.edge(size, "topright", down)
            draw(layout.pen(area.move(-(CARD_SIZE[0] + GAP) * layout.scale, 0)))
            down += size[1] + GAP

    def _scale_that_fits(self) -> float:
        """With large text, the panels at the sides grow only until they reach the caption."""
        canvas, right = self._canvas, CARD_SIZE[1] + DAMAGE_SIZE[1] + MINIMAP_SIZE[1] + 2 * GAP
        above_px = canvas.size[1] - (MARGIN + HIGHEST_CAPTION + HEIGHT) * canvas.hud_scale
        return max(above_px / (MARGIN + max(tower_size(self._setup)[1], right)), canvas.scale)

    def _caption(self, frame: Frame, subject: Subject, event: Event | None) -> Caption | None:
        if event:
            return caption_of(event, self._setup)
        if frame.time_s < 0:
            laps = self._setup.laps
            length = f"{laps} LAP{'S' * (laps > 1)}" if laps < MAX_LAPS else "TODAY"
            return Caption(length, self._course.title)
        if subject.rival is None:
            return None
        return fight_caption(frame, self._course, self._setup, subject.car, subject.rival)


def _weight(event: Event) -> float:
    return next((w for kind, w in WEIGHTS.items() if isinstance(event, kind)), drama(event))


def _is_news(event: Event, frame: Frame, subject: Subject) -> bool:
    seen = subject.car in cars_in(event) and drama(event) >= WORTH_A_CLIP
    return frame.time_s - event.time_s < NEWS_S and (seen or isinstance(event, FOR_EVERYONE))
