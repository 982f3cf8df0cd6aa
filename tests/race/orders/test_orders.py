import math

import numpy as np
import pytest
from msgspec.structs import replace

from race.orders.auto_stop import CORNER, HIT, RIVAL, AutoStop
from race.orders.corner import CornerVerdict, next_corner
from race.orders.hot_seat import shared_by
from race.orders.order import Order, spread
from race.orders.pushing import PushGauge, longer_push
from race.orders.turns import OrderTurns
from race.race import Race
from race.saves.realtime import resume_race, save_race
from rules.combat.aim import Hold
from rules.events import Contact
from rules.handling.push import PushRule
from rules.house import TABLETOP
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from rules.weather import Weather
from store.errors import FileError
from tests.race.scenes import (
    GRIP_ALONE,
    ai_race,
    course_named,
    drive,
    lights_out,
    of_kind,
    own_race,
    place,
    play_turn,
    write_map,
)

MUD = (
    '<object id="2" type="patch" x="640" y="-20" width="30" height="40"><properties>'
    '<property name="surface" value="mud"/></properties></object>'
)


def under_way(course, station_m, speed_mps, offset_m=0.0, **terms):
    race, car = own_race(course, **terms)
    place(lights_out(race), car, station_m, offset_m, speed_mps=speed_mps)
    return OrderTurns(race), car


def test_a_changed_order_keeps_the_shape_of_the_suggestion_within_full_travel():
    shape = (1.0, 1.0, 0.0, -1.0)
    assert spread(0.25, shape).tolist() == list(shape)
    assert spread(-0.375, shape).tolist() == [0, 0, -0.5, -1]
    assert spread(1, shape).tolist() == [1] * 4


@pytest.mark.parametrize(
    ("speed_mps", "order"),
    [
        (90, Order(0.2, 1)),
        (60, Order(-1, -1)),
        (40, Order(-0.9, -0.2, push=True)),
        (40, Order(-0.9, 0.3, push=True, pushing=(False,) * 3 + (True,) * 7)),
        (3, Order(0.5, -1)),
        (0, Order(1, 1, reverse=True)),
    ],
)
def test_the_car_goes_where_the_preview_said(stadium, speed_mps, order):
    turns, car = under_way(stadium, 100, speed_mps, 4.0)
    turns.write(car, order)
    before, ahead, driven = turns.race.snapshot(), turns.forecast(car), []
    turns.forecaster.reach(car, order, ahead.tows)
    assert turns.race.snapshot() == before
    turns.race.watchers.append(lambda race: driven.append(race.state.fleet.bodies.position[car]))
    events = play_turn(turns)
    assert not of_kind(events, "contact") + of_kind(events, "crash")
    assert np.abs(ahead.path[1:] - driven).max() < 0.25
    assert (ahead.speed_mps < -0.1) == order.reverse


@pytest.mark.parametrize("order", [Order(-1, -1), Order(0.4, 1)])
def test_the_preview_knows_the_rain(stadium, order):
    ends = []
    for weather in (Weather.DRY, Weather.STORM):
        turns, car = under_way(stadium, 100, 40, weather=weather)
        turns.write(car, order)
        ends.append(turns.forecast(car).path[-1])
    assert not of_kind(play_turn(turns), "crash")
    assert abs(ends[1] - turns.race.state.fleet.bodies.position[car]) < 0.25
    assert abs(ends[1] - ends[0]) > 1


def test_the_preview_knows_the_surface_and_the_odds_of_mud(tmp_path):
    turns, car = under_way(write_map(tmp_path / "mud.tmx", objects=MUD), 120, 40)
    ahead = turns.forecast(car)
    (roll,) = of_kind(play_turn(turns), "bog_roll")
    assert ahead.bog_risk == pytest.approx(
        sum(a + b < roll.needs for a in range(1, 7) for b in range(1, 7)) / 36
    )
    assert roll.result == "through"
    assert abs(ahead.path[-1] - turns.race.state.fleet.bodies.position[car]) < 0.25


