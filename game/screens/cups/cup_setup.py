"""Choosing a cup, a car and a level, or going back to a cup that is under way."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from ai.levels import Level
from game.car_choices import car_choice, cars_on_offer, chosen_car
from game.profile.own_cars import OwnCars
from game.screens.cups.cup import OpenCup
from game.screens.dialogs.question import QuestionDialog
from game.screens.race.join import JoinScreen
from game.screens.results.podium import STEPS
from game.screens.screen import MenuScreen
from game.screens.setup.choice_rows import choice_row, combat_rows, level_row
from game.screens.setup.level_rows import level_hint
from game.screens.setup.race_setup import CAR_CARD, FIRST_ROW, ROW_PITCH, TRACK_CARD
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui import cards
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row
from maps.course import Course
from race.cup import CUPS, CupProgress
from race.grid.default_cars import class_against
from rules.cars.spec import CarSpec
from rules.house import DEFAULT
from rules.points import POINTS
from sprites.palette import ACCENT, MUTED, NIGHT, TEXT
from sprites.wording import ordinal

BEST_CARD = CAR_CARD.move_to(left=MARGIN, width=FIRST_ROW.w)
CAPTION_HEIGHT = 76
GAP = 6
BUTTON_ROW = 5
SAME_RIVALS = "The same rivals in every race."
MOST_RUNS_SHOWN = 6


class CupSetupScreen(MenuScreen):
    def __init__(self, shell: Shell, *, shared: bool = False) -> None:
        """A `shared` cup is in split screen, and its cars are chosen on joining."""
        super().__init__(shell)
        self._shared, self._button_row = shared, BUTTON_ROW - shared
        last = shell.settings.choices
        self.choices = last if last.cup in CUPS else replace(last, cup=next(iter(CUPS)))
        shell.cups.refresh()
        own = OwnCars()
        self._own = [car for car in own.specs if not own.objection(car)]
        self._resumable: list[CupProgress]
        self._lay_out(self._button_row)

    @property
    def car(self) -> CarSpec:
        return chosen_car(self.choices, self._first, self._cars)

    def choose(self, **values: object) -> None:
        self.choices = replace(self.choices, **values)
        if "cup" in values:
            self._lay_out(min(self.menu.focus, self._button_row))

    def update(self, dt_s: float) -> None:
        if self._resumable != self._unfinished():
            self.choose(cup=self.choices.cup)
        super().update(dt_s)
        tracks = self.shell.tracks
        waiting = [name for name in CUPS[self.choices.cup].maps if tracks.loaded(name) is None]
        for name in waiting[:1]:
            tracks.load(name)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 222))
        page.heading(
            "Split screen cup" if self._shared else "Cup",
            f"{'-'.join(map(str, POINTS))} points a race",
        )
        self.menu.draw(page, FIRST_ROW, ROW_PITCH)
        below = FIRST_ROW.top + ROW_PITCH.imag * len(self.menu.rows) + 16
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
            lambda name: self.choose(**{car_choice(self._first): name}),
            hint="You keep it for the whole cup.",
        )
        cup = choice_row(
            self, "cup", "Cup", lambda: list(CUPS), SAME_RIVALS, lambda n: CUPS[n].title
        )
        cars = [] if self._shared else [car.known_as("car")]
        return [cup, *cars, level_row(self), *combat_rows(self), *self._buttons()]

    def _buttons(self) -> Sequence[Row]:
        if not self._resumable:
            return [
                Button("Start cup", self._start, "It is saved after every race.").known_as("start")
            ]
        old, *others = self._resumable
        where = f"Resume at race {len(old.rounds) + 1} of {len(CUPS[self.choices.cup].maps)}"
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

    def _lay_out(self, focus: int) -> None:
        """The cars depend on the cup, and the buttons on whether it is under way."""
        self._resumable = self._unfinished()
        self._first = self.shell.tracks.shipped(CUPS[self.choices.cup].maps[0])
        self._cars = [*cars_on_offer(self._first), *self._own]
        self.menu = Menu(self._rows(), self.shell.sound.menu, focus)

    def _start(self) -> None:
        if self._shared:
            self.shell.open(JoinScreen(self.shell, self._cars, self._begin))
        else:
            self._begin([self.car])

    def _begin(self, cars: Sequence[CarSpec]) -> None:
        cars = [self.shell.painted(cars[0]), *cars[1:]]
        chosen, (first, *guests) = self.choices, (car.name for car in cars)
        new = CupProgress(first, chosen.level, fresh_seed(), guests=tuple(guests), rules=DEFAULT)
        new = replace(new, car_class=class_against(cars[0], self._first))
        self._open(replace(new, weapons=chosen.weapons, damage=chosen.damage.multiple), cars)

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
        cup, tracks = CUPS[self.choices.cup], self.shell.tracks
        page.panel(area, cards.CARD)
        top = area.bottom - CAPTION_HEIGHT
        page.text(cup.title, (area.x + 22, top + 22), 25, bold=True)
        page.text(cup.about, (area.x + 22, top + 52), 16, MUTED, width=area.w - 44)
        rows = (len(cup.maps) + 1) // 2
        height = (top - area.y - GAP) / rows
        for index, name in enumerate(cup.maps):
            row, column = divmod(index, 2)
            width = (area.w - GAP) / len(cup.maps[2 * row :][:2])
            corner = (area.x + GAP + column * width, area.y + GAP + row * height)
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
        chosen = self.choices.level
        for row, named in enumerate(Level):
            level = chosen if named is chosen.nearest else named
            y, won = area.y + 58 + 32 * row, self.shell.cups.value.trophy(self.choices.cup, level)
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
