"""Setting up a match: the map, the teams and who plays each."""

from functools import partial

from pygame import FRect

from ai.levels import Level
from game.profile.death_race_designs import raceable_teams
from game.screens.deathrace.builder.listing import DEATH_RACE_KIND
from game.screens.deathrace.builder.panels import draw_line_up
from game.screens.deathrace.play import DeathRaceScreen
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.garage.design_list import GarageScreen
from game.screens.setup.level_rows import LevelStepper
from game.screens.setup.rule_sets import RulesStepper, chosen_set
from game.screens.tabletop.setup import TabletopSetupScreen
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.lists import HeadingRow, ListRow, choice_row
from game.ui.page import MARGIN, Page
from game.ui.widgets import Row
from race.deathrace.hex_track import hex_track_of
from race.deathrace.match import DeathRaceMatch
from race.deathrace.setup import DEFAULT_MAP, DEFAULT_TEAMS, MAX_TEAMS, DeathRaceSetup, TeamEntry
from sprites.deathrace.vehicles import TEAM_COLOURS
from sprites.palette import MUTED, NIGHT

LIST = FRect(MARGIN, 128, 490, 468)
TRACK_CARD = FRect(584, 128, 632, 340)
TEAM_CARD = FRect(584, 480, 632, 160)
PLAYER_HINT = "Several people share one screen. With none, you watch the AI."
FIXED_ROWS = 6


class DeathRaceSetupScreen(TabletopSetupScreen):
    def __init__(self, shell: Shell) -> None:
        self._teams = raceable_teams()
        self.count = DEFAULT_TEAMS
        self.picks = [(seat + 1) % len(self._teams) for seat in range(MAX_TEAMS)]
        self.levels: list[Level | None] = [None, *[Level.ROOKIE] * (MAX_TEAMS - 1)]
        super().__init__(shell, LIST, "hex", DEFAULT_MAP)

    def offer_design(self, name: str) -> None:
        self._restock()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 232))
        page.heading("Death Race", "Laps and kills both score")
        self.draw_choices(page, TRACK_CARD, MUTED)
        seat = max(self.menu.focus - FIXED_ROWS, 0) // 3
        draw_line_up(page, TEAM_CARD, self._teams[self.picks[seat]], TEAM_COLOURS[seat])

    def rows(self) -> list[Row]:
        start = ListRow("Start the match", self._begin, "New to it? The first match teaches you.")
        counts = range(DEFAULT_TEAMS, MAX_TEAMS + 1)
        rows: list[Row] = [
            start.known_as("start"),
            self.map_row("Map", "Any hex map will do."),
            self.direction_row(),
            self.number_row("Teams", "count", counts, "Every team is against every other."),
            RulesStepper(self.shell, "deathrace", self.refresh),
            ListRow("Build a team", self._build, "Design vehicles and teams of your own."),
        ]
        teams = self._teams
        for seat, pick in enumerate(self.picks[: self.count]):
            put_team = self.then_refresh(partial(self.picks.__setitem__, seat))
            put_level = self.then_refresh(partial(self.levels.__setitem__, seat))
            hint = ", ".join(each.name for each in teams[pick].vehicles)
            rows += [
                HeadingRow(f"Team {chr(ord('A') + seat)}"),
                choice_row(
                    "Team", range(len(teams)), pick, put_team, lambda n: teams[n].name, hint
                ),
                LevelStepper("Played by", self.levels[seat], put_level, PLAYER_HINT, "A person"),
            ]
        return rows

    def _build(self) -> None:
        self.shell.open(GarageScreen(self.shell, DEATH_RACE_KIND, self._restock))

    def _restock(self) -> None:
        """A team that has just been built goes to the first seat."""
        before, self._teams = self._teams, raceable_teams()
        kept = (before[pick] for pick in self.picks)
        self.picks = [self._teams.index(team) if team in self._teams else 0 for team in kept]
        new = (index for index, team in enumerate(self._teams) if team not in before)
        self.picks[0] = next(new, self.picks[0])
        self.refresh()

    def _begin(self) -> None:
        seats = zip(self.picks[: self.count], self.levels, strict=False)
        entrants = tuple(TeamEntry(self._teams[pick], level) for pick, level in seats)
        with showing_file_errors(self.shell):
            setup = DeathRaceSetup(fresh_seed(), entrants, rules=chosen_set(self.shell).rules)
            match = DeathRaceMatch(hex_track_of(self.course()), setup)
            self.shell.open(DeathRaceScreen(self.shell, match))
