"""Saves a race under way with its format, whether it is being driven or charted."""

from pathlib import Path

import msgspec

from maps.course import MAX_LAPS
from race.lapchart.chart import Chart
from race.lapchart.files import resume_chart, save_chart
from race.match.formats import QUICK_RACE, Format, SavedFormat, TimeTrial
from race.match.match import Match
from race.replay.format import REAL_TIME
from race.replay.reader import read_head
from race.saves.files import SAVE
from race.saves.realtime import resume_race, save_race
from race.saves.turns import SavedGame
from store.blocks import BlockFile
from store.vetting import blaming

FORMAT = b"FORM"
UnderWay = Match | Chart


def save_under_way(under_way: UnderWay, format: Format, path: Path) -> None:
    """A failure is a `FileError`, and leaves the old save as it was."""
    block = (FORMAT, msgspec.msgpack.encode(format))
    if isinstance(under_way, Match):
        save_race(under_way.race, path, block)
    else:
        save_chart(under_way, path, block)


def load_under_way(path: Path) -> tuple[UnderWay, Format | None]:
    """A save before version 3 names no format, though a time trial can be told by its set-up."""
    file, format = BlockFile(path, SAVE), None
    if file.last(FORMAT):
        with blaming(path, "the format"):
            format = msgspec.msgpack.decode(file.needed(FORMAT), type=SavedFormat)
    if read_head(file).mode != REAL_TIME:
        return resume_chart(SavedGame(path)), format
    race = resume_race(path)
    alone = len(race.setup.entrants) == len(race.setup.seats) == 1
    if format is None and alone and race.setup.laps == MAX_LAPS:
        format = TimeTrial()
    return Match(race, format or QUICK_RACE), format
