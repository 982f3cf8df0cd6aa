"""Choosing the next race: track, car, rivals, laps and the size of the field."""

from collections.abc import Sequence

from msgspec.structs import replace
from pygame import FRect

from game.car_choices import car_choice, cars_on_offer, chosen_car
from game.profile.own_cars import OwnCars
from game.profile.record_keys import record_keys
from game.profile.settings import WearLevel
from game.screens.race.racing import Racing
from game.screens.race.watching import Watching
from game.screens.screen import MenuScreen, Screen
from game.screens.setup.choice_rows import choice_row, combat_rows, level_row, weather_rows
from game.screens.setup.level_rows import level_hint
from game.screens.setup.play_row import clock_row
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui import cards
from game.ui.controls_card import draw_legend
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row
from maps.course import MAX_CARS, MAX_LAPS, Course
from race.grid.slowest_first import slowest_first
from race.orders.hot_seat import shared_by
from race.pits.planning import with_openings
from race.setup import Seat, Setup, line_up
from rules.cars.spec import CarSpec
from rules.weather import Weather
from sprites.palette import MUTED, NIGHT
from store.errors import FileError

FIRST_ROW = FRect(MARGIN, 128, 480, 32)
ROW_PITCH, ROW_GAP, ROWS_HEIGHT = 35j, 3, 322
"""Rows close up to leave room for the cards below them."""
TRACK_CARD = FRect(584, 128, 632, 316)
CAR_CARD = FRect(584, 456, 632, 184)
LEGEND_CARD = FRect(MARGIN, 476, 480, 164)
LAPS = (*range(1, 11), 15, 20, 25, 30, 40, 50, 75, 100, 200, MAX_LAPS)
SETTLE_S = 0.12
"""A track is loaded once the choice has rested this long, so that a long list stays quick."""
LOOK_FOR_MAPS_S = 0.5
WATCH_HINT = "The AI races itself, and you follow any car."


