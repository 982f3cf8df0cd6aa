"""The whole HUD for one car."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

import pygame

from ai.guidance import Cue
from maps.course import Course
from race.frame import Flag, Frame, Notice, Out, PitPhase
from race.setup import Setup
from rules.combat.aim import Hold
from rules.events import Event, Lap, Retirement, Sector
from rules.terrain import Surface
from sprites.camera import Camera, Lens
from sprites.canvas import Anchor, Canvas
from sprites.effects.jolts import jumped
from sprites.hud import dial, losses, messages, standings, timing
from sprites.hud.chase import CHASE_SIZE, Chase, draw_chase
from sprites.hud.cue import CUE_SIZE, draw_cue
from sprites.hud.damage import DAMAGE_SIZE, draw_damage
from sprites.hud.layout import MARGIN, Layout, RoadAhead
from sprites.hud.messages import Message
from sprites.hud.minimap import MINIMAP_SIZE, Minimap
from sprites.hud.pit_card import PitCard, draw_card
from sprites.hud.strategy import Strategy
from sprites.hud.weapons import WEAPONS_SIZE, draw_weapons
from sprites.palette import AMBER

GAP = 6
FADE_OUT_S = 0.3
FAINTEST_CARD = 0.7
"""The pit panel is in use, so the road ahead only shows through it."""
FULL_HEIGHT = 700
"""In the HUD's units. A lower view has the compact HUD."""
DAMAGE_SHOWN_S = 5.0
CUE_ASIDE = 105
"""From the edge of the road to the middle of the cue."""
CUE_AHEAD = 70
CUE_KEEPS_CLEAR = (2 * 220, 2 * 92)
"""The width and height that the panels round the edges take up."""


