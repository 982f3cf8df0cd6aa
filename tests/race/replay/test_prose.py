"""Files of formats 1 and 2 hold sentences. The expected words are those that they were shown in."""

from pathlib import Path

import msgspec
import pytest

from race.lapchart.state import ChartState
from race.replay import prose
from race.replay.playback import Replay
from race.saves.realtime import resume_race, save_race
from rules.deathrace import events as death_race
from rules.events import Penalty, PitStop
from sprites.why import account

DATA = Path(__file__).parents[2] / "data" / "replays"
REASON = "The roll left too few tyres to drive on"


def read(plain, kind):
    return prose.decode(msgspec.msgpack.encode(plain), kind)


def test_an_old_replay_explains_a_wreck_in_the_same_words():
    replay = Replay(DATA / "v2-wreck.hairpin")
    damage, roll, out = (replay.events_of(k)[0] for k in ("damage", "damage_roll", "retirement"))
    thrown, *_, went = account(damage, "AB").details
    assert thrown.startswith("Ram at 110 mph. Rolled 6 + 3")
    assert went == (
        "Where it went: front armour 20, then front left tyre 10, then front right tyre 9. Front"
        " armour destroyed. Suspension damaged. Airdam torn off. Front left tyre destroyed."
    )
    assert account(roll, "AB").headline == "A · Front suspension, with no armour left: damaged"
    assert account(out, "AB").details == (f"{REASON}.",)
    assert replay.results()[1].reason.capitalised == REASON
    assert replay.summary()["results"][1]["reason"] == REASON


def test_an_old_save_keeps_its_reason_through_being_saved_again(tmp_path):
    save_race(resume_race(DATA / "v2-wreck.hairpin-save"), tmp_path / "again")
    assert resume_race(tmp_path / "again").results()[1].as_json()["reason"] == REASON


def test_old_stops_penalties_and_lost_vehicles_keep_their_words():
    base = {"time_s": 1.0, "car": 0}
    roll = {"rule": "pit stop", "dice": [3, 4], "modifiers": {}, "seconds": 7.5}
    stop = read(base | roll | {"kind": "pit_stop", "result": "soft tyres, brakes"}, PitStop)
    penalty = read(base | {"kind": "penalty", "offence": "Hit the Safety Car"}, Penalty)
    loss = {"kind": "destroyed", "cause": "its crew is killed", "by": None, "points": 0}
    assert str(stop.result) == "soft tyres, brakes"
    assert penalty.offence.capitalised == "Hit the Safety Car"
    assert str(read(base | loss, death_race.Destroyed).cause) == "its crew is killed"


@pytest.mark.parametrize(
    ("notes", "codes"),
    [
        ("", []),
        ("Safety Car; pit stop of 8.0 s -61 (hard tyres)", ["plain.text", "sheet.pit_stop"]),
    ],
)
def test_an_old_sheet_keeps_its_notes_and_its_stops_are_known(notes, codes):
    row = [1, 0, 600, 1, 8.0, 8.0, 3.0, 4.1, 245, 53, 27.9, notes]
    (line,) = read(
        {"dice": {"seed": 1}, "runners": [], "order": [], "sheet": [row]}, ChartState
    ).sheet
    assert (line.worded_notes, [note.code for note in line.notes]) == (notes, codes)