class RaceSetupScreen(MenuScreen):
    has_players = False
    """People race, though they choose their cars on another screen."""
    slowest_in_front = True

    def __init__(self, shell: Shell, *, driving: bool) -> None:
        super().__init__(shell)
        self.choices = shell.settings.choices
        self.heading = "Race" if driving else "Watch"
        self._tracks, self._driving = shell.tracks, driving
        self._course: Course | None = None
        """The last track that loaded."""
        self._cars: list[CarSpec] = []
        self._own = OwnCars()
        self._best_keys: dict[tuple[Course, CarSpec, Weather, bool], tuple[str, ...]] = {}
        self._rested_s, self._raced = 0.0, False
        self._look_for_maps()
        self._load()
        self.menu = Menu(self._rows(), shell.sound.menu, focus=-1)

    @property
    def car(self) -> CarSpec | None:
        """None until some track has loaded."""
        return chosen_car(self.choices, self._course, self._cars) if self._course else None

    def offer_map(self, name: str) -> None:
        self.choose(map=name)

    def uncovered(self) -> None:
        """The race's results may have offered another level."""
        if self._raced:
            self._raced = False
            self.choose(level=self.shell.settings.choices.level)

    def choose(self, **values: object) -> None:
        self.choices = replace(self.choices, **values)
        self._rested_s = 0.0

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._rested_s += dt_s
        self._unlooked_s += dt_s
        if self._unlooked_s > LOOK_FOR_MAPS_S:
            self._look_for_maps()
        if self._rested_s > SETTLE_S or self._tracks.loaded(self.choices.map):
            self._load()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 222))
        page.heading(self.heading)
        pitch = ROW_PITCH.imag
        pitch = min(pitch, ROWS_HEIGHT / len(self.menu.rows)) if self._driving else pitch
        self.menu.draw(page, FRect(FIRST_ROW.topleft, (FIRST_ROW.w, pitch - ROW_GAP)), pitch * 1j)
        below = FIRST_ROW.top + pitch * len(self.menu.rows) + 13
        page.text(self._hint(), (MARGIN + 12, below), 17, MUTED, width=FIRST_ROW.w - 12)
        track, car = self._tracks.loaded(self.choices.map), self.car
        area = TRACK_CARD if self._driving else TRACK_CARD.union(CAR_CARD)
        cards.draw_track(page, area, track, self.shell.settings.metric)
        if self._driving and car:
            if objection := self._own.objection(car):
                cards.draw_objection(page, LEGEND_CARD, objection)
            else:
                draw_legend(page, LEGEND_CARD, cards.CARD)
            cards.draw_car(page, CAR_CARD, car, self._cars, self.shell.settings.metric)
            if isinstance(track, Course):
                cards.draw_best(page, area, self._best_s(track, car))
        draw_prompts(page, self.prompts())

    def _hint(self) -> str:
        return self.menu.row.hint or level_hint(self.choices.level)

    def _rows(self) -> list[Row]:
        tracks = self._tracks
        track = choice_row(
            self, "map", "Track", lambda: tracks.names, "The easiest comes first.", tracks.title
        )
        car = Choice(
            "Car",
            lambda: [car.name for car in self._cars] or [""],
            lambda: self.car.name if self.car else "",
            self._choose_car,
            hint="Any car may race anywhere. Those made for it come first.",
        )
        people = self._driving or self.has_players
        field = "How many cars start, yours included." if people else "How many cars start."
        rivals = "Rivals" if people else "Drivers"
        same = "your car" if self._driving else "the best car"
        order = ", the slowest in front" * self.slowest_in_front
        equal = f"Mixed{order}. Equal: all have {same}."
        go = "Start race" if self._driving else "Watch race"
        return [
            track,
            *([car] if self._driving else []),
            *([clock_row(self._ordering, self._seat, self._field)] if self._driving else []),
            level_row(self, rivals),
            choice_row(self, "laps", "Laps", lambda: LAPS, "Most laps take under a minute."),
            Choice(
                "Cars",
                lambda: range(1, self._room() + 1),
                self._field,
                lambda count: self.choose(cars=count),
                hint=field,
            ),
            choice_row(self, "equal_cars", "Field", lambda: [False, True], equal, _field_name),
            *combat_rows(self),
            *weather_rows(self),
            Button(go, self._start, "You start in mid-field." if self._driving else WATCH_HINT),
        ]

    def _ordering(self) -> int:
        return min(self.choices.ordering, self._field()) if self._driving else 0

    def _seat(self, people: int) -> None:
        self.choose(ordering=people)

    def _choose_car(self, name: str) -> None:
        if self._course:
            self.choose(**{car_choice(self._course): name})

    def _look_for_maps(self) -> None:
        self._unlooked_s = 0.0
        self._tracks.refresh()
        self.choices = replace(self.choices, map=self._tracks.or_first(self.choices.map))

    def _load(self) -> Course | FileError:
        track = self._tracks.load(self.choices.map)
        if isinstance(track, Course) and track is not self._course:
            self._course, self._cars = track, [*cars_on_offer(track), *self._own.specs]
        return track

    def _room(self) -> int:
        track = self._tracks.loaded(self.choices.map)
        return min(len(track.grid.points), MAX_CARS) if isinstance(track, Course) else MAX_CARS

    def _field(self) -> int:
        return min(self.choices.cars, self._room())

    def _best_s(self, course: Course, car: CarSpec) -> float | None:
        weather, wear = self._record_terms()
        if (terms := (course, car, weather, wear)) not in self._best_keys:
            self._best_keys = {terms: record_keys(course, car, weather, wear=wear)}
        return self.shell.records.value.best_s(*self._best_keys[terms])

    def _record_terms(self) -> tuple[Weather, bool]:
        return self.choices.weather, self.choices.wear is not WearLevel.OFF

    def _start(self) -> None:
        course, choices = self._load(), self.choices
        if isinstance(course, FileError) or self.car is None:
            self.shell.messages.add("This track cannot be raced. Choose another.")
            return
        if self._driving and self._own.objection(self.car):
            self.shell.messages.add("An illegal car cannot be entered. Choose another.")
            return
        if self._driving and choices != self.shell.settings.choices:
            self.shell.change(choices=choices)
        self.shell.free_textures()
        self._raced = self._driving
        self.shell.open(self._race(course, self.car))

    def _race(self, course: Course, car: CarSpec) -> Screen:
        setup = self._setup(course, [Seat(car)] if self._driving else [])
        screen = (Racing if self._driving else Watching)(self.shell, course, setup)
        screen.by_orders = bool(self._ordering())
        return screen

    def _setup(self, course: Course, seats: Sequence[Seat]) -> Setup:
        setup = self.choices.weathered(course, self._line_up(course, seats, self.choices.laps))
        return with_openings(course, shared_by(setup, self._ordering() or 1))

    def _line_up(self, course: Course, seats: Sequence[Seat], laps: int) -> Setup:
        """With the rivals, weapons and damage that are chosen."""
        cars, levels, count = (
            self.choices.rivals(course, seats),
            [self.choices.level],
            self._field(),
        )
        if self.slowest_in_front:
            cars = slowest_first(course, cars, count - len(seats))
        setup = line_up(
            course, cars, levels, seed=fresh_seed(), count=count, laps=laps, seats=seats
        )
        return self.choices.armed(setup)


def _field_name(equal: bool) -> str:
    return "Equal cars" if equal else "Mixed cars"
