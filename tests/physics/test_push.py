"""Push and the slipstream, in the Ferrari: 3.2 g with its wings, and 215 mph."""

import numpy as np
import pytest
from msgspec.structs import replace

from physics.controls import ControlBank
from physics.envelope import push_gauge_s
from race.control.race_control import RaceControl
from rules.handling.push import PushRule
from rules.weather import in_the_wet
from tests.physics.proving_ground import MPH, ProvingGround
from tests.race.scenes import ai_race, drive, lights_out, of_kind, place, spec_named
from tests.rules.dice import Scripted, scripted

SKID = {"steer": 1, "throttle": 1, "push": True}


def lucky():
    return Scripted(0, faces=(6,) * 50)


def test_the_tail_steps_out_the_radius_falls_by_a_quarter_and_5_mph_a_second_is_lost():
    ground = ProvingGround((0, 0, 100), dice=scripted())
    ground.run(0.8, **SKID)
    before_mph = ground.mph
    assert not ground.run(1, **SKID)
    assert 20 <= ground.slip_deg <= 30
    assert 3.2 / ground.sideways_g == pytest.approx(0.75, rel=0.01)
    assert before_mph - ground.mph == pytest.approx(5, abs=0.1)


def test_dice_are_thrown_only_once_the_gauge_is_empty_and_then_each_second():
    """From 85 to 100 mph, the first status past safe is -1, and needs a 2."""
    ground = ProvingGround((0, 0, 100), dice=lucky())
    assert not ground.run(2, **SKID)
    rolls = ground.run(1.9, **SKID)
    assert ground.state.skids.gauge[0] == 0
    assert [(roll.status, roll.needs) for roll in rolls] == [(-1, 2)] * 2


def test_the_gauge_refills_in_about_four_seconds_but_not_while_push_is_held_or_after_a_hit():
    ground = ProvingGround((0, 0, 60))
    ground.state.skids.gauge[0] = 0.0
    ground.run(0.5, throttle=0.125, push=True)
    ground.state.control_checks.add_hazard(0, 1)
    ground.run(0.9, throttle=0.125)
    assert ground.state.skids.gauge[0] == 0
    ground.run(3, throttle=0.125)
    assert 0.7 < ground.state.skids.gauge[0] < 1
    ground.run(1, throttle=0.125)
    assert ground.state.skids.gauge[0] == 1


def test_speed_rain_and_damage_each_shrink_the_gauge():
    def size_s(mph, spec):
        fleet = ProvingGround((0, 0, mph), spec=spec).fleet
        return push_gauge_s(fleet.limits, fleet.response.envelope.budget)[0]

    car = spec_named("ferrari")
    battered = replace(car, handling_class=4, fast_handling_class=5)
    shrunk = size_s(200, car), size_s(80, in_the_wet(car, 2)), size_s(80, battered)
    assert 2 <= size_s(80, car) <= 2.6 and max(shrunk) < size_s(80, car) - 0.5


@pytest.mark.parametrize("pedal", ["throttle", "brake"])
def test_push_gives_nothing_on_a_straight(pedal):
    plain, pushed = ProvingGround((0, 0, 150)), ProvingGround((0, 0, 150), dice=scripted())
    plain.run(2, **{pedal: 1})
    pushed.run(2, push=True, **{pedal: 1})
    assert (pushed.position, pushed.state.skids.gauge[0]) == (plain.position, 1)


def test_weaving_on_push_never_beats_going_straight():
    straight, weaving = ProvingGround((0, 0, 100)), ProvingGround((0, 0, 100))
    straight.run(2.4, throttle=1)
    for steer in (1, -1, -1, 1) * 2:
        weaving.run(0.3, steer=steer, throttle=1, push=True)
    assert weaving.position.real < straight.position.real and weaving.mph < straight.mph