def test_the_preview_knows_a_lost_tyre_and_the_wall(stadium):
    turns, car = under_way(stadium, 100, 30, -6.0, rules=TABLETOP)
    turns.write(car, Order(0.6, 1))
    whole, state = turns.forecast(car), turns.race.state
    state.damage.conditions[car].of_kind("tyre")[0].left = 0
    turns = OrderTurns(Race(stadium, turns.race.setup, state))
    ahead = turns.forecast(car)
    assert not of_kind(play_turn(turns), "crash") and ahead.wall_at is None
    assert abs(ahead.path[-1] - state.fleet.bodies.position[car]) < 0.25
    assert abs(ahead.path[-1] - whole.path[-1]) > 0.25
    turns.write(car, Order(0.6, 1))
    assert turns.forecast(car).wall_at and of_kind(play_turn(turns), "contact")


def test_the_chance_of_losing_control_is_the_control_tables(stadium):
    """From 65 to 70 mph the first point past safe needs a 2."""
    turns, car = under_way(stadium, 100, 69 * MPS_PER_MPH, -8.0)
    turns.write(car, Order(1, 0.15))
    assert turns.forecast(car).risk == 0
    turns.write(car, Order(1, 0.15, push=True))
    assert turns.forecast(car).risk == 0
    turns, car = under_way(stadium, 100, 69 * MPS_PER_MPH, -8.0)
    turns.race.state.fleet.skids.gauge[car] = 0.1
    turns.write(car, Order(1, 0.15, push=True))
    ahead = turns.forecast(car)
    rolls = of_kind(play_turn(turns), "control_roll")
    assert rolls[0].needs == ahead.rolls[0].needs == 2
    assert ahead.risk == pytest.approx(1 - math.prod((7 - r.needs) / 6 for r in ahead.rolls))


def test_the_preview_is_exact_in_a_slipstream_whatever_the_rival_does(stadium):
    race = lights_out(Race(stadium, shared_by(own_race(stadium, count=2)[0].setup, 2)))
    place(race, 0, 100, speed_mps=92)
    place(race, 1, 140, speed_mps=92)
    race.state.controls.throttle[:] = 1
    turns = OrderTurns(race)
    turns.write(0, Order(0, 1))
    turns.write(1, Order(0.5, 1))
    ahead = turns.forecast(0)
    play_turn(turns)
    assert 0 < ahead.tows[1] < ahead.tows[-1] == race.state.fleet.tow[0]
    assert ahead.path[-1] == race.state.fleet.bodies.position[0]


def test_the_preview_has_the_gauge_and_the_slide(stadium):
    turns, car = under_way(stadium, 100, 40, -8.0)
    turns.write(car, Order(0.8, 0, push=True))
    ahead, before = turns.forecast(car), turns.race.frame().velocity[car]
    play_turn(turns)
    frame, (now, end) = turns.race.frame(), ahead.gauges
    assert now.left == 1 > end.left == frame.push_left[car]
    assert end.size_s == pytest.approx(frame.push_size_s[car])
    assert math.radians(20) < ahead.slip == pytest.approx(frame.slip[car])
    assert ahead.turned == pytest.approx(np.angle(frame.velocity[car] / before))


def test_push_is_held_as_suggested_while_the_gauge_lasts_all_second_or_not_at_all():
    suggested = Order(push=True, pushing=(False,) * 8 + (True,) * 2)
    gauge, order, held_s = PushGauge(PushRule.GAUGE, 0.3, 2.0), Order(), []
    for _ in range(4):
        order = longer_push(order, suggested, gauge)
        held_s.append(order.pushed_s)
    assert held_s == [0.2, 0.5, 1, 0]


def too_fast_for_the_hairpin(gauge=1.0, **terms):
    """On the line, just before the place where Push gains most."""
    course = course_named("meadow")
    lanes, speeds = own_race(course)[0].ai_drivers.lanes_of(0)
    at = (speeds.pushed_mps[0] / speeds.safe_mps[0]).argmax() - 4
    station_m, speed_mps = at * lanes.route.step_m, 0.99 * speeds.pushed_mps[0, at]
    turns, car = under_way(course, station_m, speed_mps, lanes.offset_m[0, at], **terms)
    race, velocity = turns.race, speed_mps * lanes.directions[0, at]
    race.fleet.put(car, lanes.points[0, at], np.angle(velocity))
    race.state.fleet.bodies.velocity[car], race.state.fleet.skids.gauge[car] = velocity, gauge
    known = *race.ai_drivers.lanes_of(car), race.fleet.limits, PushGauge.of(race.fleet, car)
    return turns, next_corner(*known, lanes.points[0, at], velocity, station_m).verdict


