"""Setting up a derby: the circuit, who plays, and the house rules."""

import math
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from ai.levels import Level
from game.screens.derby.cards import draw_portrait
from game.screens.derby.play import DerbyScreen
from game.screens.derby.seating import own_animals, people_names
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.setup.choice_rows import on_or_off
from game.screens.setup.level_rows import LevelStepper
from game.screens.setup.rule_sets import RulesStepper, chosen_set
from game.screens.tabletop.setup import TabletopSetupScreen
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.lists import ListRow, choice_row
from game.ui.page import MARGIN, Page
from game.ui.prompts import FOOTER_Y
from game.ui.widgets import Row
from race.derby.race import DerbyRace
from race.derby.setup import DEFAULT_LAPS, line_up
from race.derby.venue import DEFAULT_MAP
from rules.derby.animals import shipped_animals
from rules.derby.game import MAX_SEATS
from rules.house import HouseRules
from sprites.animals.coats import COLOURS
from sprites.derby.bunting import draw_backcloth
from sprites.palette import NIGHT, TEXT

LIST = FRect(MARGIN, 136, 480, 432)
TRACK_CARD = FRect(584, 122, 632, 370)
PARADE = FRect(584, 512, 632, 124)
LAPS = range(1, 6)
PEOPLE_HINT = "You take turns at one screen."
LEVEL_HINT = "Aces draft best, and look furthest ahead."
SWITCHES = {
    "derby_collisions": ("Collisions", "A showdown may end in a collision."),
    "derby_acceleration_dice": ("Acceleration die", "A d4 is added when you accelerate."),
    "derby_braking_dice": ("Braking die", "A d4 is added when you brake."),
    "derby_showdown_dice": ("Showdown dice", "Each side of an overtake adds a d4."),
}


class DerbySetupScreen(TabletopSetupScreen):
    def __init__(self, shell: Shell) -> None:
        self._extra_animals = own_animals(shell.tell)
        self.laps = DEFAULT_LAPS
        self._switched: dict[str, bool] = {}
        self.people, self.rivals = 1, MAX_SEATS - 1
        self.level: Level | None = Level.ROOKIE
        """None is a mixture of levels."""
        self._age_s = 0.0
        super().__init__(shell, LIST, "circuit", DEFAULT_MAP)

    @property
    def rules(self) -> HouseRules:
        return replace(chosen_set(self.shell).rules, **self._switched)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._age_s += dt_s

    def draw(self, page: Page) -> None:
        window = page.window
        draw_backcloth(page.canvas)
        page.fill((window.x, FOOTER_Y - 24, window.w, window.h), NIGHT)
        page.heading("The animal derby", y=80)
        page.panel((LIST.x - 14, LIST.y - 14, LIST.w + 28, LIST.h + 82), NIGHT, 14)
        self.draw_choices(page, TRACK_CARD, TEXT)
        self._draw_parade(page)

    def _draw_parade(self, page: Page) -> None:
        animals = (*shipped_animals(), *self._extra_animals)[: 2 * MAX_SEATS]
        pitch = PARADE.w / len(animals)
        for place, animal in enumerate(animals):
            x, hop = PARADE.x + pitch * (place + 0.5), 5 * math.sin(3 * self._age_s - place)
            face = FRect(0, 0, pitch - 8, pitch - 8).move_to(center=(x, PARADE.y + 48 + hop))
            draw_portrait(page, animal.look, COLOURS[animal.look], face)
            at = (x, PARADE.bottom - 10)
            page.text(animal.name, at, 15, anchor="center", bold=True, width=pitch - 4)

    def rows(self) -> list[Row]:
        seats, spare = range(1, MAX_SEATS + 1), range(MAX_SEATS - self.people + 1)
        put_people = self.then_refresh(self._set_people)
        put_level = self.then_refresh(partial(setattr, self, "level"))
        level = LevelStepper("Their level", self.level, put_level, LEVEL_HINT, "A mixture")
        rows: list[Row] = [
            ListRow("Roll for the draft", self._begin, "New to it? The first derby teaches you."),
            self.map_row("Circuit", "Any circuit will do."),
            self.direction_row(),
            self.number_row("Laps", "laps", LAPS, "A lap takes 20 to 30 turns."),
            choice_row("People", seats, self.people, put_people, str, PEOPLE_HINT),
            self.number_row("AI rivals", "rivals", spare, "Six may race in all."),
            level.known_as("level"),
            RulesStepper(self.shell, "derby", self.refresh),
        ]
        for rule, (label, hint) in SWITCHES.items():
            on, put = getattr(self.rules, rule), self.then_refresh(partial(self._set_rule, rule))
            rows.append(choice_row(label, (False, True), on, put, on_or_off, hint))
        return rows

    def _set_people(self, people: int) -> None:
        """The field keeps its size, if it can."""
        self.people, self.rivals = people, max(self.people + self.rivals - people, 0)

    def _set_rule(self, rule: str, on: bool) -> None:
        self._switched[rule] = on

    def _begin(self) -> None:
        setup = line_up(
            seed=fresh_seed(),
            count=self.people + self.rivals,
            people=people_names(self.people),
            levels=[self.level] if self.level else list(Level),
            extra_animals=self._extra_animals,
            laps=self.laps,
            rules=self.rules,
        )
        with showing_file_errors(self.shell):
            self.shell.open(DerbyScreen(self.shell, DerbyRace(self.course(), setup)))
