"""Opens a replay of any mode. It is apart from `turns`, which must not load the physics."""

from pathlib import Path

from race.replay import format as fmt
from race.replay.playback import Replay
from race.replay.reader import read_head
from race.replay.turns import TurnReplay
from store.blocks import BlockFile


def open_replay(path: Path) -> Replay | TurnReplay:
    mode = read_head(BlockFile(path, fmt.REPLAY, verify=False)).mode
    return Replay(path) if mode == fmt.REAL_TIME else TurnReplay(path)
