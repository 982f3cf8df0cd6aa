"""The Ferrari: 35 mph a second, 215 mph, brakes safe to 25, handling 7, or 8 with its wings."""

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from physics.controls import ControlBank, Controls
from physics.drive import Drive
from physics.limits import limits_on
from physics.push import Skids
from rules.handling.push import PushRule
from rules.terrain import Surface
from tests.physics.proving_ground import MPH, ProvingGround
from tests.race.scenes import spec_named
from tests.rules.dice import Scripted, scripted


def lucky():
    return Scripted(0, faces=(6,) * 50)


PEDAL = st.sampled_from([0.0, 0.5, 1.0])
TICK = st.tuples(
    st.builds(Controls, st.floats(-1, 1), PEDAL, PEDAL, st.booleans()), st.floats(-10, 95)
)


@given(st.lists(TICK, min_size=2, max_size=6), st.sampled_from(Surface))
def test_an_answer_owes_nothing_to_earlier_ticks_and_its_quick_margin_is_cautious(ticks, surface):
    limits = limits_on(spec_named("ferrari"), np.array([surface]))
    drive, bank, skids = Drive(limits, PushRule.DICE), ControlBank.idle(1), Skids.none(1)
    for controls, speed_mps in ticks:
        bank.hand_in(0, controls)
        kept, new = (
            each.respond(bank, np.array([speed_mps]), np.array([0.05]), skids)
            for each in (drive, Drive(limits, PushRule.DICE))
        )
        assert (kept.turn, kept.next_speed_mps) == (new.turn, new.next_speed_mps)
        assert kept.margin == new.margin
        assert kept.past_grip is not None or kept.least_margin(0) <= kept.margin[0] + 1e-12


def test_acceleration_and_top_speed():
    ground = ProvingGround((0, 0, 0))
    ground.run(2, throttle=1)
    assert ground.mph == pytest.approx(70)
    assert not ground.run(8, throttle=1)
    assert ground.mph == pytest.approx(215)


@pytest.mark.parametrize(("controls", "left_mph"), [({}, 145), ({"brake": 1, "throttle": 1}, 105)])
def test_lifting_off_and_braking(controls, left_mph):
    ground = ProvingGround((0, 0, 150))
    ground.run(1, **controls)
    assert ground.mph == pytest.approx(left_mph)


@pytest.mark.parametrize(("mph", "g"), [(50, 2.8), (120, 3.2), (200, 3.2)])
def test_grip_is_four_tenths_of_a_g_for_each_point_of_handling(mph, g):
    ground = ProvingGround((0, 0, mph))
    ground.run(0.2, steer=1)
    assert ground.sideways_g == pytest.approx(g, rel=0.05)
    ground.run(0.3, steer=1)
    assert ground.sideways_g == pytest.approx(g, rel=0.01)
    assert ground.position.imag > 0


def test_the_tightest_turn_is_six_metres():
    ground = ProvingGround((0, 0, 15))
    ground.run(0.3, steer=-1, throttle=0.125, push=True)
    assert ground.mph * MPH / ground.turn == pytest.approx(-6, rel=0.01)


def test_reverse_is_a_fifth_of_top_speed_and_the_throttle_ends_it():
    ground = ProvingGround((0, 0, 20))
    ground.run(5, brake=1)
    assert ground.state.bodies.velocity[0] == pytest.approx(-43 * MPH)
    ground.run(2, throttle=1)
    assert ground.state.bodies.velocity[0].real > 10


@pytest.mark.parametrize("surface", [Surface.GRASS, Surface.GRAVEL])
def test_off_the_road_a_racer_has_less_grip_and_much_less_speed(surface):
    ground = ProvingGround((0, 0, 200))
    ground.stand_on(surface)
    ground.run(0.8, steer=0.5)
    assert ground.sideways_g == pytest.approx(3.2 * 0.8 / 2, rel=0.02)
    ground.run(6, throttle=1)
    assert 20 < ground.mph < 215 / 3


pedal = st.sampled_from([0, 0.5, 1])


@given(
    st.integers(0, 215),
    st.sampled_from([Surface.PAVEMENT, Surface.GRASS, Surface.GRAVEL]),
    st.lists(st.tuples(st.floats(-1, 1), pedal, pedal), min_size=1, max_size=5),
)
def test_a_careful_driver_never_rolls_the_dice(mph, surface, moves):
    ground = ProvingGround((0, 0, mph), dice=scripted())
    ground.stand_on(surface)
    for steer, throttle, brake in moves:
        assert not ground.run(0.3, steer=steer, throttle=throttle, brake=brake)


def test_steering_is_served_before_the_brakes():
    """At 200 mph status 3 is safe, leaving D5.5. The turn takes D1.35, so the brakes get 4.15."""
    ground = ProvingGround((0, 0, 199))
    ground.run(0.5, steer=1, throttle=0.125)
    ground.run(0.1, steer=1, brake=1)
    assert ground.sideways_g == pytest.approx(3.2, rel=0.01)
    assert (199 - ground.mph) * 10 == pytest.approx(42.85, abs=0.1)


def test_a_wretched_car_keeps_half_its_steering_and_stays_at_a_safe_speed():
    wreck = msgspec.structs.replace(spec_named("ferrari"), handling_class=0, fast_handling_class=0)
    ground = ProvingGround((0, 0, 100), spec=wreck, dice=lucky())
    assert not ground.run(3, throttle=1)
    assert ground.mph == pytest.approx(110)
    ground.run(0.3, steer=1)
    assert ground.sideways_g >= 0.4 / 2
