"""A new career: its teams, its calendar and how its rounds are raced."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, cycle, islice
from typing import Any

from msgspec.structs import replace
from pygame import FRect

from ai.levels import Level
from game.profile.settings import DamageLevel
from game.screens.career import pictures
from game.screens.career.calendar import draw_season
from game.screens.career.circuits import Circuits
from game.screens.career.hub import CareerScreen
from game.screens.career.new_team import NewTeam
from game.screens.career.page import CareerPage
from game.screens.career.pictures import track_pane
from game.screens.career.rows import Figure, FigureRow
from game.screens.dialogs.text_entry import TextDialog
from game.screens.setup.choice_rows import on_or_off, weather_name
from game.screens.setup.level_rows import LevelStepper
from game.screens.setup.rule_sets import RulesStepper, chosen_set
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.lists import HeadingRow, choice_row
from game.ui.page import Page
from game.ui.widgets import Row
from race.season import files, venues
from rules.house import TABLETOP, RuleSet
from rules.season.figures import LIMITS
from rules.season.state import Options
from rules.season.years import new_career
from rules.weather import Weather
from sprites.palette import ACCENT
from sprites.wording import counted, sentence
from store.errors import FileError

LAPS = (None, *range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70)
SEASON_HEIGHT = 170


class NewCareerScreen(CareerPage):
    title = "A new career"
    note = "Start at once, or make the team and the season your own."

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.circuits, self.chosen = Circuits(), venues.shipped_circuits()
        self.teams = LIMITS.teams
        self._rounds: int | None = None
        self._options, self._saved_as = Options(), ""
        self._new_teams: list[NewTeam] = []
        self._new_teams.append(NewTeam(shell, self._new_teams))

    def rows(self) -> list[Row]:
        hint = "Next, one press buys a suggested team. Or build your own."
        start = FigureRow("Start the career", self._start, hint, refusal=self._refusal())
        rows: list[Row] = [start.known_as("start")]
        for number, team in enumerate(self._new_teams, 1):
            several = len(self._new_teams) > 1
            heading = HeadingRow(f"Player {number}" if several else "Your team")
            drop = FigureRow("Leave this player out", partial(self._new_teams.remove, team))
            rows += [heading.known_as(f"player-{number}"), *team.rows(), *[drop] * several]
        full = "Every team has a player" if len(self._new_teams) >= self.teams else None
        hint = "Several people can each run a team, taking turns at this screen."
        saved = [Figure(self._slot_name(), 280, ACCENT)]
        return [
            *rows,
            FigureRow("Add a player", self._add_another, hint, refusal=full, id="add_player"),
            HeadingRow("The season"),
            RulesStepper(self.shell, "career"),
            *self._season_rows(),
            HeadingRow("The races"),
            *self._race_rows(),
            FigureRow("Saved as", self._ask_name, "Its name in the list of careers.", saved),
        ]

    def draw_pane(self, page: Page, area: FRect) -> None:
        above = self.menu.rows[: self.menu.focus]
        players = sum(isinstance(row, HeadingRow) for row in above)
        team = self._new_teams[min(max(players, 1), len(self._new_teams)) - 1]
        team.draw(page, area.move_to(height=area.h - SEASON_HEIGHT - 6))
        tiles = FRect(area.x + 6, area.bottom - SEASON_HEIGHT - 6, area.w - 12, SEASON_HEIGHT)
        names = list(islice(cycle(self.chosen), self._rounds or len(self.chosen)))
        draw_season(page, tiles, self.circuits, names)

    def fault_of(self, name: str) -> str | None:
        try:
            venues.circuit(name, self.teams, self.circuits.course)
        except FileError as error:
            return f"{self.circuits.title(name)} cannot be raced: {error.cause}"
        return None

    def _refusal(self) -> str | None:
        faults = filter(None, map(self.fault_of, self.chosen))
        return next(faults, None) if self.chosen else "A season needs a circuit"

    def _season_rows(self) -> list[Row]:
        def rounds(number: int | None) -> str:
            return str(number or "One at each circuit")

        def pick() -> None:
            self.shell.open(CircuitPickerScreen(self))

        chosen = [Figure(f"{len(self.chosen)} chosen", 120, ACCENT)]
        lengths = [None, *range(1, LIMITS.rounds + 1)]
        grids = range(len(self._new_teams), LIMITS.teams + 1)
        set_rounds, set_teams = partial(setattr, self, "_rounds"), partial(setattr, self, "teams")
        own = "The shipped ones and your own, in any order."
        again, two = "The circuits come round again.", "Each has two cars. The AI runs the rest."
        return [
            FigureRow("Circuits", pick, own, chosen, id="circuits"),
            choice_row("Rounds", lengths, self._rounds, set_rounds, rounds, again),
            choice_row("Teams", grids, self.teams, set_teams, hint=two).known_as("teams"),
        ]

    def _race_rows(self) -> list[Row]:
        options, rules = self._options, self._options.rules

        def option(
            label: str, field: str, values: Sequence[Any], show: Callable[[Any], str], hint: str
        ) -> Row:
            def put(value: object) -> None:
                self._options = replace(options, **{field: value})

            row = choice_row(label, values, getattr(options, field), put, show, hint)
            return row.known_as(field)

        def set_level(level: Level | None) -> None:
            self._options = replace(options, level=str(level))

        damages = {replace(rules, damage=each.multiple): each.title() for each in DamageLevel}
        wears = {replace(rules, wear=0.0): "Scaled", replace(rules, wear=TABLETOP.wear): "Tabletop"}
        standard = chosen_set(self.shell) is RuleSet.STANDARD
        multiples = [
            option("Damage", "rules", [*damages], damages.__getitem__, "Wrecks cost money."),
            option("Wear", "rules", [*wears], wears.__getitem__, "Scaled: short races have stops."),
        ]
        return [
            option("Race length", "laps", LAPS, _laps, "By circuit, a race takes a few minutes."),
            LevelStepper(
                "Rivals", Level(options.level), set_level, "How well the AI drives."
            ).known_as("level"),
            option("Weather", "weather", (None, *Weather), _weather, "For every round."),
            option("Weapons", "weapons", (True, False), on_or_off, "Off leaves the crashes."),
            *(row.known_as(row.label.lower()) for row in multiples if standard),
        ]

    def _add_another(self) -> None:
        """The focus goes to the new player's first row."""
        self._new_teams.append(NewTeam(self.shell, self._new_teams))
        rows = self.rows()
        self.menu.show(rows, [row.id for row in rows].index(f"player-{len(self._new_teams)}"))

    def _slot_name(self) -> str:
        team = self._new_teams[0].name
        names = (f"{team} {number}" if number > 1 else team for number in count(1))
        return self._saved_as or next(name for name in names if not files.slot_named(name).taken)

    def _ask_name(self) -> None:
        def fault(name: str) -> str:
            try:
                return "There is a career of that name." * files.slot_named(name).taken
            except FileError as error:
                return sentence(error.cause)

        shell, done, most = self.shell, partial(setattr, self, "_saved_as"), files.LONGEST_NAME
        shell.open(TextDialog(shell, "Save as", self._slot_name(), done, longest=most, fault=fault))

    def _start(self) -> None:
        slot = files.slot_named(self._slot_name())
        if slot.taken:
            self.shell.messages.add(f"There is already a career called {slot.name}.")
            return
        founders = [team.founder for team in self._new_teams]
        seed, rounds, options = fresh_seed(), self._rounds, self._options
        if chosen_set(self.shell) is RuleSet.TABLETOP:
            options = replace(options, rules=TABLETOP)
        career = new_career(
            seed, self.chosen, founders, rounds=rounds, teams=self.teams, options=options
        )
        self.close()
        hub = CareerScreen(self.shell, slot, career)
        hub.session.save()
        self.shell.open(hub)


