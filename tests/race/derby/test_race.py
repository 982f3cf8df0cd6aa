import dataclasses
import random
import statistics

import msgspec
import pytest
from msgspec.structs import replace

from ai.levels import Level
from race.derby.race import DerbyRace
from race.derby.setup import DerbySetup, line_up
from race.derby.track import lay_track
from race.derby.venue import resized
from rules.derby.events import DerbyEvent
from rules.derby.moves import Aim, Move
from rules.derby.preview import preview
from rules.derby.state import State
from rules.derby.wording import question, sentence
from rules.house import DEFAULT
from store.errors import FileError
from tests.race.scenes import course_named, write_map

DICE = replace(
    DEFAULT, derby_acceleration_dice=True, derby_braking_dice=True, derby_showdown_dice=True
)


def again(value, shape):
    return msgspec.json.decode(msgspec.json.encode(value), type=shape)


def test_a_derby_is_its_setup_and_its_moves():
    race = DerbyRace(course_named("edelweiss"), line_up(seed=3, laps=1, rules=DICE))
    for _ in range(150):
        race.apply(race.think())
    loaded = DerbyRace(race.course, again(race.setup, DerbySetup))
    for move in again(race.moves, list[Move]):
        loaded.apply(move)
    assert loaded.state == race.state == again(race.state, State)
    race.run()
    loaded.run()
    assert again(race.events, list[DerbyEvent]) == loaded.events
    assert 20 <= race.summary()["results"][0]["time"] <= 30


def test_a_twisting_circuit_is_drawn_smaller_with_its_road_as_wide():
    course = course_named("harbour")
    race = DerbyRace(course, line_up(seed=1, count=3, laps=1))
    race.run()
    small = race.venue.course
    assert 20 <= race.summary()["results"][0]["time"] <= 30
    assert small.road.length_m < course.road.length_m / 2 and race.game.track.pit_doors
    assert small.road.left_m.max() == course.road.left_m.max()
    assert resized(course, 0.02) is None


def test_a_tiny_oval_is_drawn_larger(tmp_path):
    course = write_map(tmp_path / "oval.tmx", [(0, 0), (120, 0), (120, 60), (0, 60)])
    results = DerbyRace(course, line_up(seed=1, count=3, laps=1)).run().summary()["results"]
    assert 20 <= statistics.median(each["time"] for each in results) <= 30


def test_levels_cycle_from_pole_back_after_the_draft():
    setup = line_up(seed=8, count=4, laps=1, levels=[Level.ACE, Level.ROOKIE])
    results = sorted(
        DerbyRace(course_named("edelweiss"), setup).run().summary()["results"],
        key=lambda r: r["grid"],
    )
    assert [result["ai"] for result in results] == ["ace", "rookie"] * 2
    assert len({result["car"] for result in results}) == 4


@pytest.mark.parametrize("seed", range(3))
def test_people_who_half_follow_hints_finish_and_previews_come_true(seed):
    setup = line_up(seed=seed, people=list("ABCDEF"), laps=1, rules=DICE)
    race, whim = DerbyRace(course_named("edelweiss"), setup), random.Random(seed)
    assert not race.run().moves
    while asked := race.question:
        assert question(asked, race.names)
        wild = whim.random() < (0.05 if asked.kind in ("pace", "aim") else 0.5)
        move = whim.choice(race.game.legal_moves(race.state)) if wild else race.think()
        seen = preview(race.play, move.degrees, yards=move.yards) if type(move) is Aim else None
        events = race.apply(move)
        assert all(sentence(event, race.names) for event in events)
        if seen and seen.path.yards and not seen.duels:
            assert next(event for event in events if event.kind == "move").end == seen.path.end
    assert race.state.finishers


def test_a_track_has_the_maps_walls_gates_and_pit_lane(tmp_path):
    wall = '<object id="2" type="wall" x="700" y="-15"><polyline points="0,0 0,17"/></object>'
    track = lay_track(write_map(tmp_path / "a.tmx", objects=wall), 5.0)
    assert track.trace(track.spot_at(150, -4), 0, 20).stop == "obstacle"
    assert track.trace(track.spot_at(150, 7), 0, 20).yards == 20
    assert track.sample_at(200).way[0] == pytest.approx(3, abs=1.5)
    assert [door.zone for door in track.pit_doors] == ["pit", "pit"]
    assert sum(sample.gate is not None for sample in track.samples) > 30


def test_the_centre_line_runs_over_and_under_a_bridge():
    track = lay_track(course_named("bowtie"), 6.0)
    assert {sample.deck for sample in track.samples} == {1, 2, 3}
    for station_m in range(0, int(track.lap_m), 10):
        path = track.trace(track.spot_at(station_m), track.onward(station_m), 2)
        assert (path.stop, path.end.zone) == (None, "road")


def test_a_painted_circuit_is_raced_and_a_hex_map_is_refused():
    course, setup = course_named("redrock"), line_up(seed=1, count=1, laps=1)
    with pytest.raises(FileError, match="needs a circuit"):
        DerbyRace(course, setup).run().summary()
    painted = dataclasses.replace(course, kind="circuit")
    assert resized(painted, 0.5) is None
    setup = replace(setup, yard_m=painted.road.length_m / 560)
    assert DerbyRace(painted, setup).run().summary()["results"][0]["status"] == "finished"
