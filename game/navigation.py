"""The one module that knows which screen leads to which.

Screens name a destination through `shell.go`, and import no screen of another subject. A screen's
code is loaded only when it is wanted, which keeps the game's start quick.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from game.destinations import Place
from game.screens.screen import Screen
from game.shell import Shell
from race.replay.playback import Replay
from race.replay.turns import TurnReplay
from race.saves.turns import SavedGame
from store.errors import FileError

if TYPE_CHECKING:
    from game.screens.replays.turn_playback import TurnPlayback


class Navigator:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def to(self, place: Place) -> None:
        self._shell.open(_screen_of(place, self._shell))

    def replay(self, path: Path) -> None:
        from race.replay.opening import open_replay

        try:
            self._shell.open(replay_screen(self._shell, open_replay(path)))
        except FileError as error:
            self._shell.tell(error.brief)

    def charts(self, replay: Path) -> None:
        from game.screens.replays.charts import ChartsScreen

        try:
            self._shell.open(ChartsScreen(self._shell, Replay(replay)))
        except FileError as error:
            self._shell.tell(error.brief)

    def saved_match(self, path: Path) -> None:
        self._shell.open(_saved_match(self._shell, SavedGame(path)))

    def saved_game(self, path: Path) -> None:
        from game.screens.saves.resuming import resume

        resume(self._shell, path)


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
        case "lapchart":
            from game.screens.lapchart.opening import resumed

            return resumed(shell, saved)
    raise FileError(saved.file.path, f"this Hairpin has no game called {saved.head.mode!r}")


def _screen_of(place: Place, shell: Shell) -> Screen:
    match place:
        case Place.QUICK_RACE | Place.AI_RACE:
            from game.screens.setup.race_setup import RaceSetupScreen

            return RaceSetupScreen(shell, driving=place is Place.QUICK_RACE)
        case Place.GRAND_PRIX:
            from game.screens.setup.grand_prix_setup import GrandPrixSetupScreen

            return GrandPrixSetupScreen(shell)
        case Place.TIME_TRIAL:
            from game.screens.setup.time_trial_setup import TimeTrialSetupScreen

            return TimeTrialSetupScreen(shell)
        case Place.SPLIT_SCREEN:
            from game.screens.setup.split_setup import SplitSetupScreen

            return SplitSetupScreen(shell)
        case Place.LAP_CHART:
            from game.screens.setup.chart_setup import ChartSetupScreen

            return ChartSetupScreen(shell)
        case Place.CUP | Place.SHARED_CUP:
            from game.screens.cups.cup_setup import CupSetupScreen

            return CupSetupScreen(shell, shared=place is Place.SHARED_CUP)
        case Place.CAREER:
            from game.screens.career.career_list import first_screen

            return first_screen(shell)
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
            from game.screens.school.lesson import Classroom

            return Classroom(shell)
        case Place.GARAGE:
            from game.screens.garage.cars.kind import CAR_KIND
            from game.screens.garage.design_list import GarageScreen

            return GarageScreen(shell, CAR_KIND)
        case Place.DEATH_RACE_GARAGE:
            from game.screens.deathrace.builder.kind import DEATH_RACE_KIND
            from game.screens.garage.design_list import GarageScreen

            return GarageScreen(shell, DEATH_RACE_KIND)
        case Place.SETTINGS:
            from game.screens.settings.menu import SettingsScreen

            return SettingsScreen(shell)