def test_only_with_push_needs_the_gauge_and_the_rule():
    assert too_fast_for_the_hairpin()[1] is CornerVerdict.PUSH
    assert too_fast_for_the_hairpin(gauge=0.1)[1] is CornerVerdict.TOO_FAST
    assert too_fast_for_the_hairpin(rules=GRIP_ALONE)[1] is CornerVerdict.TOO_FAST


@pytest.mark.parametrize("gauge", [1.0, 0.2])
def test_the_suggestion_pushes_a_car_that_needs_it_but_never_into_the_dice(gauge):
    turns, _ = too_fast_for_the_hairpin(gauge, count=2)
    car = turns.people[0]
    assert turns.order(car).push
    for _ in range(3):
        assert not of_kind(play_turn(turns), "control_roll")
        assert gauge < 1 or turns.race.state.fleet.surface[car] == Surface.PAVEMENT
    printed, _ = too_fast_for_the_hairpin(rules=TABLETOP)
    assert not printed.order(0).push


def test_the_shot_has_the_chance_that_was_shown(stadium):
    turns, car = under_way(stadium, 100, 40, count=2, weapons=True)
    place(turns.race, 1 - car, 118, speed_mps=40)
    turns.race.state.targeting.free[:] = True
    for _ in range(2):
        turns.write(car, replace(turns.order(car), fire=True, target=1 - car))
        shot = turns.forecast(car).shot
        fired = [each for each in of_kind(play_turn(turns), "shot") if each.car == car]
        assert (fired[0].target, fired[0].chance, Hold.READY) == shot[:3]
        shown = {name: value for name, value in shot.roll.modifiers.items() if value}
        assert (shot.roll.needs, shown) == (fired[0].needs, fired[0].modifiers)
    turns.write(car, replace(turns.order(car), fire=False))
    assert not [each for each in of_kind(play_turn(turns), "shot") if each.car == car]


@pytest.mark.parametrize(("weather", "rain_d"), [(Weather.DRY, 0), (Weather.HEAVY_RAIN, 4)])
def test_an_orders_difficulty_is_told_part_by_part(stadium, weather, rain_d):
    turns, car = under_way(stadium, 100, 20, weather=weather)
    turns.write(car, Order(steer=0.0, pedal=-1.0))
    braking = turns.forecast(car).difficulty
    assert braking.total == pytest.approx(braking.braking, abs=0.01) and braking.share <= 1
    turns.write(car, Order(steer=0.6, pedal=0.0))
    ahead = turns.forecast(car)
    bends = math.degrees(ahead.turned) / 15
    assert ahead.difficulty.turning == pytest.approx(bends, rel=0.3)
    assert ahead.difficulty.ground == pytest.approx(rain_d) and not ahead.rolls


def test_an_order_that_rolls_the_dice_is_past_the_limit(stadium):
    turns, car = under_way(stadium, 100, 40, rules=TABLETOP)
    turns.write(car, Order(steer=1.0, pedal=0.0, push=True))
    ahead = turns.forecast(car)
    assert ahead.rolls and ahead.difficulty.share > 1


def test_a_corner_that_can_be_made_is_made_and_one_that_cannot_is_not(stadium):
    def after(speed_mps):
        turns, car = under_way(stadium, 440, speed_mps, -5.0)
        turns.write(car, replace(turns.order(car), pedal=0.2))
        verdict, widest_m = turns.forecast(car).corner.verdict, 0.0
        for _ in range(3):
            play_turn(turns)
            widest_m = max(widest_m, abs(turns.race.state.timing.offset_m[car]))
        return verdict, widest_m < 11

    assert after(50) == (CornerVerdict.MADE, True)
    verdict, stayed_on = after(93)
    assert verdict in (CornerVerdict.TOO_FAST, CornerVerdict.OFF) and not stayed_on