class Hud:
    """Each frame: `update`, then `draw`. It fills the canvas's present viewport."""

    def __init__(
        self, canvas: Canvas, course: Course, setup: Setup, personal_best_s: float | None = None
    ) -> None:
        self.personal_best_s = personal_best_s
        """The lap time to beat. It falls when a person beats it."""
        self.chase: Chase | None = None
        """In a time trial, it shows instead of the place."""
        self.compact = False
        """For split screen: fewer places and lap times."""
        self._canvas, self._course, self._setup = canvas, course, setup
        self._layout = Layout(canvas)
        self._minimap = Minimap(course, setup)
        self._strategy = Strategy(course, setup)
        self._sectors: dict[int, list[Sector]] = {}
        self._news: dict[int, tuple[float, Message]] = {}
        self._names = [entrant.driver for entrant in setup.entrants]
        self._losses: losses.Losses | None = None
        self._retirements: dict[int, Retirement] = {}
        self._banner_at: Anchor = "midtop"
        self._time_s = -math.inf

    def update(self, frame: Frame, events: Sequence[Event]) -> None:
        """Take in all that happened since the last frame."""
        if frame.time_s < self._time_s:
            self._sectors.clear()
        if self._losses is None or jumped(self._time_s, frame.time_s):
            self._news.clear()
            self._losses = losses.Losses(frame)
        self._losses.update(frame, events)
        self._strategy.update(frame)
        self._time_s = frame.time_s
        for event in events:
            if isinstance(event, Retirement):
                self._retirements[event.car] = event
            if told := messages.announcement(event):
                everyone = range(len(self._names))
                self._news |= dict.fromkeys(everyone, (frame.time_s + messages.NEWS_S, told))
            elif isinstance(event, Sector):
                earlier = self._sectors.get(event.car, []) if event.sector else []
                self._sectors[event.car] = [*earlier, event]
            elif news := self._news_of(event):
                self._news[news[0]] = frame.time_s + messages.NEWS_S, news[1]

    def draw(
        self,
        frame: Frame,
        camera: Camera,
        *,
        cue: Cue | None = None,
        metric: bool = False,
        recover_key: str | None = None,
        fire_key: str | None = None,
        pit: PitCard | None = None,
        crowded: bool = False,
    ) -> None:
        """For the camera's car. The keys are named in prompts, if a person drives it.

        Where other panels make it `crowded`, only the top corners grow for large text.
        """
        lower_scale = self._canvas.scale if crowded else math.inf
        car, lens = camera.car, camera.lens(self._canvas.size)
        road = RoadAhead(self._course, frame, car, lens)
        self._layout.begin(frame.time_s)
        self._layout.fit(lower_scale)
        self._draw_car(frame, car, road, metric=metric)
        self._layout.fit()
        self._draw_timing_and_strategy(frame, car, road, pit, metric=metric)
        self._draw_race(frame, car, road)
        self._layout.fit(lower_scale)
        self._draw_weapons(frame, car, road, fire_key)
        self._draw_map(frame, car, road)
        self._draw_damage(frame, car, road)
        if frame.out[car]:
            verdict = messages.out_message(Out(frame.out[car]), self._retirements.get(car))
            pen = self._layout.pen(self._banner(verdict, "midtop"))
            messages.draw_banner(pen, verdict)
        elif frame.time_s < messages.GREEN_S:
            self._draw_lights(frame, car)
        else:
            self._draw_message(frame, car, road, recover_key)
        if cue and frame.pit.item(car) <= PitPhase.CALLED:
            self._draw_cue(frame, car, cue, lens, road, metric=metric)

    def _news_of(self, event: Event) -> tuple[int, Message] | None:
        if isinstance(event, Lap):
            return self._lap_news(event)
        return messages.news_of(event, self._names)

    def _lap_news(self, lap: Lap) -> tuple[int, Message] | None:
        to_beat = self.personal_best_s
        beaten = lap.car in self._setup.seats and to_beat is not None and lap.seconds < to_beat
        if beaten:
            self.personal_best_s = lap.seconds
        message = messages.lap_message(lap, self._setup.laps, personal_best=beaten)
        return (lap.car, message) if message and lap.lap < self._setup.laps else None

    @property
    def _brief(self) -> bool:
        return self.compact or self._layout.room[1] < FULL_HEIGHT

    def _banner(self, message: Message, anchor: Anchor, down: float = 0) -> pygame.Rect:
        """No wider than the space between the corner panels."""
        between = round(self._layout.room[0]) - 2 * (MARGIN + standings.WIDTH + GAP)
        return self._layout.edge((min(message.size[0], between), message.size[1]), anchor, down)

    def _draw_race(self, frame: Frame, car: int, road: RoadAhead) -> None:
        layout, setup = self._layout, self._setup
        area = layout.edge(CHASE_SIZE if self.chase else standings.PLACE_SIZE, "topleft")
        pen = layout.yielding("place", area, road)
        layout.claim(area)
        if self.chase:
            draw_chase(pen, frame, car, self.chase)
        else:
            standings.draw_place(pen, frame, setup, car)
        if len(setup.entrants) > 1 and not self._layout.small:
            rows = standings.FEWEST_ROWS if self._brief else standings.ROWS
            size, down = standings.order_size(setup, rows), standings.PLACE_SIZE[1] + GAP
            if panel := self._layout.panel("order", layout.edge(size, "topleft", down), road):
                standings.draw_order(panel, frame, setup, [car], rows)

    def _draw_map(self, frame: Frame, car: int, road: RoadAhead) -> None:
        if panel := self._layout.shrunk(
            "minimap", self._layout.corner(MINIMAP_SIZE, "bottomleft"), road
        ):
            self._minimap.draw(panel, frame, car)

    def _draw_car(self, frame: Frame, car: int, road: RoadAhead, *, metric: bool) -> None:
        if pen := self._layout.shrunk(
            "dial", self._layout.corner(dial.DIAL_SIZE, "bottomright"), road
        ):
            dial.draw_dial(pen, frame, car, metric=metric)

    def _draw_timing_and_strategy(
        self, frame: Frame, car: int, road: RoadAhead, pit: PitCard | None, *, metric: bool
    ) -> None:
        """While the pit panel is open, it has the timing's place."""
        layout = self._layout
        to_beat = self.personal_best_s if car in self._setup.seats else None
        usual = timing.BRIEF_SIZE if self._brief else timing.timing_size(to_beat)
        size = pit.size if pit and pit.rows else usual
        pen = layout.yielding("timing", layout.edge(size, "topright"), road)
        layout.claim(pen.area)
        if pit and pit.rows:
            replace(pen, opacity=max(pen.opacity, FAINTEST_CARD)).steady(draw_card, pit)
        else:
            timing.draw_timing(pen, frame, car, self._sectors.get(car, []), to_beat)
        down = size[1] + GAP
        for name, size, draw in self._strategy.panels(frame, car, pit, metric=metric):
            if panel := self._layout.panel(name, layout.edge(size, "topright", down), road):
                draw(panel)
                down += size[1] + GAP

    def _draw_weapons(self, frame: Frame, car: int, road: RoadAhead, key: str | None) -> None:
        """With the surface's name, over the dial or, if that is taken, beside it."""
        layout, up = self._layout, dial.DIAL_SIZE[1] * self._layout.shrink + GAP
        face = self._layout.corner(dial.DIAL_SIZE, "bottomright")
        area = layout.edge(dial.SURFACE_SIZE, "bottomright", -up).move_to(centerx=face.centerx)
        if frame.surface.item(car) != Surface.PAVEMENT and (
            pen := self._layout.panel("surface", area, road)
        ):
            dial.draw_surface(pen, Surface(frame.surface[car]))
        area = layout.edge(WEAPONS_SIZE, "bottomright", -up - dial.SURFACE_SIZE[1] - GAP)
        if beside := layout.small or not layout.is_free(area):
            area.bottomright = face.move(-GAP * layout.scale, 0).bottomleft
        idle = (Hold.UNARMED, Hold.COLD) if beside else (Hold.UNARMED,)
        armed = frame.hold.item(car) not in idle and not frame.out[car]
        if armed and (pen := self._layout.panel("weapons", area, road)):
            draw_weapons(pen, frame, self._setup, car, key)

    def _draw_damage(self, frame: Frame, car: int, road: RoadAhead) -> None:
        if self._losses is None or not self._setup.rules.damage:
            return
        layout, up = self._layout, MINIMAP_SIZE[1] + GAP
        hit_s, area = self._losses.hit_s[car], self._layout.corner(DAMAGE_SIZE, "bottomleft", up)
        shown = not self._layout.small or frame.time_s - hit_s.max() < DAMAGE_SHOWN_S
        if shown and (pen := self._layout.shrunk("damage", area, road)):
            draw_damage(pen, frame, car, hit_s)
        up = round((up + DAMAGE_SIZE[1] + GAP) * self._layout.shrink)
        for row, words in enumerate(self._losses.lines(car, frame.time_s)):
            area = layout.edge(losses.LINE_SIZE, "bottomleft", -up - row * losses.LINE_PITCH)
            if pen := self._layout.panel(f"loss {row}", area, road):
                losses.draw_loss(pen, words)

    def _draw_lights(self, frame: Frame, car: int) -> None:
        opacity = min((messages.GREEN_S - frame.time_s) / FADE_OUT_S, 1)
        pen = self._layout.pen(self._layout.edge(messages.LIGHTS_SIZE, "midtop"), opacity)
        messages.draw_lights(pen, frame.lights, go=frame.time_s >= 0)
        if message := self._message(frame, car, None)[0]:
            area = self._banner(message, "midtop", messages.LIGHTS_SIZE[1] + GAP)
            messages.draw_banner(self._layout.pen(area), message)

    def _message(self, frame: Frame, car: int, key: str | None) -> tuple[Message | None, float]:
        """A notice comes before news, and news before a flag. With its opacity."""
        if notice := messages.notice_message(Notice(frame.notice[car]), key):
            return notice, 1.0
        until_s, news = self._news.get(car, (-math.inf, None))
        if until_s > frame.time_s:
            return news, min((until_s - frame.time_s) / FADE_OUT_S, 1)
        return messages.FLAGS.get(Flag(frame.flag[car])), 1.0

    def _draw_message(self, frame: Frame, car: int, road: RoadAhead, key: str | None) -> None:
        """At the top or the bottom, whichever is clear of the road ahead."""
        layout = self._layout
        message, opacity = self._message(frame, car, key)
        if message is None:
            self._banner_at = "midtop"
            return
        other: Anchor = "midbottom" if self._banner_at == "midtop" else "midtop"
        here, there = (self._banner(message, at) for at in (self._banner_at, other))
        if road.passes_under(here) and not road.passes_under(there) and layout.is_free(there):
            self._banner_at, here = other, there
        messages.draw_banner(layout.pen(here, opacity), message)

    def _draw_cue(
        self, frame: Frame, car: int, cue: Cue, lens: Lens, road: RoadAhead, *, metric: bool
    ) -> None:
        """Beside the road near the car, on the side that the corner turns away from."""
        scale, route = self._layout.scale, self._course.road
        sample = route.index(frame.distance_m[car : car + 1])[0]
        forward = cmath.rect(1, cmath.phase(frame.velocity[car]) + lens.angle)
        aside_px = (
            max(route.left_m[sample], route.right_m[sample]) * lens.px_per_m + CUE_ASIDE * scale
        )
        outside = -1j if cue.turn > 0 else 1j
        at = lens.to_screen(complex(frame.position[car]))
        at += forward * (CUE_AHEAD * scale + outside * aside_px)
        free = self._canvas.rect.inflate([-side * scale for side in CUE_KEEPS_CLEAR])
        area = self._layout.edge(CUE_SIZE, "center").move_to(center=(at.real, at.imag)).clamp(free)
        draw_cue(self._layout.yielding("cue", area, road), cue, AMBER, metric=metric)
