"""The one module that knows which screen leads to which.

Screens name a destination through `shell.go`. All but a single race's screens are loaded only when
they are wanted, which keeps the game's start quick.
"""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from game.destinations import Place
from game.profile.recordings import NO_OUTPUTS, OutputFiles
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.formats.host_by_format import host_of
from game.screens.formats.time_trial import TimeTrialHost
from game.screens.race.screen import open_race
from game.screens.setup.forms import FORMS
from game.shell import Screen, Shell
from maps.course import Course
from race.cup import CupProgress
from race.lapchart.chart import Chart
from race.lapchart.state import MODE as LAP_CHART
from race.match.formats import QUICK_RACE, CupRace, Format
from race.match.match import Match
from race.match.saves import UnderWay, load_under_way
from race.replay.format import REAL_TIME
from race.replay.ghosts import Ghost
from race.replay.opening import open_replay
from race.replay.playback import Replay
from race.replay.turns import TurnReplay
from race.saves.files import head_of
from race.saves.turns import SavedGame
from race.season.files import CareerSlot
from race.weekend import files as weekend_files
from race.weekend.files import SavedWeekend
from race.weekend.weekend import Weekend
from store.errors import FileError

if TYPE_CHECKING:
    from game.screens.replays.turn_playback import TurnPlayback


class Navigator:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def to(self, place: Place) -> None:
        self._shell.open(_screen_of(place, self._shell))

    def race(
        self, match: Match, outputs: OutputFiles = NO_OUTPUTS, *, rival: Ghost | None = None
    ) -> None:
        host = host_of(self._shell, match.format, match.setup)
        if isinstance(host, TimeTrialHost):
            host.rival = rival
        open_race(match, host, outputs)

    def lap_chart(self, chart: Chart, record: Path | None = None) -> None:
        from game.screens.lapchart.pit_wall import PitWallScreen

        host = host_of(self._shell, QUICK_RACE, chart.setup)
        self._shell.open(PitWallScreen(self._shell, chart, host, record))

    def weekend(self, course: Course, weekend: Weekend) -> None:
        self._paddock(SavedWeekend(course, weekend, None))

    def cup(self, name: str, progress: CupProgress) -> None:
        from game.screens.cups.cup import OpenCup

        OpenCup(self._shell, name, progress)

    def tour(self, event: str) -> None:
        from game.screens.tour.screen import TourScreen

        self._shell.open(TourScreen(self._shell, event))

    def career(self, slot: CareerSlot) -> None:
        from game.screens.career.career_list import open_career

        open_career(self._shell, slot)

    def replay(self, path: Path) -> None:
        with showing_file_errors(self._shell):
            self._shell.open(replay_screen(self._shell, open_replay(path)))

    def charts(self, replay: Path) -> None:
        from game.screens.replays.charts import ChartsScreen

        with showing_file_errors(self._shell):
            self._shell.open(ChartsScreen(self._shell, Replay(replay)))

    def saved_game(self, path: Path) -> None:
        shell = self._shell
        shell.free_textures()
        with showing_file_errors(shell):
            head = head_of(path)
            shell.saver.note_resumed(head.seed, path)
            if head.mode == weekend_files.MODE:
                self._paddock(weekend_files.load_weekend(path))
            elif head.mode in (REAL_TIME, LAP_CHART):
                self._resume(*load_under_way(path))
            else:
                shell.open(_saved_match(shell, SavedGame(path)))

    def _paddock(self, weekend: SavedWeekend) -> None:
        from game.screens.weekend.open_weekend import OpenWeekend
        from game.screens.weekend.paddock import open_paddock

        open_paddock(OpenWeekend(self._shell, weekend))

    def _resume(self, under_way: UnderWay, format: Format | None) -> None:
        """A cup's race whose cup has moved on is a quick race."""
        from game.screens.cups.cup import cup_awaiting

        if cup := cup_awaiting(self._shell, under_way, format):
            cup.go_out(under_way)
        elif isinstance(under_way, Match):
            self.race(under_way.as_format(QUICK_RACE) if isinstance(format, CupRace) else under_way)
        else:
            self.lap_chart(under_way)