class CircuitPickerScreen(CareerPage):
    title = "Circuits"
    note = "They are raced in the order in which you choose them."

    def __init__(self, setup: NewCareerScreen) -> None:
        super().__init__(setup.shell)
        self._setup, self._chosen = setup, setup.chosen
        self._names = self._on_offer()

    def rows(self) -> list[Row]:
        clear = FigureRow("Choose none", self._chosen.clear, "Start again, to set your own order.")
        return [*map(self._row, self._names), clear.known_as("none")]

    def offer_map(self, name: str) -> None:
        self._names, self.stale = self._on_offer(), True

    def draw_pane(self, page: Page, area: FRect) -> None:
        tiles = pictures.draw_title(page, area, counted(len(self._chosen), "circuit"))
        draw_season(page, tiles, self._setup.circuits, self._chosen)

    def _on_offer(self) -> list[str]:
        tracks = self.shell.tracks
        tracks.refresh()
        lasting = (name for name in tracks.names_of("circuit") if not tracks.is_on_trial(name))
        return [venues.calendar_name(tracks.path(name)) for name in lasting]

    def _row(self, name: str) -> FigureRow:
        circuits, chosen = self._setup.circuits, self._chosen
        pane = track_pane(circuits.track(name), self.shell.settings.metric)
        row = FigureRow(circuits.title(name), pane=pane, id=name)
        if name in chosen:
            row.act, row.hint = partial(chosen.remove, name), "Take it off the calendar."
            row.cells = [Figure(f"Round {chosen.index(name) + 1}", 90, ACCENT)]
        else:
            full = f"A season has up to {LIMITS.rounds} rounds" * (len(chosen) >= LIMITS.rounds)
            row.act, row.hint = partial(chosen.append, name), "Add it to the calendar."
            row.refusal = self._setup.fault_of(name) or full or None
        return row


def _laps(laps: int | None) -> str:
    return counted(laps, "lap") if laps else "By circuit"


def _weather(weather: Weather | None) -> str:
    return weather_name(weather) if weather else "By chance"
