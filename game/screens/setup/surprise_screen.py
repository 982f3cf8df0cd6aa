"""Shows a generated track with its medals: a surprise, or the track of the day."""

from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import FRect

from game.background import in_background
from game.destinations import Place
from game.profile.map_medals import medals_of
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.screen import MenuScreen
from game.seeds import fresh_seed
from game.shell import Shell
from game.tracks.map_watcher import Track
from game.ui import cards
from game.ui.medals import draw_targets
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row
from maps.course import Course, MapKind
from maps.generator.generate import generate, kind_for, seed_of_day
from sprites.palette import MUTED, NIGHT
from sprites.wording import lap_time
from store.cache import cached
from store.errors import FileError

FIRST_ROW = FRect(MARGIN, 128, 400, 40)
ROW_PITCH = 46j
MEDALS = FRect(MARGIN, 476, 400, 168)
CARD = FRect(504, 128, 712, 512)
KIND_NAMES: dict[MapKind | None, str] = {None: "Either", "circuit": "Circuit", "hex": "Off-road"}


class SurpriseScreen(MenuScreen):
    def __init__(self, shell: Shell, day: date | None = None) -> None:
        """With a `day` it is that day's track, which is the same for everyone."""
        super().__init__(shell)
        self._day, self._seed = day, seed_of_day(day) if day else fresh_seed()
        self._kind: MapKind | None = None
        self._name = ""
        self._track: Track | None = None
        self._work: Future[Path] | None = None
        self._make()
        self.menu = Menu(self._rows(), shell.sound.menu)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        if self._work and self._work.done():
            work, self._work = self._work, None
            try:
                self._name = self.shell.tracks.try_out(work.result())
                self._track = self.shell.tracks.load(self._name)
            except FileError as error:
                self._track = error
        elif isinstance(self._track, Course):
            medals_of(self._track).work()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 240))
        if self._day:
            page.heading("Track of the day", f"{self._day.day} {self._day:%B %Y}")
        else:
            page.heading("Surprise me", f"{self._kind_made.capitalize()} seed {self._seed}")
        self.menu.draw(page, FIRST_ROW, ROW_PITCH)
        below = FIRST_ROW.top + ROW_PITCH.imag * len(self.menu.rows) + 13
        page.text(self.menu.row.hint, (MARGIN + 12, below), 17, MUTED, width=FIRST_ROW.w + 20)
        cards.draw_track(page, CARD, self._track, self.shell.settings.metric)
        if isinstance(self._track, Course):
            self._draw_medals(page, self._track)
        draw_prompts(page, self.prompts())

    @property
    def _kind_made(self) -> MapKind:
        return self._kind or kind_for(self._seed)

    def _draw_medals(self, page: Page, course: Course) -> None:
        medals, records = medals_of(course), self.shell.records.value
        cards.draw_best(page, CARD, medals.best_s(records))
        words = f"Medals, in the {medals.car.name}" if medals.targets else "Timing the ace…"
        page.text(words, (MARGIN + 12, MEDALS.y - 20), 17, MUTED, width=MEDALS.w - 12)
        if targets := medals.targets:
            draw_targets(page, MEDALS, targets, medals.held(records), lap_time)

    def _rows(self) -> list[Row]:
        def drive(place: Place, label: str, hint: str) -> Row:
            return Button(label, partial(self._drive, place), hint).known_as(place.name.lower())

        race = drive(Place.QUICK_RACE, "Race it", "Against the AI.")
        trial = drive(Place.TIME_TRIAL, "Time trial", "Alone, for the medals.")
        keep = Button("Keep it", self._keep, "Add it to your tracks, to race, edit or share.")
        if self._day:
            return [trial, race, keep.known_as("keep")]
        another = Button("Another", self._another, "This one goes, unless you have kept it.")
        kind = Choice(
            "Kind",
            lambda: [*KIND_NAMES],
            lambda: self._kind,
            self._choose_kind,
            show=KIND_NAMES.__getitem__,
            hint="An off-road track is a hex map.",
        )
        return [
            race,
            another.known_as("another"),
            keep.known_as("keep"),
            trial,
            kind.known_as("kind"),
        ]

    def _make(self) -> None:
        self._track = None
        self._work = in_background(partial(_written, self._kind_made, self._seed))

    def _another(self) -> None:
        """The next seed has the next idea."""
        self._seed += 1
        self._make()

    def _choose_kind(self, kind: MapKind | None) -> None:
        before, self._kind = self._kind_made, kind
        if self._kind_made != before:
            self._make()

    def _drive(self, place: Place) -> None:
        if isinstance(self._track, Course):
            choices = replace(self.shell.settings.choices, map=self._name, reverse=False)
            self.shell.change(choices=choices)
            self.shell.go.to(place)

    def _keep(self) -> None:
        if isinstance(course := self._track, Course):
            with showing_file_errors(self.shell):
                self._name = self.shell.tracks.keep(course.path)
                path = self.shell.tracks.path(self._name)
                self.shell.messages.add(f"{course.title} is among your tracks: {path}")


def _written(kind: MapKind, seed: int) -> Path:
    """The map of a seed. It waits in the cache, so that only those that are kept pile up."""
    title, tmx = generate(kind, seed)
    name = f"{title}.tmx"
    return cached({name: tmx}) / name
