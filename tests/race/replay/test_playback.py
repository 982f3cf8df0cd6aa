from collections import Counter
from dataclasses import fields
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from race.damage.debris import Debris
from race.frames.frame import CHANNELS, Frame, Notice, Piece
from race.replay.chunks import KEY_TICKS
from race.replay.columns import from_column, to_column, to_sparse_column
from race.replay.export import write_telemetry
from race.replay.playback import Replay
from race.replay.recorder import Recorder
from race.replay.rewind import Rewinder
from race.simulate import ALWAYS_COUNTED, summary
from tests.race.replay.films import altered, film, misfits
from tests.race.scenes import ai_race, drive, lights_out, of_kind

DATA = Path(__file__).parents[2] / "data" / "replays"


def test_every_field_of_a_frame_has_a_channel():
    assert {"time_s", *CHANNELS} == {field.name for field in fields(Frame)}


def test_a_replay_has_the_result_and_the_events_of_the_live_race(live):
    replay = Replay(live.path)
    assert of_kind(live.events, "contact")
    assert replay.events() == live.events
    assert replay.results() == live.race.results()
    assert replay.setup == live.race.setup
    counts = Counter(dict.fromkeys(ALWAYS_COUNTED, 0))
    counts.update(event.kind for event in live.events)
    assert replay.summary() == summary(live.race, counts) | {"cut_off": False}
    assert replay.warning is None


def test_positions_are_within_5_cm_at_every_step_played_backwards(live):
    replay = Replay(live.path)
    for tick in reversed(live.frames):
        played, frame = replay.frame(tick), live.frames[tick]
        assert np.abs(played.position - frame.position).max() < 0.05
        assert played.time_s == frame.time_s
        assert not (np.abs(played.lap_time_s - frame.lap_time_s) > 0.002).any()
        if tick % (5 * KEY_TICKS) == 0:
            assert misfits(frame, played) == []


def test_events_come_once_each_however_time_is_cut_up(live):
    replay = Replay(live.path)
    cuts = np.linspace(replay.start_s, replay.end_s, 37)
    assert [e for span in pairwise(cuts) for e in replay.events(*span)] == live.events
    assert replay.laps[2] == [lap for lap in of_kind(live.events, "lap") if lap.car == 2]
    assert set(of_kind(live.events, "overtake")) == set(replay.events_of("overtake"))


def test_a_moment_between_steps_is_blended_and_one_outside_is_the_nearest_end(live):
    replay = Replay(live.path)
    halfway = (live.frames[600].position + live.frames[601].position) / 2
    assert np.abs(replay.frame_at(600.5 / 60).position - halfway).max() < 0.05
    assert (replay.frame_at(-99).time_s, replay.frame_at(1e9).time_s) == (
        replay.start_s,
        replay.end_s,
    )


def test_telemetry_has_the_rows_of_the_live_race(live, tmp_path):
    write_telemetry(Replay(live.path), tmp_path / "out.csv")
    played, wanted = (
        np.array([row.split(",") for row in path.read_text().splitlines()[1:]])
        for path in (tmp_path / "out.csv", live.csv)
    )
    assert played[:, [0, 1, 6, 7]].tolist() == wanted[:, [0, 1, 6, 7]].tolist()
    apart = np.abs(played[:, 2:6].astype(float) - wanted[:, 2:6].astype(float))
    assert (np.minimum(apart, 360 - apart).max(axis=0) < [0.033, 0.033, 0.4, 0.16]).all()


def test_debris_mishaps_and_notices_come_and_go_as_they_did_live(ring, tmp_path):
    race = lights_out(ai_race(ring, count=3))
    state, point = race.state, complex(race.state.fleet.bodies.position[0])

    def meddle(race):
        if state.tick in (20, 40):
            where = {"x_m": point.real - state.tick, "y_m": point.imag, "heading": 1.0, "deck": 1}
            piece = Debris(**where, kind=Piece.WHEEL, obstacle=True, car=1, fell_s=0)
            state.damage.litter.append(piece)
        if state.tick == 60:
            del state.damage.litter[0]
        if state.tick == 200:
            race.fleet.lose_control(2, race.time_s)
            race.fleet.shake(0, 3)
        state.marshals.wrong_way_s[1] = 1.0 * (100 < state.tick < 130)

    race.watchers.append(meddle)
    frames, _ = film(race, tmp_path / "a.hairpin", 6)
    replay, keys = Replay(tmp_path / "a.hairpin"), range(0, 360, KEY_TICKS)
    assert {len(frames[tick].debris_kind) for tick in keys} == {0, 1, 2}
    assert {frames[tick].notice[1] for tick in keys} == {Notice.NONE, Notice.WRONG_WAY}
    assert any(frames[tick].motion[2] for tick in keys)
    assert [name for tick in keys for name in misfits(frames[tick], replay.frame(tick))] == []


