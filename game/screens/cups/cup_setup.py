"""Choosing a cup, a car and a level, or going back to a cup that is under way."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import FRect

from ai.levels import Level
from game.car_choices import CAR_CHOICES, cars_for
from game.profile.own_cars import OwnCars
from game.screens.cups.cup import OpenCup
from game.screens.cups.own_tracks import OwnTracksScreen
from game.screens.dialogs.question import QuestionDialog
from game.screens.race.join import JoinScreen
from game.screens.results.podium import STEPS
from game.screens.screen import MenuScreen
from game.screens.setup.choice_rows import choice_row, combat_rows, level_row, rules_row
from game.screens.setup.level_rows import level_hint
from game.screens.setup.race_setup import CAR_CARD, FIRST_ROW, ROW_GAP, ROW_PITCH, TRACK_CARD
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui import cards
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.track_tiles import CLASS_NAMES, draw_tile
from game.ui.widgets import Button, Choice, Row
from maps.catalogue import MapSummary
from maps.course import Course
from maps.direction import split_direction
from race.cup import CUPS, OWN_CUP, Cup, CupProgress, class_to_suit, own_cup, trophy_name
from rules.cars.car_class import CarClass
from rules.cars.spec import CarSpec
from rules.points import POINTS
from sprites.palette import ACCENT, MUTED, NIGHT, TEXT
from sprites.wording import counted, ordinal
from store.errors import FileError

BEST_CARD = CAR_CARD.move_to(left=MARGIN, width=FIRST_ROW.w)
CAPTION_HEIGHT = 76
GAP = 6
ROWS_HEIGHT = 288
"""Rows close up to fit this."""
SAME_RIVALS = "The same rivals in every race."
MOST_RUNS_SHOWN = 6
OWN_CUP_FIELDS = {"own_cup_maps", "own_cup_class"}
"""These are remembered even if the cup is not started."""


class CupSetupScreen(MenuScreen):
    def __init__(self, shell: Shell, *, shared: bool = False) -> None:
        """A `shared` cup is in split screen, and its cars are chosen on joining."""
        super().__init__(shell)
        self._shared = shared
        last = shell.settings.choices
        self.choices = last if last.cup in CUPS else replace(last, cup=next(iter(CUPS)))
        shell.cups.refresh()
        self._own = OwnCars()
        self.cup: Cup
        self._resumable: list[CupProgress]
        self._lay_out()

    @property
    def car(self) -> CarSpec:
        name = getattr(self.choices, CAR_CHOICES[self.cup.car_class])
        return next((car for car in self._cars if car.name == name), self._cars[0])

    def choose(self, **values: object) -> None:
        self.choices = replace(self.choices, **values)
        if own := {field: values[field] for field in values.keys() & OWN_CUP_FIELDS}:
            self.shell.change(choices=replace(self.shell.settings.choices, **own))
        if own or values.keys() & {"cup", "rules"}:
            self._lay_out(self.menu.row.id)

    def update(self, dt_s: float) -> None:
        if self._resumable != self._unfinished():
            self.choose(cup=self.choices.cup)
        super().update(dt_s)
        if self.choices.cup != OWN_CUP:
            tracks = self.shell.tracks
            for name in [name for name in self.cup.maps if tracks.loaded(name) is None][:1]:
                tracks.load(name)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 222))
        page.heading(
            "Split screen cup" if self._shared else "Cup",
            f"{'-'.join(map(str, POINTS))} points a race",
        )
        pitch = min(ROW_PITCH.imag, ROWS_HEIGHT / len(self.menu.rows))
        self.menu.draw(page, FRect(FIRST_ROW.topleft, (FIRST_ROW.w, pitch - ROW_GAP)), pitch * 1j)
        below = FIRST_ROW.top + pitch * len(self.menu.rows) + 16
        hint = self.menu.row.hint or level_hint(self.choices.level)
        page.text(hint, (MARGIN + 12, below), 17, MUTED, width=FIRST_ROW.w - 12)
        self._draw_cup(page, TRACK_CARD.union(CAR_CARD) if self._shared else TRACK_CARD)
        if not self._shared:
            self._draw_best(page, BEST_CARD)
            cards.draw_car(
                page, CAR_CARD, self.shell.painted(self.car), self._cars, self.shell.settings.metric
            )
        draw_prompts(page, self.prompts())

    def _rows(self) -> list[Row]:
        car = Choice(
            "Car",
            lambda: [car.name for car in self._cars],
            lambda: self.car.name,
            lambda name: self.choose(**{CAR_CHOICES[self.cup.car_class]: name}),
            hint="You keep it for the whole cup.",
        )
        cup = choice_row(
            self, "cup", "Cup", lambda: list(CUPS), SAME_RIVALS, lambda n: CUPS[n].title
        )
        cars = [] if self._shared else [car.known_as("car")]
        own = self._own_rows() if self.choices.cup == OWN_CUP else []
        rules = rules_row(self.shell, self, "driving")
        return [cup, *own, *cars, level_row(self), rules, *combat_rows(self), *self._buttons()]

    def _own_rows(self) -> list[Row]:
        races = f": {counted(len(self.cup.maps), 'race')}" * bool(self.cup.maps)
        tracks = Button(f"Choose tracks{races}", self._choose_tracks, CUPS[OWN_CUP].about)
        hint, show = "The rivals' cars, on every track.", self._class_name
        field = choice_row(self, "own_cup_class", "Class", lambda: [None, *CarClass], hint, show)
        return [tracks.known_as("tracks"), field]

    def _choose_tracks(self) -> None:
        def put(maps: tuple[str, ...]) -> None:
            self.choose(own_cup_maps=maps)

        self.shell.open(OwnTracksScreen(self.shell, self.cup.maps, put))

    def _buttons(self) -> Sequence[Row]:
        if not self._resumable:
            return [
                Button("Start cup", self._start, "It is saved after every race.").known_as("start")
            ]
        old, *others = self._resumable
        where = f"Resume at race {len(old.rounds) + 1} of {len(old.cup(self.choices.cup).maps)}"
        terms = f"weapons {'on' if old.weapons else 'off'}, {old.damage:.0%} damage"
        resume = Button(where, lambda: self._resume(old), f"{_who(old)}, {terms}.")
        replaced = "the unfinished cup"
        if others:
            resume = Button(f"Resume one of {len(others) + 1}", self._ask_which, "You choose next.")
            replaced = "the one played last"
        afresh = Button("Start afresh", self._start, f"Its first result replaces {replaced}.")
        return [resume.known_as("resume"), afresh.known_as("afresh")]

    def _ask_which(self) -> None:
        answers = {
            f"{row}. Race {len(run.rounds) + 1}, {_who(run)}": partial(self._resume, run)
            for row, run in enumerate(self._resumable[:MOST_RUNS_SHOWN], 1)
        }
        text = "This cup is under way more than once. The one played last comes first."
        self.shell.open(QuestionDialog(self.shell, "Which one?", text, answers))

    def _unfinished(self) -> list[CupProgress]:
        return self.shell.cups.value.runs(self.choices.cup, shared=self._shared)

    def _lay_out(self, focus: str = "") -> None:
        """The cars depend on the cup, and the buttons on whether it is under way.

        The row of that id keeps the focus, or else the first button takes it.
        """
        self._resumable = self._unfinished()
        self.cup = CUPS[self.choices.cup]
        if self.choices.cup == OWN_CUP:
            self._own_maps = list(map(self._summary, self.choices.own_cup_maps))
            usual = [each.usual_class for each in self._own_maps if isinstance(each, MapSummary)]
            car_class = self.choices.own_cup_class or class_to_suit(usual)
            self.cup = own_cup(self.choices.own_cup_maps, car_class)
        legal = (car for car in self._own.specs if not self._own.objection(car, self.choices.rules))
        self._cars = [*cars_for(self.cup.car_class), *legal]
        rows = self._rows()
        ids = [row.id for row in rows]
        at = next(ids.index(id) for id in (focus, "resume", "start") if id in ids)
        self.menu = Menu(rows, self.shell.sound.menu, at)

    def _summary(self, on_calendar: str) -> MapSummary | FileError:
        name = self.shell.tracks.listed_as(on_calendar)
        return self.shell.tracks.summary(name) if name else FileError(on_calendar, "it has gone")

    def _class_name(self, chosen: CarClass | None) -> str:
        return CLASS_NAMES[self.cup.car_class] + ", to suit" * (chosen is None)

    def _start(self) -> None:
        if not self.cup.maps:
            self._choose_tracks()
        elif self._shared:
            self.shell.open(JoinScreen(self.shell, self._cars, self._begin))
        else:
            self._begin([self.car])

    def _begin(self, cars: Sequence[CarSpec]) -> None:
        cars = [self.shell.painted(cars[0]), *cars[1:]]
        chosen, (first, *guests) = self.choices, (car.name for car in cars)
        rules = chosen.rules.rules
        new = CupProgress(first, chosen.level, fresh_seed(), guests=tuple(guests), rules=rules)
        if chosen.cup == OWN_CUP:
            new = replace(new, car_class=self.cup.car_class, maps=self.cup.maps)
        else:  # As in a single race, a duellist races duellists anywhere.
            new = replace(
                new, car_class=CarClass.DUEL if cars[0].kind == "duel" else self.cup.car_class
            )
        self._open(replace(new, weapons=chosen.weapons, damage=chosen.damage_level.multiple), cars)

    def _resume(self, progress: CupProgress) -> None:
        on_offer = {car.name: car for car in reversed(self._cars)}
        names = (progress.car, *progress.guests)
        if missing := [name for name in names if not (progress.specs or name in on_offer)]:
            self.shell.messages.add(f"This cup needs the {missing[0]}, which is not on offer.")
            return
        cars = list(progress.specs) or [on_offer[name] for name in names]
        go_on = partial(self._open, progress)
        if progress.guests:
            self.shell.open(JoinScreen(self.shell, cars, go_on, entered=True))
        else:
            go_on(cars)

    def _open(self, progress: CupProgress, cars: Sequence[CarSpec]) -> None:
        self.shell.change(choices=self.choices)
        OpenCup(self.shell, self.choices.cup, progress, *cars)

    def _draw_cup(self, page: Page, area: FRect) -> None:
        cup = self.cup
        page.panel(area, cards.CARD)
        top = area.bottom - CAPTION_HEIGHT
        page.text(cup.title, (area.x + 22, top + 22), 25, bold=True)
        page.text(cup.about, (area.x + 22, top + 52), 16, MUTED, width=area.w - 44)
        above = FRect(area.x + GAP, area.y + GAP, area.w - GAP, top - area.y - GAP)
        (self._draw_tiles if self.choices.cup == OWN_CUP else self._draw_views)(page, above)

    def _draw_tiles(self, page: Page, area: FRect) -> None:
        if not (count := len(self.cup.maps)):
            page.text("No tracks yet", area.center, 22, MUTED, anchor="center")
            return
        columns = 4 if count > 6 else 3
        width, height = area.w / columns, area.h / max(math.ceil(count / columns), 2)
        for index, (stored, summary) in enumerate(zip(self.cup.maps, self._own_maps, strict=True)):
            line, column = divmod(index, columns)
            tile = FRect(area.x + column * width, area.y + line * height, width - GAP, height - GAP)
            own, reverse = split_direction(stored)
            title = Path(own).stem * isinstance(summary, FileError)
            draw_tile(page, tile, summary, f"{index + 1}{'R' * reverse}", title)

    def _draw_views(self, page: Page, area: FRect) -> None:
        cup, tracks = self.cup, self.shell.tracks
        height = area.h / ((len(cup.maps) + 1) // 2)
        for index, name in enumerate(cup.maps):
            row, column = divmod(index, 2)
            width = area.w / len(cup.maps[2 * row :][:2])
            corner = (area.x + column * width, area.y + row * height)
            view = FRect(corner, (width - GAP, height - GAP))
            if isinstance(course := tracks.loaded(name), Course):
                cards.draw_aerial_view(page, view, course)
                label = f"{index + 1}  {course.title}"
                tag = FRect(view.x + 6, view.y + 6, page.measure(label, 15, bold=True) + 18, 24)
                page.panel(tag, radius=5)
                page.text(label, tag.center, 15, anchor="center", bold=True)

    def _draw_best(self, page: Page, area: FRect) -> None:
        page.panel(area, cards.CARD)
        page.text("YOUR BEST IN THIS CUP", (area.x + 22, area.y + 24), 13, MUTED, bold=True)
        chosen, cup = self.choices.level, trophy_name(self.choices.cup, self.cup)
        for row, named in enumerate(Level):
            level = chosen if named is chosen.nearest else named
            y, won = area.y + 58 + 32 * row, self.shell.cups.value.trophy(cup, level)
            ink = ACCENT if level is chosen else MUTED
            page.text(level.label.capitalize(), (area.x + 22, y), 17, ink)
            if won is None:
                page.text("None yet", (area.x + 120, y), 17, MUTED)
                continue
            metal = STEPS[won.place - 1][2] if won.place <= len(STEPS) else TEXT
            page.text(ordinal(won.place), (area.x + 120, y), 19, metal, bold=True)
            page.text(f"{won.points} points, {won.car}", (area.x + 176, y), 17, width=area.w - 196)


def _who(run: CupProgress) -> str:
    return f"{f'{1 + len(run.guests)} players' if run.guests else run.car}, {run.level.plural}"
