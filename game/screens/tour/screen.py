"""The Tour: its tiers along the top, one tier's events, and a card for the event in focus."""

from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.input.actions import DIRECTIONS, Action, Press
from game.profile.events import Listing, listing_of
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.race.screen import RaceScreen
from game.screens.screen import MenuScreen
from game.screens.tour import pictures
from game.screens.tour.event_cards import EventTile
from game.screens.tour.host import TourHost
from game.screens.tour.liveries import LiveriesScreen
from game.screens.tour.venues import Venues
from game.shell import Shell
from game.ui import cards
from game.ui.grid_menu import GridMenu
from game.ui.medals import draw_tally
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts, for_press
from game.ui.widgets import Row
from race.match.formats import TourRace
from race.match.match import Match
from race.medals.targets import Medal
from race.tour.catalogue import TIER_OF, TIERS, Tier, known_events, own_folder
from race.tour.event import TourEvent
from race.tour.starting import setup_of
from sprites.palette import MUTED, NIGHT, SLATE, TEXT, Colour, mix
from sprites.wording import counted
from store.errors import FileError

COLUMNS, A_PAGE, GAP = 4, 8, 12
TABS = FRect(MARGIN, 98, WIDTH - 2 * MARGIN, 52)
FIRST_TILE = FRect(MARGIN, 168, 175, 193)
UNLOCK = FRect(MARGIN, 580, 736, 68)
CARD = FRect(816, 168, 400, 480)
MEDALS = (Medal.BRONZE, Medal.SILVER, Medal.GOLD)
OWN_EVENTS = "Drop an event's file on the window, or put it in the folder below."


class TourPage(NamedTuple):
    tab: int
    """Its tier, from 0. The player's own events come last, on as many pages as need be."""
    names: tuple[str, ...]


