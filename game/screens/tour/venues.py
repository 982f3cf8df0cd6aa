"""The maps of the events on show. Each takes many frames to load and paint, so a thread does it."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.background import in_background
from game.tracks.map_watcher import Track, read_track
from game.tracks.track_list import TrackList
from game.ui.page import Page
from maps.course import Course
from race.tour.event import TourEvent
from rules.weather import TimeOfDay, Weather
from sprites.canvas import rounded
from sprites.palette import WHITE, Colour
from sprites.track.overview import overview
from store.errors import FileError

VIEW_SIZE, BLURRED_SIZE = (388, 206), (640, 360)
OVERCAST: Colour = (180, 192, 212)
BEHIND_THE_PAGE: Colour = (50, 56, 72)


@dataclass(eq=False)
class _Venue:
    """Both are None until their turn has come."""

    track: Track | None = None
    view: pygame.Surface | None = None

    def load(self, path: Path, *, reverse: bool) -> None:
        self.track, _ = read_track(path, reverse=reverse)

    def paint(self, course: Course, size: tuple[int, int], time: TimeOfDay | None) -> None:
        """The scenery is remembered by its course, so with a copy it goes when the work is done."""
        self.view = overview(replace(course), size, time)


class Venues:
    def __init__(self, tracks: TrackList) -> None:
        self._tracks = tracks
        self._venues = dict[tuple[str, TimeOfDay | None], _Venue]()
        self._job: Future[None] | None = None

    def track(self, event: TourEvent) -> Track | None:
        return self._venue(event).track

    def load(self, event: TourEvent) -> Track:
        """The map as its file now is."""
        self._tracks.refresh()
        if event.map not in self._tracks.names:
            return FileError(event.map, "this map has gone")
        return self._tracks.load(event.track)

    def work(self, events: Iterable[TourEvent], scale: float) -> None:
        """Once the last job is done, begin to load or paint the first of these that needs it."""
        if self._job and not self._job.done():
            return
        if self._job:
            self._job.result()  # It raises whatever went wrong.
        job = next(filter(None, (self._job_for(event, scale) for event in events)), None)
        self._job = in_background(job) if job else None

    def draw(self, page: Page, area: FRect, event: TourEvent) -> None:
        """The map from the air, in the event's light and weather."""
        venue = self._venue(event)
        if not (view := venue.view):
            return

        def paint(size: tuple[int, int]) -> pygame.Surface:
            picture = rounded(size, WHITE, round(7 * page.scale))
            picture.blit(_filling(view, size), special_flags=pygame.BLEND_RGB_MIN)
            return picture

        page.picture(venue, paint, area, WHITE if event.weather is Weather.DRY else OVERCAST)

    def draw_behind(self, page: Page, event: TourEvent) -> None:
        """The same, dark and out of focus, over the whole window."""
        venue = self._venue(event)
        if view := venue.view:
            picture = page.canvas.cached((venue, "behind"), partial(_out_of_focus, view))
            page.canvas.draw(picture, page.canvas.rect)

    def _venue(self, event: TourEvent) -> _Venue:
        return self._venues.setdefault((event.track, event.time), _Venue())

    def _job_for(self, event: TourEvent, scale: float) -> Callable[[], None] | None:
        venue = self._venue(event)
        if venue.track is None:
            self._tracks.refresh()
            if event.map in self._tracks.names:
                return partial(venue.load, self._tracks.path(event.map), reverse=event.reverse)
            venue.track = self.load(event)
        if venue.view is None and isinstance(venue.track, Course):
            width, height = (round(side * scale) for side in VIEW_SIZE)
            return partial(venue.paint, venue.track, (width, height), event.time)
        return None


def _out_of_focus(view: pygame.Surface) -> pygame.Surface:
    picture = _filling(pygame.transform.box_blur(view, max(view.width // 100, 1)), BLURRED_SIZE)
    picture.fill(BEHIND_THE_PAGE, special_flags=pygame.BLEND_RGB_MULT)
    return picture


def _filling(view: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """As much of the middle of a picture as has the shape of this size, scaled to it."""
    part = pygame.Rect((0, 0), size).fit(view.get_rect())
    return pygame.transform.smoothscale(view.subsurface(part.clip(view.get_rect())), size)