def replay_screen(shell: Shell, replay: Replay | TurnReplay) -> Screen:
    """Raises `FileError`."""
    from game.screens.replays.race_playback import RacePlayback
    from game.screens.replays.screen import ReplayScreen

    if isinstance(replay, Replay):
        return ReplayScreen(RacePlayback(shell, replay))
    return ReplayScreen(turn_playback(shell, replay))


def turn_playback(shell: Shell, replay: TurnReplay) -> "TurnPlayback":
    match replay.head.mode:
        case "deathrace":
            from game.screens.deathrace.loading import death_race_playback

            return death_race_playback(shell, replay)
        case "derby":
            from game.screens.derby.loading import derby_playback

            return derby_playback(shell, replay)
        case "lapchart":
            from game.screens.lapchart.playback import ChartPlayback

            return ChartPlayback(shell, replay)
    raise FileError(replay.path, f"this Hairpin has no game called {replay.head.mode!r}")


def _saved_match(shell: Shell, saved: SavedGame) -> Screen:
    match saved.head.mode:
        case "deathrace":
            from game.screens.deathrace.loading import resumed_death_race

            return resumed_death_race(shell, saved)
        case "derby":
            from game.screens.derby.loading import resumed_derby

            return resumed_derby(shell, saved)
    raise FileError(saved.file.path, f"this Hairpin has no game called {saved.head.mode!r}")


def _screen_of(place: Place, shell: Shell) -> Screen:
    if place in FORMS:
        from game.screens.setup.race_setup import RaceSetupScreen

        return RaceSetupScreen(shell, FORMS[place])
    match place:
        case Place.CUP | Place.SHARED_CUP:
            from game.screens.cups.cup_setup import CupSetupScreen

            return CupSetupScreen(shell, shared=place is Place.SHARED_CUP)
        case Place.CAREER:
            from game.screens.career.career_list import first_screen

            return first_screen(shell)
        case Place.TOUR:
            from game.screens.tour.screen import TourScreen

            return TourScreen(shell)
        case Place.SURPRISE | Place.DAILY_TRACK:
            from game.screens.setup.surprise_screen import SurpriseScreen

            return SurpriseScreen(shell, date.today() if place is Place.DAILY_TRACK else None)
        case Place.RECORDS:
            from game.screens.records.screen import RecordsScreen

            return RecordsScreen(shell)
        case Place.SAVES:
            from game.screens.saves.save_list import SavesScreen

            return SavesScreen(shell)
        case Place.REPLAYS:
            from game.screens.replays.library import LibraryScreen

            return LibraryScreen(shell)
        case Place.TABLETOP:
            from game.screens.tabletop.game_list import GameListScreen

            return GameListScreen(shell)
        case Place.DEATH_RACE:
            from game.screens.deathrace.setup import DeathRaceSetupScreen

            return DeathRaceSetupScreen(shell)
        case Place.DERBY:
            from game.screens.derby.setup import DerbySetupScreen

            return DerbySetupScreen(shell)
        case Place.SCHOOL:
            from game.screens.school.lesson import school_screen

            return school_screen(shell)
        case Place.GARAGE:
            from game.screens.garage.cars.listing import CAR_KIND
            from game.screens.garage.design_list import GarageScreen

            return GarageScreen(shell, CAR_KIND)
        case Place.DEATH_RACE_GARAGE:
            from game.screens.deathrace.builder.listing import DEATH_RACE_KIND
            from game.screens.garage.design_list import GarageScreen

            return GarageScreen(shell, DEATH_RACE_KIND)
        case Place.SETTINGS:
            from game.screens.settings.menu import SettingsScreen

            return SettingsScreen(shell)
    raise LookupError(f"no screen is known for {place}")