class TourScreen(MenuScreen):
    has_world = True
    menu: GridMenu

    def __init__(self, shell: Shell, showing: str = "") -> None:
        """It opens at the event that is named, or else at the first that has no medal."""
        super().__init__(shell)
        shell.tour.refresh()
        self._venues = Venues(shell.tracks)
        self.show(showing)

    def show(self, name: str = "") -> None:
        """Look at the events' files again, and put the focus on this one."""
        self._paths = known_events()
        own = [each for each in self._paths if each not in TIER_OF]
        self._pages = [
            TourPage(tab, tuple(names[at : at + A_PAGE]))
            for tab, names in enumerate([*(tier.events for tier in TIERS), own])
            for at in range(0, len(names) or 1, A_PAGE)
        ]
        name = name if name in self._paths else self._to_go_for()
        number = next(at for at, each in enumerate(self._pages) if name in each.names)
        self._lay_out(number, self._pages[number].names.index(name))

    def offer_event(self, name: str) -> None:
        self.show(name)

    def uncovered(self) -> None:
        self._lay_out(self._number, self.menu.focus)

    def press(self, press: Press) -> None:
        asked = for_press(self._shortcuts(), press)
        if asked and not press & {Action.CONFIRM, Action.BACK, *DIRECTIONS}:
            asked.run()
        else:
            super().press(press)

    def update(self, dt_s: float) -> None:
        tiles = [row for row in (self.menu.row, *self.menu.rows) if isinstance(row, EventTile)]
        events = (each.listing.event for each in tiles)
        self._venues.work((e for e in events if isinstance(e, TourEvent)), self.shell.canvas.scale)

    def draw(self, page: Page) -> None:
        progress, tile = self.shell.tour.value, self.menu.row
        if isinstance(tile, EventTile) and isinstance(tile.listing.event, TourEvent):
            self._venues.draw_behind(page, tile.listing.event)
        won = [*map(progress.medal, TIER_OF)]
        left = draw_tally(page, CARD.right, 58, {medal: won.count(medal) for medal in MEDALS})
        points = f"{progress.points} of {Medal.GOLD * len(won)} medal points"
        page.heading("The Tour", points, y=56, right=left)
        if isinstance(tile, EventTile):
            self.menu.draw_tiles(page, FIRST_TILE, GAP)
            tile.draw_card(page, CARD)
        else:
            self._draw_no_events(page)
        self._draw_tabs(page)
        pictures.draw_next_unlock(page, UNLOCK, progress, progress.points)
        move = Prompt("Move", (Action.LEFT, Action.RIGHT))
        start = Prompt("Start" * isinstance(tile, EventTile), (Action.CONFIRM,), tile.confirm)
        draw_prompts(
            page, [move, start, *self._shortcuts(), Prompt("Back", (Action.BACK,), self.back)]
        )

    @property
    def _tier(self) -> Tier | None:
        tab = self._pages[self._number].tab
        return TIERS[tab] if tab < len(TIERS) else None

    @property
    def _locked(self) -> bool:
        return bool(self._tier and not self.shell.tour.value.is_open(self._tier))

    def _shortcuts(self) -> list[Prompt]:
        liveries = Prompt(
            "Liveries", (Action.AIM,), lambda: self.shell.open(LiveriesScreen(self.shell))
        )
        return [Prompt("Next tier", (Action.NEXT_TARGET,), self._next_tier), liveries]

    def _to_go_for(self, after: str = "") -> str:
        """Of the open events, the next after that one with no medal, or else with the least."""
        progress = self.shell.tour.value
        names = [name for tier in TIERS if progress.is_open(tier) for name in tier.events]
        at = names.index(after) + 1 if after in names else 0
        return min((each for each in names[at:] + names[:at] if each != after), key=progress.medal)

    def _lay_out(self, number: int, focus: int = 0) -> None:
        self._number, progress = number % len(self._pages), self.shell.tour.value
        listings = (listing_of(name, self._paths[name]) for name in self._pages[self._number].names)
        tiles: list[Row] = [
            EventTile(each, self._start, self._venues, progress, locked=self._locked)
            for each in listings
        ]
        cue = self.shell.sound.menu
        self.menu = GridMenu(tiles or [Row("")], cue, COLUMNS, focus, self._turn_page)

    def _turn_page(self, step: int) -> None:
        self._open_page(self._number + step, min(step, 0))

    def _next_tier(self) -> None:
        self._open_page(self._number + 1)

    def _open_page(self, number: int, focus: int = 0) -> None:
        self.shell.sound.menu("move")
        self._lay_out(number, focus)

    def _start(self, listing: Listing) -> None:
        """The files are read again, as their author may be at work on them."""
        shell, progress = self.shell, self.shell.tour.value
        if self._locked and self._tier:
            more = counted(self._tier.points - progress.points, "more medal point")
            shell.messages.add(f"The {self._tier.title} tier opens with {more}.")
            return
        self.uncovered()
        listing = listing_of(listing.name, listing.path)
        with showing_file_errors(shell):
            if isinstance(event := listing.event, FileError):
                raise event
            if isinstance(course := self._venues.load(event), FileError):
                raise course
            setup = setup_of(event, course, listing.path, progress.worn)
            shell.free_textures()
            host = TourHost(shell, event, listing.key, partial(self._move_on, listing.name))
            shell.open(RaceScreen(shell, Match.start(course, setup, TourRace(event)), host))

    def _move_on(self, name: str) -> None:
        self.shell.uncover(self)
        if name in TIER_OF:
            self.show(self._to_go_for(after=name))
        else:
            self.menu.press(frozenset({Action.RIGHT}))

    def _draw_tabs(self, page: Page) -> None:
        width, shown = TABS.w / (len(TIERS) + 1), self._pages[self._number].tab
        for tab, colour in enumerate((*pictures.TIER_COLOURS[: len(TIERS)], TEXT)):
            area, lit = FRect(TABS.x + tab * width, TABS.y, width + 6, TABS.h), tab == shown
            page.slab(area, colour if lit else mix(SLATE, NIGHT, 0.3))
            first = next(at for at, each in enumerate(self._pages) if each.tab == tab)
            page.spot(area, Hotspot(click=partial(self._open_page, first)))
            self._draw_tab(page, area, tab, NIGHT if lit else colour, NIGHT if lit else MUTED)

    def _draw_tab(self, page: Page, area: FRect, tab: int, ink: Colour, faint: Colour) -> None:
        progress, left, room = self.shell.tour.value, area.x + 22, area.w - 40
        if tab == len(TIERS):
            title, note = "Your own", counted(len(self._paths) - len(TIER_OF), "event")
        elif progress.is_open(tier := TIERS[tab]):
            won = sum(map(progress.medal, tier.events))
            title, note = tier.title, f"{won} of {Medal.GOLD * len(tier.events)} points"
        else:
            title, note, ink = tier.title, f"Opens at {tier.points}", faint
            pictures.draw_padlock(page, (area.right - 32, area.y + 35), 20, faint)
        page.text(title.upper(), (left, area.y + 17), 18, ink, bold=True, width=room)
        page.text(note, (left - 4, area.y + 38), 14, faint, width=room)

    def _draw_no_events(self, page: Page) -> None:
        area = FRect(FIRST_TILE.topleft, (TABS.w, UNLOCK.top - GAP - FIRST_TILE.top))
        page.panel(area, cards.CARD)
        lines = [("No events here yet", 28, TEXT)]
        if not self._tier:
            lines += [(OWN_EVENTS, 18, MUTED), (str(own_folder()), 18, MUTED)]
        for row, (words, size, colour) in enumerate(lines):
            at = (area.centerx, area.centery - 40 + 40 * row)
            page.text(words, at, size, colour, anchor="center", bold=not row, width=area.w - 60)
