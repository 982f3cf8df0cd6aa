"""Maps that are dropped on the window. They are used where they lie, and remembered."""

from pathlib import Path

from msgspec.structs import replace

from game.screens.cards import fault_text
from game.shell import Shell
from maps.catalogue import ENDINGS
from maps.tiled.read import read_document
from store.errors import FileError

MOST_REMEMBERED = 50


def take_dropped(shell: Shell, file: str) -> None:
    """A map that reads is taken even if it cannot be raced yet: the menu then shows why."""
    path = Path(file).absolute()
    try:
        _check(path)
    except FileError as error:
        shell.tell(fault_text(error))
        return
    shell.tracks.refresh()
    if shell.tracks.name_of(path) is None:
        others = [each for each in shell.settings.dropped_maps if each != str(path)]
        shell.change(dropped_maps=(*others, str(path))[-MOST_REMEMBERED:])
        shell.tracks.refresh()
    if name := shell.tracks.name_of(path):
        shell.change(choices=replace(shell.settings.choices, map=name))
        shell.messages.add(f"{path.name} is now among the tracks.")
        shell.stack[-1].offer_map(name)


def _check(path: Path) -> None:
    if path.suffix.lower() not in (*ENDINGS, ".json"):
        raise FileError(path, f"only a Tiled map can be dropped here ({' or '.join(ENDINGS)})")
    read_document(path)
