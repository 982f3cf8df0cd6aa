"""Files dropped on the window. They are used where they lie, or imported; a map is remembered."""

from pathlib import Path

from msgspec.structs import replace

from game.profile.events import take_in_event
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.pause import PauseMenu
from game.screens.race.screen import RaceScreen
from game.screens.replays.race_playback import RacePlayback
from game.screens.replays.screen import ReplayScreen
from game.shell import Shell
from game.tracks.imported_map import keep_packed
from maps.catalogue import ENDINGS
from maps.packing.pack_file import is_packed, read_map
from race.replay.format import ENDING
from race.saves import files as saves
from race.tour.reading import is_event

MOST_REMEMBERED = 50


def take_dropped(shell: Shell, file: str) -> None:
    path = Path(file).absolute()
    if path.suffix.lower() == ENDING:
        _play_dropped(shell, path)
    elif path.suffix.lower() == saves.ENDING:
        _pause_race(shell)
        shell.go.saved_game(path)
    else:
        with showing_file_errors(shell):
            if not (_took_tabletop(shell, path) or _took_event(shell, path)):
                _take_track(shell, path)


def _take_track(shell: Shell, path: Path) -> None:
    from game.screens.setup.import_screen import ImportScreen
    from maps.importing.formats import check_format, is_tiled_json

    if path.suffix.lower() in ENDINGS or is_packed(path) or is_tiled_json(path):
        _take_map(shell, path)
    else:
        check_format(path)
        _pause_race(shell)
        shell.open(ImportScreen(shell, path))


def _take_map(shell: Shell, path: Path) -> None:
    """A map that reads is taken even if it cannot be raced yet: the menu then shows why."""
    read_map(path)
    path = keep_packed(path) if is_packed(path) else path
    shell.tracks.refresh()
    if shell.tracks.name_of(path) is None:
        others = [each for each in shell.settings.dropped_maps if each != str(path)]
        shell.change(dropped_maps=(*others, str(path))[-MOST_REMEMBERED:])
        shell.tracks.refresh()
    if name := shell.tracks.name_of(path):
        shell.change(choices=replace(shell.settings.choices, map=name))
        shell.messages.add(f"{path.name} is now among the tracks.")
        shell.stack[-1].offer_map(name)


def _pause_race(shell: Shell) -> None:
    """A race that is running waits under what is dropped."""
    if isinstance(race := shell.stack[-1], RaceScreen):
        race.pause()
    if isinstance(pause := shell.stack[-1], PauseMenu):
        pause.until_focused = False


def _play_dropped(shell: Shell, path: Path) -> None:
    _pause_race(shell)
    under = shell.stack[-1]
    shell.go.replay(path)
    top = shell.stack[-1]
    playback = top.playback if isinstance(top, ReplayScreen) and top is not under else None
    if isinstance(playback, RacePlayback):
        title = playback.replay.head.title
        shell.messages.add(f"{title}: the menu lets you race this track, or a ghost.")


def _took_tabletop(shell: Shell, path: Path) -> bool:
    """A Death Race vehicle or team is imported."""
    from game.profile.death_race_designs import take_in
    from rules.deathrace.files import is_entry

    ending = path.suffix.lower()
    if ending in (".blk", ".toml") and is_entry(path):
        name = take_in(path).name
        shell.messages.add(f"“{name}” is in the garage, ready for a Death Race.")
        shell.stack[-1].offer_design(name)
        return True
    return False


def _took_event(shell: Shell, path: Path) -> bool:
    """It is copied among the player's own."""
    if taken := path.suffix.lower() == ".toml" and is_event(path):
        name = take_in_event(path).name
        shell.messages.add(f"{path.name} is in the Tour, under Your own.")
        shell.stack[-1].offer_event(name)
    return taken
