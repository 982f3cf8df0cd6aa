"""Cars are set down where each rule is decided, on a stadium whose first straight is 500 m long."""

import cmath
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from physics.controls import Controls
from race.frames.frame import Out
from race.match import commands
from race.match.formats import TourRace
from race.match.match import Match
from race.medals.targets import Medal
from race.tour.ai_attempts import play_by_orders
from race.tour.event import MedalScores, Rival, TourEvent
from race.tour.kinds import EventKind
from race.tour.starting import setup_of, start_event
from rules.events import Contact, PitStop
from tests.race.scenes import place

BEND_M = 500


def begin(course, kind, medals, rivals=0, **keys):
    field = (Rival(rivals, car="ferrari"),) * bool(rivals)
    scores = MedalScores(*medals)
    event = TourEvent(title="T", kind=EventKind(kind), map="m", medals=scores, rivals=field, **keys)
    match = Match.start(course, setup_of(event, course, Path()), TourRace(event))
    match.race.state.tick = max(match.tick, 0)
    return match


def run(match, seconds, **drive):
    for _ in range(round(seconds * 60)):
        if drive:
            match.send(match.people[0], commands.Drive(Controls(), **drive))
        match.step()
    return match.attempt


def take_the_flag(match, car):
    """In a race of one lap."""
    place(match.race, car, match.course.road.length_m - 3, 4.0 * car, speed_mps=50)
    return run(match, 0.2)


def test_a_race_is_scored_by_its_place_once_any_penalty_is_counted(stadium):
    match = begin(stadium, "race", (3, 2, 1), 2, laps=1)
    match.race.state.control.penalty_s[2] = 1.0
    assert not take_the_flag(match, 2).verdict
    take_the_flag(match, 0)
    assert (run(match, 1).score, match.attempt.medal) == (2, Medal.SILVER) and match.over


def test_nothing_but_the_player_at_full_speed_earns_more_than_bronze(stadium):
    match = begin(stadium, "race", (3, 2, 1), 2, laps=1)
    run(match, 0.1, slowed=True)
    assert not any(
        map(match.allows, (commands.Rewind, commands.HandOver, commands.StopClock), [2] * 3)
    )
    assert (take_the_flag(match, 2).score, match.attempt.medal) == (1, Medal.BRONZE)
    match.send(2, commands.Restart())
    match.race.state.tick = 0
    assert not (match.over or match.attempt.slowed)
    match.send(2, commands.StandIn())
    assert take_the_flag(match, 2).medal is Medal.NONE and match.over


def test_a_time_trial_is_timed_from_the_line_and_keeps_a_lap_when_given_up(stadium):
    match = begin(stadium, "time-trial", (9, 5, 0.1))
    place(match.race, 0, -55, speed_mps=50)
    run(match, 1.5)
    assert take_the_flag(match, 0).score == pytest.approx(0.4, abs=0.1) and not match.over


def test_the_last_car_goes_out_each_time_the_clock_runs_down(stadium):
    match = begin(stadium, "elimination", (3, 2, 1), 2, seconds=0.5)
    place(match.race, 1, -100)
    run(match, 0.7)
    assert match.frame().out.tolist() == [0, Out.ELIMINATED, 0] and not match.over
    assert run(match, 0.5).score == 2 and match.over


def test_a_car_that_is_let_by_and_passed_again_counts_once(stadium):
    match, scores = begin(stadium, "overtaking", (1, 2, 3), 3, seconds=0.8, spacing_m=100), []
    for station_m in (160, 50, 180, 190):
        place(match.race, 3, station_m, 6)
        scores.append(run(match, 0.2).judge.score)
    assert scores == [1, 0, 1, 1] and match.over and match.attempt.medal is Medal.BRONZE


def test_a_survivor_who_parks_is_hunted_and_then_left_behind(stadium):
    match = begin(stadium, "survival", (8, 9, 10), 1)
    place(match.race, 1, 30, speed_mps=20)
    assert run(match, 0.2).judge.urgent and match.race.state.targeting.chosen[1] == 0
    assert run(match, 5.1).score < 5.3 and match.over and not match.attempt.medal


