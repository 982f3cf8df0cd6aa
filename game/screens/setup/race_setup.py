"""Choosing the next race: track, car, rivals, laps and the size of the field."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.car_choices import car_choice, cars_on_offer, chosen_car
from game.input.actions import Action, Press
from game.profile.map_medals import medals_of
from game.profile.own_cars import OwnCars
from game.profile.record_keys import record_keys
from game.profile.settings import GhostChoice, WearLevel
from game.screens.race.join import FEWEST_PLAYERS, JoinScreen
from game.screens.screen import MenuScreen
from game.screens.setup.choice_rows import (
    choice_row,
    combat_rows,
    direction_row,
    level_row,
    rules_row,
    time_row,
    weather_rows,
)
from game.screens.setup.forms import SetupForm
from game.screens.setup.level_rows import level_hint
from game.screens.setup.sharing import ask_about_tracks
from game.screens.setup.track_chooser import TrackChoice
from game.shell import Shell
from game.ui import cards
from game.ui.controls_card import draw_legend
from game.ui.medals import draw_map_medals
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.track_tiles import CLASS_NAMES
from game.ui.widgets import Button, Choice, Row
from maps.course import MAX_CARS, MAX_LAPS, Course
from race.grid.default_cars import class_against, default_cars, usual_class
from race.orders.hot_seat import MOST_PEOPLE, shared_by
from race.pits.planning import with_openings
from race.setup import Seat, Setup
from race.weekend.length import FULL_MILES, RaceLength
from rules.cars.car_class import CarClass
from rules.cars.spec import CarSpec
from rules.weather import Weather
from sprites.palette import MUTED, NIGHT
from sprites.wording import counted
from store.errors import FileError

FIRST_ROW = FRect(MARGIN, 128, 480, 32)
ROW_PITCH, ROW_GAP, ROWS_HEIGHT = 35j, 3, 490
"""Rows close up to fit that height. The controls are shown if the rows leave room for them."""
TRACK_CARD = FRect(584, 128, 632, 316)
MEDALS_STRIP = FRect(MARGIN, 420, 480, 44)
CAR_CARD = FRect(584, 456, 632, 184)
LEGEND_CARD = FRect(MARGIN, 476, 480, 164)
LAPS = (*range(1, 11), 15, 20, 25, 30, 40, 50, 75, 100, 200, MAX_LAPS)
SETTLE_S = 0.12
"""A track is loaded once the choice has rested this long, so that a long list stays quick."""
LOOK_FOR_MAPS_S = 0.5
LENGTH_HINT = f"Full is {FULL_MILES} miles. Standard scales wear to the length."
FIELD_NAMES = {False: "Mixed cars", True: "Equal cars"}
PLAY_HINT = "Orders is the same race in turns, for one person or several."
GHOSTS_HINT = "A medal's ghost laps in just the time that it needs."
CLASS_HINT = "The field's cars. Duellists ram, jump and lay mines."


class RaceSetupScreen(MenuScreen):
    def __init__(self, shell: Shell, form: SetupForm) -> None:
        super().__init__(shell)
        self.choices, self.form, self._asked = shell.settings.choices, form, form.rows.split()
        self._driving, self._grand_prix = "car" in self._asked, "length" in self._asked
        self._tracks, self._chart_people = shell.tracks, 1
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

    def press(self, press: Press) -> None:
        if Action.NEXT_TARGET in press:
            self._share()
        else:
            super().press(press)

    def prompts(self, back: str = "Back") -> list[Prompt]:
        *usual, leave = super().prompts(back)
        return [
            *usual,
            Prompt("Import or share a track", (Action.NEXT_TARGET,), self._share),
            leave,
        ]

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._rested_s += dt_s
        self._unlooked_s += dt_s
        if self._unlooked_s > LOOK_FOR_MAPS_S:
            self._look_for_maps()
        if self._rested_s > SETTLE_S or self._tracks.loaded(self.choices.track):
            track = self._load()
            if isinstance(track, Course) and "ghosts" in self._asked:
                medals_of(track).work()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 222))
        page.heading(self.form.heading)
        pitch = min(ROW_PITCH.imag, ROWS_HEIGHT / len(self.menu.rows))
        self.menu.draw(page, FRect(FIRST_ROW.topleft, (FIRST_ROW.w, pitch - ROW_GAP)), pitch * 1j)
        below = FIRST_ROW.top + pitch * len(self.menu.rows) + 13
        hint = self.menu.row.hint or level_hint(self.choices.level)
        page.text(hint, (MARGIN + 12, below), 17, MUTED, width=FIRST_ROW.w - 12)
        track, car = self._tracks.loaded(self.choices.track), self.car
        area = TRACK_CARD if self._driving else TRACK_CARD.union(CAR_CARD)
        cards.draw_track(page, area, track, self.shell.settings.metric, time=self.choices.time)
        if self._driving and car:
            if objection := self._objection(car):
                cards.draw_objection(page, CAR_CARD, objection)
            else:
                cards.draw_car(
                    page, CAR_CARD, self.shell.painted(car), self._cars, self.shell.settings.metric
                )
            if below < LEGEND_CARD.top:
                draw_legend(page, LEGEND_CARD, cards.CARD)
            if isinstance(track, Course):
                cards.draw_best(page, area, self._best_s(track, car))
            if isinstance(track, Course) and "ghosts" in self._asked:
                self._draw_medals(page, track, car)
        draw_prompts(page, self.prompts())

    def _draw_medals(self, page: Page, course: Course, car: CarSpec) -> None:
        medals = medals_of(course)
        note = "" if car.name == medals.car.name else f"Medals are for the {medals.car.name}"
        if targets := medals.targets:
            draw_map_medals(
                page, MEDALS_STRIP, targets, medals.held(self.shell.records.value), note
            )

    def _rows(self) -> list[Row]:
        form, people = self.form, self._driving or self.form.joins
        same = "your car" if self._driving else "the best car"
        equal = f"Mixed{', the slowest in front' * (not self._grand_prix)}. Equal: all have {same}."
        row, size = partial(choice_row, self), f"How many cars start{', yours included' * people}."
        rows: dict[str, Row] = {
            "track": TrackChoice(self.shell, lambda: self.choices.map, self.offer_map),
            "reverse": direction_row(self),
            "time": time_row(self),
            "rules": rules_row(self.shell, self, form.subject),
            "ghosts": row("ghosts", "Ghosts", lambda: [*GhostChoice], GHOSTS_HINT, str.capitalize),
            "class": Choice(
                "Class",
                lambda: [*CarClass],
                self._class,
                self._choose_class,
                show=CLASS_NAMES.__getitem__,
                hint=CLASS_HINT,
            ),
            "car": Choice(
                "Car",
                lambda: [car.name for car in self._cars] or [""],
                lambda: self.car.name if self.car else "",
                self._choose_car,
                hint="Any car may race anywhere. Those made for it come first.",
            ),
            "play": row(
                "ordering", "Play", self._head_counts, PLAY_HINT, _play_name, self._ordering
            ),
            "people": Choice(
                "People",
                lambda: self._head_counts()[1:],
                self._people,
                partial(setattr, self, "_chart_people"),
                hint="Several take turns at the one screen.",
            ),
            "level": level_row(self, "Rivals" if people else "Drivers"),
            "laps": row("laps", "Laps", lambda: LAPS, "Most laps take under a minute."),
            "length": row(
                "length", "Length", lambda: [*RaceLength], LENGTH_HINT, self._length_name
            ),
            "cars": row("cars", "Cars", lambda: range(1, self._room() + 1), size, get=self._field),
            "field": row(
                "equal_cars", "Field", lambda: [False, True], equal, FIELD_NAMES.__getitem__
            ),
            **{each.id: each for each in (*combat_rows(self), *weather_rows(self))},
        }
        go = Button(form.go_label, self._start, form.go_hint).known_as("start")
        return [*(rows[id].known_as(id) for id in self._asked), go]

    def _objection(self, car: CarSpec) -> str:
        return self._own.objection(car, self.choices.rules)

    def _share(self) -> None:
        ask_about_tracks(self.shell, self._load())

    def _head_counts(self) -> range:
        return range(min(self._field(), MOST_PEOPLE) + 1)

    def _ordering(self) -> int:
        """How many people give orders. With none, the race is in real time."""
        return min(self.choices.ordering, self._field()) if "play" in self._asked else 0

    def _people(self) -> int:
        """How many take turns in the one chosen car's design."""
        return self._ordering() or min(self._chart_people, self._field())

    def _length_name(self, length: RaceLength) -> str:
        laps = f", {counted(length.laps(self._course), 'lap')}" if self._course else ""
        return length.title() + laps

    def _choose_car(self, name: str) -> None:
        if self._course:
            was_duellist = self._class() is CarClass.DUEL
            self.choose(**{car_choice(self._course): name})
            if self.car and (self.car.kind == "duel") != was_duellist:
                self.choose(car_class=None)

    def _class(self) -> CarClass:
        if not (self._course and self.car):
            return self.choices.car_class or CarClass.F1
        suited = class_against(self.car, self._course) if self._driving else None
        return self.choices.car_class or suited or usual_class(self._course)

    def _choose_class(self, chosen: CarClass) -> None:
        """The driver gets a car of that class. What follows from the map or the car is left to."""
        if not (course := self._course):
            return
        follows = chosen is usual_class(course) or (self._driving and chosen is CarClass.DUEL)
        changes_kind = self._driving and self.car and self.car.kind != chosen
        first = default_cars(course, car_class=chosen)[0].name
        visiting = usual_class(course) is not CarClass.DUEL  # Duellists follow from map to map.
        if changes_kind and visiting and CarClass.DUEL in (chosen, self._class()):
            name = first if chosen is CarClass.DUEL else ""
            self.choose(car=name, hex_car=name)
        self.choose(car_class=None if follows else chosen)
        if changes_kind:
            self.choose(**{car_choice(course): first})

    def _look_for_maps(self) -> None:
        self._unlooked_s = 0.0
        self._tracks.refresh()
        self.choices = replace(self.choices, map=self._tracks.or_first(self.choices.map))

    def _load(self) -> Course | FileError:
        track = self._tracks.load(self.choices.track)
        if isinstance(track, Course) and track is not self._course:
            self._course, self._cars = track, [*cars_on_offer(track), *self._own.specs]
        return track

    def _room(self) -> int:
        track = self._tracks.loaded(self.choices.track)
        return min(len(track.grid.points), MAX_CARS) if isinstance(track, Course) else MAX_CARS

    def _field(self) -> int:
        return min(self.choices.cars, self._room())

    def _best_s(self, course: Course, car: CarSpec) -> float | None:
        wear = self._grand_prix or (
            "wear" in self._asked and self.choices.wear_level is not WearLevel.OFF
        )
        weather = self.choices.weather if "weather" in self._asked else Weather.DRY
        if (terms := (course, car, weather, wear)) not in self._best_keys:
            self._best_keys = {terms: record_keys(course, car, weather, wear=wear)}
        return self.shell.records.value.best_s(*self._best_keys[terms])

    def _start(self) -> None:
        shell, course = self.shell, self._load()
        if isinstance(course, FileError) or self.car is None:
            shell.messages.add("This track cannot be raced. Choose another.")
        elif self._driving and self._objection(self.car):
            shell.messages.add("An illegal car cannot be entered. Choose another.")
        elif self.form.joins:
            cars = [each for each in self._cars if not self._objection(each)]
            cars.sort(key=lambda car: car.kind != self._class())
            cars = self.choices.rivals(course, []) if self.choices.equal_cars else cars
            room = max(self._room(), FEWEST_PLAYERS)
            shell.open(JoinScreen(shell, cars, partial(self._race, course), room=room))
        else:
            if self._driving and self.choices != shell.settings.choices:
                shell.change(choices=self.choices)
            self._raced = self._driving
            self._race(course, [self.car] * self._driving)

    def _race(self, course: Course, cars: Sequence[CarSpec]) -> None:
        """`cars` are the people's. The field grows if it is too small for them."""
        if len(cars) > self._room():
            self.shell.messages.add("This track's grid is too small. Choose another.")
            return
        self.choices = replace(self.choices, cars=max(self.choices.cars, len(cars)))
        setup = self._setup(course, [Seat(car) for car in cars])
        self.shell.free_textures()
        self.form.start(self.shell, course, self.shell.wearing(setup), bool(self._ordering()))

    def _setup(self, course: Course, seats: Sequence[Seat]) -> Setup:
        setup = self.choices.line_up(course, seats, self._field(), grand_prix=self._grand_prix)
        setup = self.choices.weathered(course, setup)
        return with_openings(course, shared_by(setup, self._people()))


def _play_name(people: int) -> str:
    return {0: "Real time", 1: "Orders"}.get(people, f"Orders, {people} people")
