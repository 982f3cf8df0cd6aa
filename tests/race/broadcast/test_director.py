from dataclasses import replace

import numpy as np
import pytest

from race.broadcast.director import LONGEST_SHOT_S, SHORTEST_SHOT_S, Director
from race.broadcast.highlights import highlights
from race.broadcast.instant_replay import KEPT_S, InstantReplay
from race.broadcast.playhead import Playhead
from rules.events import Crash, Explosion, Finish, Overtake, Start
from tests.race.replay.films import RING
from tests.race.scenes import ai_race, write_map

SPEED_MPS = 50


@pytest.fixture(scope="module")
def at(tmp_path_factory):
    """Makes the frame of a moment, from each car's seconds behind the leader."""
    grid = ai_race(write_map(tmp_path_factory.mktemp("map") / "ring.tmx", RING), count=4).frame()

    def frame(time_s, *behind_s):
        run_m = SPEED_MPS * (time_s - np.array(behind_s, float))
        return replace(
            grid,
            time_s=time_s,
            distance_m=run_m,
            position=run_m + 0j,
            velocity=np.full(4, SPEED_MPS + 0j),
            place=np.argsort(np.argsort(behind_s)) + 1,
        )

    return frame


def shots(director, frames):
    seen = []
    for frame in frames:
        director.watch(frame, [], 0.5)
        seen.append(director.subject.cars)
    return seen


def test_the_director_shows_the_closest_fight_and_stays_through_a_pass(at):
    director = Director(1e6)
    assert shots(director, [at(20, 0, 1.2, 9, 9.3)]) == [{2, 3}]
    camera_car = director.subject.car
    shots(director, [at(21 + second, 0, 1.2, 9.3, 9) for second in range(15)])
    assert director.subject.car == camera_car


def test_a_car_that_comes_between_takes_over_the_fight(at):
    frames = [at(20, 0, 0.3, 0.9, 9), at(20.5, 0, 0.5, 0.2, 9)]
    assert shots(Director(1e6), frames) == [{0, 1}, {0, 2}]


def test_a_shot_is_held_however_the_gaps_flicker(at):
    gaps = ((0, 0.2, 9, 10.4), (0, 1.4, 9, 9.2))
    seen = shots(Director(1e6), [at(20 + n / 2, *gaps[n // 3 % 2]) for n in range(120)])
    cuts = [n / 2 for n in range(1, len(seen)) if seen[n] != seen[n - 1]]
    assert len(cuts) > 3
    assert min(np.diff([0, *cuts])) >= SHORTEST_SHOT_S


@pytest.mark.parametrize("gaps", [(0, 0.4, 9, 9.6), (0, 5, 10, 15)])
def test_no_shot_goes_on_for_ever(at, gaps):
    frames = [at(20 + n / 2, *gaps) for n in range(round(2 * LONGEST_SHOT_S) + 4)]
    seen = shots(Director(1e6), frames)
    assert seen[0] != seen[-1]


def test_the_winner_is_seen_to_the_flag(at):
    assert shots(Director(SPEED_MPS * 100), [at(95, 0, 5, 9, 9.2)]) == [{0}]


def test_a_big_crash_is_replayed_once_and_a_skid_never(at):
    director, replayed = Director(1e6), []
    happened = {20: [Crash(20, 1, "", (), {}, "skid")], 30: [Explosion(30, 2)]}
    for time_s in range(19, 45):
        frame = at(time_s, 0, 1, 2, 3)
        director.watch(frame, happened.get(time_s, []), 1)
        replayed += filter(None, [director.due_replay(frame)])
    assert [(clip.car, clip.start_s < 30 < clip.end_s) for clip in replayed] == [(2, True)]


def test_highlights_are_in_order_apart_and_prefer_the_lead():
    lead, last = Overtake(31, 1, 0, 1), Overtake(30, 8, 7, 8)
    events = [Start(0), last, lead, Explosion(50, 3), Finish(70, 1, 1), Finish(79, 0, 2)]
    clips = highlights(events, -1, 71)
    assert [clip.event.time_s for clip in clips] == [0, 31, 50, 70]
    assert (clips[0].start_s, clips[-1].end_s) == (-1, 71)


def test_the_reel_blends_frames_and_forgets_old_ones(at):
    reel = InstantReplay()
    for tenth in range(200):
        reel.add(at(tenth / 10, 0, 1, 2, 3), [Start(tenth / 10)])
    assert reel.start_s == pytest.approx(19.9 - KEPT_S, abs=0.11)
    assert reel.frame_at(15.05).position[0] == pytest.approx(15.05 * SPEED_MPS)
    assert [event.time_s for event in reel.events(15, 15.2)] == [15.1, 15.2]


def test_the_play_head_runs_from_a_tenth_to_64_times_and_stops_at_the_ends():
    head = Playhead(-4, 100)
    for step, speed in ((-1, 0.1), (1, 64)):
        for _ in range(12):
            head.shift(step)
        assert head.speed == speed
    head.advance(1)
    head.reverse()
    head.advance(0.5)
    assert head.time_s == 28
    head.advance(1)
    assert (head.time_s, head.playing, head.backwards) == (-4, False, False)
    head.seek_share(1)
    head.toggle()
    assert (head.time_s, head.playing) == (-4, True)