def test_flying_debris_moves_at_every_step_and_none_slides_when_one_is_swept_up(ring, tmp_path):
    race = lights_out(ai_race(ring, count=1))
    state, point = race.state, complex(race.state.fleet.bodies.position[0])

    def meddle(race):
        for piece in state.damage.litter[:1]:
            piece.x_m -= 0.25
        if state.tick in (12, 15):
            where = {"x_m": point.real - state.tick, "y_m": point.imag, "heading": 0.0, "deck": 1}
            more = {"kind": Piece.WHEEL, "obstacle": True, "car": 0, "fell_s": 0}
            state.damage.litter.append(Debris(**where, **more))
        if state.tick == 45:
            del state.damage.litter[0]

    race.watchers.append(meddle)
    frames, _ = film(race, tmp_path / "a.hairpin", 1)
    replay = Replay(tmp_path / "a.hairpin")
    live, played = (
        np.array([frame(tick).debris_position[0] for tick in range(12, 45)])
        for frame in (frames.get, replay.frame)
    )
    assert abs(live[6] - live[0]) > 1
    assert np.abs(played - live)[:31].max() < 0.1
    assert played[-1] == played[-3]


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=30))
def test_a_column_keeps_any_numbers_to_its_unit(numbers):
    samples = np.array(numbers)[:, None]
    assert np.abs(from_column(to_sparse_column(samples, 0.02, 4)) - samples).max() < 0.0251
    samples[len(numbers) // 2] = np.nan
    kept = from_column(to_column(samples, 0.02, 2, beat=6))
    assert np.allclose(kept, samples, rtol=0, atol=0.0101, equal_nan=True)


def test_unknown_channels_and_events_are_passed_over_and_missing_channels_have_defaults(
    live, tmp_path
):
    def rename_channel(chunk):
        chunk["keyed"]["nitrous"] = chunk["keyed"].pop("target")

    def add_event(note):
        note["events"].append([note["last"], {"kind": "meteor", "time_s": 1.0}])

    path = altered(live.path, tmp_path / "a.hairpin", b"DATA", rename_channel)
    replay = Replay(altered(path, path, b"NOTE", add_event))
    assert replay.frame(900).target.tolist() == [-1] * 6
    assert replay.events() == live.events
    assert replay.counts["meteor"] > 0


def test_a_rewind_leaves_one_coherent_race(ring, tmp_path):
    race, path = ai_race(ring, count=3, laps=3), tmp_path / "a.hairpin"
    recorder, rewinder = Recorder(race, path), Rewinder(race)
    events, places = [], {}
    while race.state.tick < 17 * 60:
        events.append((race.state.tick + 1, race.step({})))
        places[race.state.tick] = race.frame().position
    race = rewinder.rewind()
    recorder.follow(race)
    assert (race.state.tick, race.state.unofficial) == (7 * 60, True)
    assert (race.frame().position == places[7 * 60]).all()
    race.take_wheel(0)
    kept = [event for tick, some in events if tick <= 7 * 60 for event in some]
    kept += drive(race, 2, 0, brake=1.0)
    recorder.close()
    replay = Replay(path)
    assert (replay.last, replay.events()) == (9 * 60, kept)
    assert np.abs(replay.frame(6 * 60).position - places[6 * 60]).max() < 0.05
    assert abs(replay.frame(9 * 60).position[0] - race.frame().position[0]) < 0.05
    assert abs(race.frame().position[0] - places[9 * 60][0]) > 5


def test_recording_does_not_change_the_race(ring, tmp_path):
    recorded, plain = ai_race(ring, count=3), ai_race(ring, count=3)
    film(recorded, tmp_path / "a.hairpin", 2)
    film(plain, None, 2)
    assert recorded.snapshot() == plain.snapshot()


def test_a_replay_of_the_first_format_plays():
    replay = Replay(DATA / "v1.hairpin")
    assert (replay.course.title, len(replay.setup.entrants)) == ("ring", 3)
    assert [result.status for result in replay.results()] == ["finished"] * 3
    assert replay.course.road.length_m == pytest.approx(720, rel=0.05)
    at_the_flag = replay.frame_at(replay.laps[0][0].time_s).position[0]
    assert at_the_flag.real == pytest.approx(100, abs=1)
