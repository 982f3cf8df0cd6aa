"""The file that holds a saved race or game."""

from pathlib import Path

import msgspec

from race.replay import format as fmt
from race.replay.reader import read_head
from store.blocks import BlockFile, Format, pack_all
from store.files import write_bytes
from store.folders import user_folder
from store.growing import Blocks

SAVE = Format("saved race", b"SAVE", 4)
ENDING = ".hairpin-save"
STATE = b"STAT"


def saves_folder() -> Path:
    return user_folder() / "saves"


def write_save(path: Path, head: fmt.Head, blocks: Blocks) -> None:
    """A failure is a `FileError`, and leaves the old file as it was."""
    everything = [(fmt.HEAD, msgspec.msgpack.encode(head)), *blocks]
    write_bytes(path, SAVE.opening + pack_all(everything))


def head_of(path: Path) -> fmt.Head:
    """Its mode and its map, for a list or to choose the loader."""
    return read_head(BlockFile(path, SAVE, verify=False))