def test_stopping_and_starting_leaves_the_ais_race_the_same_bit_for_bit(stadium):
    def pile_up(*, stopping):
        race, events = lights_out(ai_race(stadium, count=4, weapons=True)), []
        for car in range(4):
            place(race, car, 100 + 7 * car, 0.5 * car, speed_mps=60 - 18 * car)
        for ticks in (7, 13, 4):
            events += [event for _ in range(ticks) for event in race.step({})]
            if stopping:
                turns = OrderTurns(race)
                turns.forecaster.reach(1, turns.order(1), turns.forecast(1).tows)
                events += play_turn(turns)
                turns.let_run()
            else:
                events += [event for _ in range(60) for event in race.step({})]
        return race.snapshot(), events

    state, events = pile_up(stopping=True)
    assert of_kind(events, "contact")
    assert (state, events) == pile_up(stopping=False)


def test_a_spectator_commands_a_car_for_one_turn(stadium):
    turns = OrderTurns(lights_out(ai_race(stadium, count=2)))
    turns.write(0, Order(0, -1))
    play_turn(turns)
    speeds = np.abs(turns.race.state.fleet.bodies.velocity)
    assert speeds[0] == 0 < speeds[1] and not turns.race.seats


def test_running_on_stops_for_a_corner_a_rival_and_a_hit(stadium):
    def first_stop(turns, car):
        auto_stop = AutoStop(turns, [car])
        for _ in range(8):
            auto_stop.note(play_turn(turns))
            if reason := auto_stop.reason():
                return reason, turns.race.state.timing.station_m[car]
        raise AssertionError("it never stopped")

    reason, station_m = first_stop(*under_way(stadium, 100, 85))
    assert reason == CORNER and 250 < station_m < 520
    turns, car = under_way(stadium, 20, 70, count=2)
    place(turns.race, 1 - car, 150)
    assert first_stop(turns, car)[0] == RIVAL
    auto_stop = AutoStop(turns, [car])
    auto_stop.note([Contact(0, 1 - car, "back", 1, 1, 0, 0, car)])
    assert auto_stop.reason() == HIT


@pytest.mark.parametrize("idle_s", [1.2, 8.0])
def test_someone_who_idled_on_the_grid_is_advised_to_drive_off(stadium, idle_s):
    race, car = own_race(stadium)
    drive(lights_out(race), idle_s)
    order = OrderTurns(race).order(car)
    assert not (order.reverse or order.recover)
    assert order.pedal > 0.5


def test_back_on_the_road_is_an_order(stadium):
    turns, car = under_way(stadium, 100, 0, 18.0)
    turns.write(car, Order(recover=True))
    assert len(of_kind(play_turn(turns), "recovery")) == 1
    assert abs(turns.race.state.timing.offset_m[car]) < 10


def test_people_order_in_turn_and_a_save_keeps_their_orders(stadium, tmp_path):
    race = lights_out(Race(stadium, shared_by(own_race(stadium, count=3)[0].setup, 2)))
    turns, (first, second), path = OrderTurns(race), race.setup.seats, tmp_path / "a.save"
    turns.write(first, Order(0.3, 1))
    turns.seal()
    turns.write(second, Order(-0.3, 0.5))
    save_race(race, path)
    resumed = OrderTurns(resume_race(path))
    assert (resumed.due(), resumed.moving, resumed.state) == (second, False, turns.state)
    turns.seal()
    for _ in range(25):
        race.step({})
    save_race(race, path)
    halfway = OrderTurns(resume_race(path))
    for each in (turns, resumed, halfway):
        play_turn(each)
    assert race.snapshot() == resumed.race.snapshot() == halfway.race.snapshot()
    turns.let_run()
    assert race.seats == [first] and OrderTurns(race).people == [first, second]


def test_a_save_with_an_order_for_no_car_is_refused(stadium, tmp_path):
    turns, _ = under_way(stadium, 100, 0)
    turns.state.orders[7] = Order()
    save_race(turns.race, tmp_path / "a.save")
    with pytest.raises(FileError, match="damaged"):
        resume_race(tmp_path / "a.save")
