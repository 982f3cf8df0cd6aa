"""The maps of the events on show. They are loaded and painted one at a time, a frame each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.tracks.track_list import TrackList
from game.ui.page import Page
from maps.course import Course
from race.tour.event import TourEvent
from rules.weather import TimeOfDay, Weather
from sprites.canvas import rounded
from sprites.palette import WHITE, Colour, mix
from sprites.track.overview import overview
from store.errors import FileError

VIEW_SIZE, BLURRED_SIZE = (388, 206), (640, 360)
LIGHTS: dict[TimeOfDay, Colour] = {
    TimeOfDay.DAY: WHITE,
    TimeOfDay.DUSK: (255, 196, 168),
    TimeOfDay.NIGHT: (112, 128, 196),
}
OVERCAST: Colour = (120, 140, 176)
BEHIND_THE_PAGE: Colour = (50, 56, 72)


@dataclass(eq=False)
class _Venue:
    track: Course | FileError
    view: pygame.Surface | None = None


class Venues:
    def __init__(self, tracks: TrackList) -> None:
        self._tracks, self._venues = tracks, dict[str, _Venue]()

    def track(self, event: TourEvent) -> Course | FileError | None:
        """None until its turn has come."""
        return venue.track if (venue := self._venues.get(event.track)) else None

    def load(self, event: TourEvent) -> Course | FileError:
        """The map as its file now is."""
        self._tracks.refresh()
        if event.map not in self._tracks.names:
            return FileError(event.map, "this map has gone")
        return self._tracks.load(event.track)

    def work(self, events: Iterable[TourEvent], scale: float) -> None:
        """Load or paint the first of these that needs it."""
        for event in events:
            if (venue := self._venues.get(event.track)) is None:
                self._venues[event.track] = _Venue(self.load(event))
                return
            if venue.view is None and isinstance(venue.track, Course):
                width, height = (round(side * scale) for side in VIEW_SIZE)
                venue.view = overview(venue.track, (width, height))
                return

    def draw(self, page: Page, area: FRect, event: TourEvent) -> None:
        """The map from the air, in the event's light and weather."""
        if not (venue := self._venues.get(event.track)) or not (view := venue.view):
            return

        def paint(size: tuple[int, int]) -> pygame.Surface:
            picture = rounded(size, WHITE, round(7 * page.scale))
            picture.blit(_filling(view, size), special_flags=pygame.BLEND_RGB_MIN)
            return picture

        assert isinstance(venue.track, Course)
        light = LIGHTS[event.time or venue.track.time]
        light = light if event.weather is Weather.DRY else mix(light, OVERCAST, 0.55)
        page.picture(venue, paint, area, light)

    def draw_behind(self, page: Page, event: TourEvent) -> None:
        """The same, dark and out of focus, over the whole window."""
        if (venue := self._venues.get(event.track)) and (view := venue.view):
            picture = page.canvas.cached((venue, "behind"), partial(_out_of_focus, view))
            page.canvas.draw(picture, page.canvas.rect)


def _out_of_focus(view: pygame.Surface) -> pygame.Surface:
    picture = _filling(pygame.transform.box_blur(view, max(view.width // 100, 1)), BLURRED_SIZE)
    picture.fill(BEHIND_THE_PAGE, special_flags=pygame.BLEND_RGB_MULT)
    return picture


def _filling(view: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """As much of the middle of a picture as has the shape of this size, scaled to it."""
    part = pygame.Rect((0, 0), size).fit(view.get_rect())
    return pygame.transform.smoothscale(view.subsurface(part.clip(view.get_rect())), size)
