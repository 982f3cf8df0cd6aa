"""From any file that holds a lap, or a board, to a Tiled map."""

from pathlib import Path
from typing import NamedTuple

from maps.importing.board_map import board_tmx
from maps.importing.circuit_map import circuit_from
from maps.importing.formats import read_source
from maps.importing.megamek import MegaMekBoard
from maps.importing.notes import Note
from maps.importing.options import ImportOptions


class Imported(NamedTuple):
    tmx: bytes
    notes: list[Note]


def import_map(source: Path, options: ImportOptions | None = None) -> Imported:
    """A file with several laps raises `choosing.Ambiguous`, unless the options pick one."""
    contents, options = read_source(source), options or ImportOptions()
    notes: list[Note] = []

    def tell(text: str, advice: str = "") -> None:
        notes.append(Note(text, advice))

    if isinstance(contents, MegaMekBoard):
        return Imported(board_tmx(contents, options, source, tell), notes)
    return Imported(circuit_from(contents, options, source, tell), notes)