def test_a_skid_does_not_add_to_the_brakes():
    ground = ProvingGround((0, 0, 110))
    ground.run(0.5, **SKID)
    before_mph = ground.mph
    ground.run(0.5, steer=1, brake=1, push=True)
    assert (before_mph - ground.mph) * 2 <= 25 + 20 + 1e-6


def test_push_does_not_hold_back_a_car_that_is_turning_round_from_rest():
    ground = ProvingGround((0, 0, 0))
    ground.run(1, **SKID)
    assert ground.mph > 15


def test_as_printed_push_slides_but_rolls_at_once():
    ground = ProvingGround((0, 0, 100), dice=lucky(), push=PushRule.DICE)
    assert len(ground.run(0.2, **SKID)) == 1
    ground.run(0.5, **SKID)
    assert ground.slip_deg > 20


def test_with_the_rule_off_push_does_nothing():
    plain, pushed = (
        ProvingGround((0, 0, 100)),
        ProvingGround((0, 0, 100), dice=scripted(), push=PushRule.OFF),
    )
    plain.run(3, steer=1, throttle=1)
    pushed.run(3, **SKID)
    assert pushed.position == plain.position


def test_past_the_gauge_the_pedals_go_a_point_further_each_half_second():
    ground = ProvingGround((0, 0, 199.9), dice=lucky(), push=PushRule.DICE)
    ground.run(0.6, throttle=0.125, push=True)
    (roll,) = of_kind(ground.run(0.1, brake=1, push=True), "control_roll")
    assert (roll.status, roll.needs) == (1, 4)
    assert sum(roll.modifiers.values()) == roll.status


def flat_out(ground, seconds):
    controls = ControlBank.idle(len(ground.state.tow))
    controls.throttle[:] = 1
    for tick in range(round(seconds * 60)):
        ground.fleet.step(controls, tick / 60)
        if tick % 6 == 0:
            ground.fleet.feel_wakes(~ground.state.ghost, 0.1)
    return abs(ground.state.bodies.velocity) / MPH


def test_only_a_car_in_the_wake_is_towed():
    leader, behind, beside, far_back = (50, 0, 215), (0, 0, 215), (8j, 0, 215), (-200, 0, 215)
    speeds_mph = flat_out(ProvingGround(leader, behind, beside, far_back), 2)
    assert speeds_mph == pytest.approx([215, 215 * 1.08, 215, 215])


def test_an_oncoming_car_and_a_slow_one_leave_no_wake():
    ground = ProvingGround((60, np.pi, 100), (0, 0, 100), (500 + 12, 0, 30), (500, 0, 100))
    ground.fleet.feel_wakes(~ground.state.ghost, 0.1)
    assert not ground.state.tow.any()


def test_the_tow_outlasts_the_wake_by_enough_to_go_past():
    ground = ProvingGround((22, 0, 215), (0, 0, 215))
    while (ground.state.bodies.position[0] - ground.state.bodies.position[1]).real > 6:
        flat_out(ground, 0.1)
    ground.state.bodies.position[1] += 4j
    ground.fleet.world.place(1, ground.state.bodies)
    flat_out(ground, 3)
    assert ground.state.bodies.position[1].real > ground.state.bodies.position[0].real + 2
    assert not ground.state.tow[1]


def test_braking_past_safe_with_no_gauge_is_put_down_to_push():
    ground = ProvingGround((0, 0, 160), dice=lucky())
    ground.state.skids.gauge[0] = 0.0
    rolls = of_kind(ground.run(0.5, brake=1, push=True), "control_roll")
    assert rolls and all(roll.modifiers["push"] < 0 for roll in rolls)


@pytest.mark.parametrize("neutral", [False, True])
def test_there_is_no_slipstream_behind_the_safety_car(stadium, monkeypatch, neutral):
    monkeypatch.setattr(RaceControl, "neutral", neutral)
    race = lights_out(ai_race(stadium, count=2))
    place(race, 0, 120, speed_mps=60)
    place(race, 1, 100, speed_mps=60)
    drive(race, 0.25)
    assert race.state.fleet.tow.any() != neutral