def test_a_duel_goes_by_the_margin_and_nobody_can_wait_to_be_lapped(stadium):
    match = begin(stadium, "duel", (-1, 0, 1), 1, laps=1)
    place(match.race, 1, stadium.road.length_m - 30)
    take_the_flag(match, 0)
    assert take_the_flag(match, 1).score == pytest.approx(-0.2, abs=0.01)
    match.send(1, commands.Restart())
    match.race.state.tick = 0
    place(match.race, 0, 0.51 * stadium.road.length_m)
    assert run(match, 0.1).score is None and match.over


def test_a_gap_is_the_time_since_the_leader_went_by_however_slow_the_chaser(stadium):
    match = begin(stadium, "duel", (-1, 0, 1), 1, laps=1)
    place(match.race, 1, 100, 6)
    place(match.race, 0, 70, -6, speed_mps=60)
    judge = run(match, 2).judge
    assert judge.score == pytest.approx(-1.5, abs=0.1) and judge.news.startswith("1.5 s behind")


def test_a_rival_who_goes_out_as_the_last_car_running_is_still_a_knockout(stadium):
    match = begin(stadium, "duel", (-1, 0, 1), 1, laps=1)
    take_the_flag(match, 1)
    match.race.eliminate(0)
    match.step()
    assert match.over and match.attempt.medal is Medal.GOLD


@pytest.mark.parametrize(("job", "medal"), [(0, Medal.NONE), (1, Medal.GOLD)])
def test_a_pit_challenge_needs_a_stop_at_which_work_is_done(stadium, job, medal):
    match = begin(stadium, "pit", (9, 8, 7), laps=1)
    match.race.state.pits.job[0] = job
    match.attempt.judge.watch(match.frame(), [PitStop(0, 0, "", (), {}, None, 1.0)])
    assert take_the_flag(match, 0).medal is medal and match.over


def test_a_puzzle_stays_in_turns_and_more_throttle_beats_the_suggestion(stadium):
    match = begin(stadium, "puzzle", (9, 8, 7), 1, start_m=100, length_m=100, spacing_m=200)
    assert match.turns and not match.send(1, commands.RunClock())
    event, scores = match.attempt.event, []
    for pedal in (-1.0, 1.0):
        race = start_event(event, stadium, match.setup)
        scores.append(play_by_orders(event, race, {0: partial(replace, pedal=pedal)}).score)
    assert scores[0] > scores[1] > 2, "about 1.3 s, and 1 s for the car ahead"


def slide(match, stations_m, slip, events=()):
    """The judge is shown the car on its line, at 30 m/s. `slip` gives the angle at each step."""
    race, judge = match.race, match.attempt.judge
    route, bodies = race.ai_drivers.lanes_of(0)[0].route, race.state.fleet.bodies
    for step, station_m in enumerate(stations_m):
        here = route.index(np.array([station_m]))[0]
        race.state.driver_state.station_m[0], race.state.tick = station_m, race.state.tick + 6
        bodies.position[0], bodies.velocity[0] = route.points[here], 30 * route.directions[here]
        bodies.heading[0] = cmath.phase(route.directions[here]) + slip(step)
        judge.watch(race.frame(), events)
    return judge.score


def test_a_drift_scores_for_new_road_in_a_bend_and_not_for_weaving_or_circles(stadium):
    match = begin(stadium, "drift", (1, 2, 3))
    bend, on = np.arange(BEND_M, BEND_M + 200, 3), np.arange(BEND_M + 200, BEND_M + 250, 3)

    def weaving(step):
        return 0.5 if step % 12 < 6 else -0.5

    def score(*legs):
        match.send(0, commands.Restart())
        slide(match, [legs[0][0][0]], lambda _: 0)
        for leg in legs:
            slide(match, *leg)
        return slide(match, on, lambda _: 0)

    held = (bend, lambda _: 0.5)
    assert (whole := score(held)) > 1000
    assert score(held, held) == pytest.approx(whole, rel=0.01)
    assert score((bend, weaving)) < whole / 5
    assert score((np.arange(0, 200, 3), weaving)) < whole / 100
    assert score((bend, lambda _: -0.5)) == 0
    assert score(held, (on[:1], lambda _: 0.5, [Contact(0, 0, "left", 1, 1, 0, 0)])) == 0
