"""An event's tile in its tier, and the card that says all about the one in focus."""

from collections.abc import Callable
from functools import partial

from pygame import FRect
from pygame.typing import Point

from game.profile.events import Listing
from game.profile.tour import TourProgress
from game.screens.tour import pictures, wording
from game.screens.tour.venues import VIEW_SIZE, Venues
from game.ui import cards
from game.ui.art import glow
from game.ui.medals import draw_medal, draw_targets
from game.ui.page import Page
from game.ui.widgets import Button
from maps.course import Course
from race.medals.targets import Medal
from race.tour.event import TourEvent
from race.tour.starting import laps_of, player_car
from rules.cars.spec import CarSpec
from sprites.medals import METALS
from sprites.palette import ACCENT, MUTED, NIGHT, RED, SLATE, TEXT, mix
from store.errors import FileError

TILE_VIEW_HEIGHT = 112
TARGETS_HEIGHT = 105


class EventTile(Button):
    def __init__(
        self,
        listing: Listing,
        start: Callable[[Listing], object],
        venues: Venues,
        progress: TourProgress,
        *,
        locked: bool,
    ) -> None:
        super().__init__(listing.name, partial(start, listing))
        self.listing, self.id, self._venues, self._locked = listing, listing.name, venues, locked
        self._held, self._best = progress.medal(listing.key), progress.score(listing.key)
        self._worn = progress.worn
        self._car: CarSpec | FileError | None = None

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        event, held = self.listing.event, self._held
        page.panel(area, mix(cards.CARD, METALS[held], 0.14 * bool(held)))
        view = FRect(area.x + 4, area.y + 4, area.w - 8, TILE_VIEW_HEIGHT)
        left, room = area.x + 12, area.w - 24
        page.panel(view, mix(NIGHT, SLATE, 0.25), 7)
        if isinstance(event, FileError):
            page.text("!", view.center, 64, RED, anchor="center", bold=True)
            page.text("CANNOT BE READ", (left, view.bottom + 28), 13, RED, bold=True, width=room)
            page.text(self.listing.path.name, (left, view.bottom + 53), 17, width=room)
            return
        if event.star:
            pictures.draw_rival(page, view, event.star)
        else:
            self._venues.draw(page, view, event)
        if self._locked:
            page.panel(view, (*NIGHT, 190), 7)
            pictures.draw_padlock(page, view.center, 48)
        else:
            at, medal = (view.right - 28, view.bottom - 3), held or Medal.BRONZE
            draw_medal(page, at, 50 if held else 32, medal, won=bool(held))
        pictures.draw_sign(page, (left + 15, view.bottom - 2), 34, event.kind)
        kind, colour = wording.KINDS[event.kind].upper(), pictures.SIGNS[event.kind][0]
        page.text(kind, (left, view.bottom + 31), 13, colour, bold=True, width=room)
        ink = ACCENT if lit else MUTED if self._locked else TEXT
        page.text(event.title, (left, view.bottom + 55), 18, ink, bold=True, width=room)

    def draw_card(self, page: Page, area: FRect) -> None:
        page.panel(area, cards.CARD)
        event = self.listing.event
        track = self._venues.track(event) if isinstance(event, TourEvent) else event
        if isinstance(track, Course) and isinstance(event, TourEvent):
            self._car = self._car or _car_or_fault(event, track)
        if fault := next((e for e in (track, self._car) if isinstance(e, FileError)), None):
            cards.draw_fault(page, area.inflate(-48, -48), "This event cannot be run", fault)
        elif isinstance(event, TourEvent):
            view = FRect((area.x + 6, area.y + 6), VIEW_SIZE)
            self._venues.draw(page, view, event)
            if isinstance(track, Course) and isinstance(self._car, CarSpec):
                self._draw_setting(page, view, event, track, self._car)
                how = wording.how_it_works(event, laps_of(event, track))
                page.text(how, (area.x + 18, view.bottom + 56), 15, width=area.w - 32)
            self._draw_terms(page, FRect(area.x + 18, view.bottom, area.w - 36, 0), area, event)

    def _draw_setting(
        self, page: Page, view: FRect, event: TourEvent, course: Course, car: CarSpec
    ) -> None:
        inside = view.inflate(-12, -12)
        _draw_tag(page, inside, course.title, topleft=inside.topleft)
        entry = f"{car.name}, weapons on" if event.armed else car.name
        _draw_tag(page, inside.move_to(width=inside.w - 130), entry, bottomleft=inside.bottomleft)
        stage = FRect(0, 0, 124, 68).move_to(midright=(view.right - 8, view.bottom + 4))
        page.picture("glow", glow, stage.inflate(90, 60), NIGHT, 0.9)
        cards.draw_portrait(page, stage, car, self._worn or car.look.livery)

    def _draw_terms(self, page: Page, top: FRect, area: FRect, event: TourEvent) -> None:
        page.text(event.title, (top.x, top.y + 26), 24, bold=True, width=top.w - 124)
        words = FRect(top.x, top.y + 72, top.w, 62)
        if event.star:
            pictures.draw_quote(page, words, event.star, event.star.says)
        else:
            page.paragraph(event.about, words, 15)
        targets = FRect(area.x + 10, area.bottom - 26 - TARGETS_HEIGHT, area.w - 20, TARGETS_HEIGHT)
        draw_targets(
            page, targets, event.targets, self._held, partial(wording.needs, event.measure)
        )
        if self._best is not None:
            best, at = wording.score_of(event.measure, self._best), (area.centerx, area.bottom - 16)
            page.text(f"Your best: {best}", at, 15, ACCENT, anchor="center", bold=True, width=top.w)


def _draw_tag(page: Page, room: FRect, words: str, **corner: Point) -> None:
    width = min(page.measure(words, 15, bold=True) + 20, room.w)
    page.panel(tag := FRect(0, 0, width, 26).move_to(**corner), radius=5)
    page.text(words, tag.center, 15, anchor="center", bold=True, width=tag.w - 12)


def _car_or_fault(event: TourEvent, course: Course) -> CarSpec | FileError:
    try:
        return player_car(event, course)
    except FileError as error:
        return error
