"""The lanes under a race's timeline, which mark passes, hits, stops, rain and retirements."""

import math
from collections.abc import Iterator, Sequence

import pygame
from pygame import FRect

from game.ui.page import Page
from race.broadcast.highlights import Clip, ReplayStory, cars_in
from race.broadcast.playhead import Playhead
from rules.events import (
    Contact,
    Crash,
    Event,
    Explosion,
    Hit,
    Lap,
    Overtake,
    Penalty,
    PitStop,
    Retirement,
    SafetyCar,
)
from rules.weather import Sky
from sprites.hud.signs import BLUE
from sprites.palette import AMBER, CYAN, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, Colour, mix
from sprites.wording import RAINS

LANE_HEIGHT = 14
LANES = (
    ("Passes", GREEN, (Overtake,)),
    ("Hits", AMBER, (Hit, Contact, Crash)),
    ("Out", RED, (Retirement, Explosion)),
)
SHAPES: dict[type, tuple[Colour, tuple[complex, ...]]] = {
    PitStop: (CYAN, (-0.5 - 0.5j, 0.5 - 0.5j, 0.5j)),
    Penalty: (TEXT, (-0.5, -0.5j, 0.5, 0.5j)),
}
"""Marks in the last lane, as shares of its height."""
OTHERS_FADED = 0.55
REPAINT_EVERY = 500
"""While a long replay is being read, the marks are repainted after this many events."""


class EventLanes:
    def __init__(self, head: Playhead, story: ReplayStory, sky: Sky) -> None:
        self._head, self._story, self._sky = head, story, sky
        self._neutral_s: list[float] = []
        """The times when the Safety Car came out and went in, alternately."""
        self._stops = False
        self.laps: dict[int, float] = {}
        """When the leader ended each lap."""
        self._counted = 0

    def draw(self, page: Page, track: FRect, car: int, clips: Sequence[Clip]) -> None:
        """The marks of this car are the bright ones."""
        head, story = self._head, self._story
        for clip in clips:
            left, right = (track.x + track.w * head.share_of(s) for s in (clip.start_s, clip.end_s))
            page.fill((left, track.y - 2, max(right - left, 2), 9), RED)
        lanes = FRect(track.x, track.y + 9, track.w, LANE_HEIGHT * len(LANES))
        self._read_on()
        self._draw_spells(page, lanes)
        edition = (story.complete, len(story.events) // REPAINT_EVERY)
        page.picture((self, edition, car), lambda size: self._marks(size, car), lanes)
        for row, (label, colour, _) in enumerate(LANES):
            page.text(label, (track.right + 14, lanes.y + (row + 0.5) * LANE_HEIGHT), 11, colour)
        if self._stops:
            page.text("Pit", (track.right + 38, lanes.bottom - LANE_HEIGHT / 2), 11, CYAN)
        page.text("Laps", (track.right + 14, track.y + 1), 11, MUTED)

    def _read_on(self) -> None:
        for event in self._story.events[self._counted :]:
            if isinstance(event, Lap):
                self.laps.setdefault(event.lap, event.time_s)
            elif isinstance(event, SafetyCar) and event.phase != "ending":
                self._neutral_s += [-math.inf] * (event.phase == "in" and not self._neutral_s)
                self._neutral_s.append(event.time_s)
            self._stops |= isinstance(event, PitStop)
        self._counted = len(self._story.events)

    def _spells(self) -> Iterator[tuple[int, float, float, str, Colour]]:
        """Each spell of rain or Safety Car has a lane, a start, an end, a name and a colour."""
        spells = self._sky.spells
        for spell, end_s in zip(spells, [*(s.from_s for s in spells[1:]), math.inf], strict=True):
            if spell.rain:
                yield 1, spell.from_s, end_s, RAINS[spell.rain], BLUE
        ends_s = [*self._neutral_s[1::2], math.inf]
        for from_s, end_s in zip(self._neutral_s[::2], ends_s, strict=False):
            yield 0, from_s, end_s, "Safety Car", AMBER

    def _draw_spells(self, page: Page, lanes: FRect) -> None:
        for row, from_s, end_s, name, colour in self._spells():
            start, end = (min(max(self._head.share_of(s), 0), 1) for s in (from_s, end_s))
            top = lanes.y + row * LANE_HEIGHT
            band = FRect(lanes.x + lanes.w * start, top, lanes.w * (end - start), LANE_HEIGHT - 1)
            page.fill(band, mix(colour, NIGHT, 0.62))
            if band.w > page.measure(name, 10) + 8:
                page.text(name, (band.x + 4, band.centery), 10, TEXT)

    def _marks(self, size: tuple[int, int], car: int) -> pygame.Surface:
        picture = pygame.Surface(size, pygame.SRCALPHA)
        pitch = size[1] / len(LANES)
        ordered = sorted(self._story.events, key=lambda event: car in cars_in(event))
        for row, (_, colour, kinds) in enumerate(LANES):
            top, height = (row + 0.15) * pitch, 0.7 * pitch
            picture.fill((*SLATE, 90), (0, top, size[0], height))
            width = max(round(pitch * (0.5 if colour == RED else 0.16)), 1)
            for event in (each for each in ordered if isinstance(each, kinds)):
                ink = colour if car in cars_in(event) else mix(colour, NIGHT, OTHERS_FADED)
                x = max(self._head.share_of(event.time_s) * size[0] - width / 2, 0)
                picture.fill(colour if colour == RED else ink, (x, top, width, height))
        for each in ordered:
            if type(each) in SHAPES:
                self._mark_shape(picture, each, bright=car in cars_in(each))
        return picture

    def _mark_shape(self, picture: pygame.Surface, event: Event, *, bright: bool) -> None:
        (colour, shape), pitch = SHAPES[type(event)], picture.height / len(LANES)
        at = complex(self._head.share_of(event.time_s) * picture.width, picture.height - pitch / 2)
        corners = [at + 0.8 * pitch * corner for corner in shape]
        ink = colour if bright else mix(colour, NIGHT, OTHERS_FADED)
        pygame.draw.polygon(picture, ink, [(corner.real, corner.imag) for corner in corners])
