"""How a car slides. The angles and delays expected are those that the manual gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.terrain import Surface
from rules.weather import in_the_wet
from tests.physics.proving_ground import MPH, ProvingGround
from tests.race.scenes import spec_named
from tests.rules.dice import Scripted

STEADY = 0.2
"""The throttle that about holds the Whippet's speed."""
GROUNDS = [Surface[name] for name in ("PAVEMENT", "GRAVEL", "MUD", "SNOW", "ICE", "WATER")]


def on(surface, car="whippet", mph=50, wetness=0):
    mph = min(mph, 24) if surface is Surface.WATER else mph
    spec = in_the_wet(spec_named(car), wetness)
    ground = ProvingGround((0, 0, mph), spec=spec, dice=Scripted(0, faces=(6,) * 9))
    ground.stand_on(surface)
    return ground


def slips(ground, seconds, **controls):
    angles = []
    for _ in range(round(seconds * 60)):
        ground.run(1 / 60, **controls)
        angles.append(ground.slip_deg)
    return np.array(angles)


def touch(ground):
    """The slip on full lock, the time to 63% of it, and what full throttle then adds."""
    lifted = slips(ground, 1.2, steer=1)
    delay_s = np.argmax(lifted > 0.63 * lifted[-1]) / 60
    return lifted[-1], delay_s, slips(ground, 1.5, steer=1, throttle=1)[-1] - lifted[-1]


@pytest.mark.parametrize(
    ("surface", "car", "degrees", "delays_s"),
    [
        (Surface.PAVEMENT, "ferrari", (6, 8), (0.04, 0.1)),
        (Surface.GRAVEL, "whippet", (20, 30), (0.1, 0.25)),
        (Surface.MUD, "whippet", (20, 30), (0.1, 0.25)),
        (Surface.SNOW, "whippet", (20, 30), (0.1, 0.25)),
        (Surface.ICE, "whippet", (35, 45), (0.2, 0.32)),
        (Surface.PAVEMENT, "dragonfly", (35, 45), (0.2, 0.32)),
    ],
)
def test_the_nose_leads_the_path_by_the_surfaces_angle_and_delay(surface, car, degrees, delays_s):
    slip_deg, delay_s, _ = touch(on(surface, car))
    assert degrees[0] <= slip_deg <= degrees[1]
    assert delays_s[0] <= delay_s <= delays_s[1]


def test_no_two_grounds_feel_alike():
    rigs = [*map(on, GROUNDS), on(Surface.PAVEMENT, wetness=2), on(Surface.PAVEMENT, "dragonfly")]
    touches = np.array([touch(ground) for ground in rigs])
    apart = (abs(touches[:, None] - touches) / (5, 0.05, 4)).max(axis=2)
    assert (apart + np.eye(len(rigs)) >= 1).all()


def test_throttle_swings_the_tail_on_gravel_and_lifting_tucks_it_in():
    ground = on(Surface.GRAVEL)
    lifted = slips(ground, 1, steer=0.6)[-1]
    gently_g = ground.sideways_g
    assert slips(ground, 1, steer=0.6, throttle=1)[-1] > lifted * 1.3
    assert ground.sideways_g > gently_g * 1.3
    assert slips(ground, 0.7, steer=0.6)[-1] == pytest.approx(lifted, rel=0.05)


def test_throttle_leaves_a_racing_car_on_dry_tarmac_sharp():
    assert touch(on(Surface.PAVEMENT, "ferrari"))[2] == pytest.approx(0, abs=0.2)


@pytest.mark.parametrize("surface", GROUNDS[1:])
def test_steering_against_a_slide_catches_it_in_half_the_time(surface):
    def straight_after_s(steer):
        ground = on(surface)
        full = slips(ground, 1.2, steer=1, throttle=STEADY)[-1]
        return np.argmax(slips(ground, 2, steer=steer, throttle=STEADY) < 0.1 * full) / 60

    assert 0 < straight_after_s(-1) < straight_after_s(0) / 2


def test_slip_past_the_limit_scrubs_speed():
    straight, sliding = on(Surface.MUD, "gecko", 30), on(Surface.MUD, "gecko", 30)
    straight.run(1.5, throttle=1)
    sliding.run(1.5, steer=1, throttle=1)
    assert 30 < sliding.mph < straight.mph - 5


@given(
    st.sampled_from(GROUNDS),
    st.lists(st.tuples(st.floats(-1, 1), st.floats(0, 1)), min_size=1, max_size=4),
)
def test_a_slide_never_passes_the_grip_and_letting_go_straightens_it(surface, moves):
    ground = on(surface)
    grip_g = ground.fleet.limits.fast_grip_mps2[0] / 9.80665
    for steer, throttle in moves:
        ground.run(0.3, steer=steer, throttle=throttle)
        assert ground.sideways_g <= grip_g * 1.01 and abs(ground.slip_deg) < 55
    ground.run(1.6, throttle=STEADY)
    assert abs(ground.slip_deg) < 1


def test_a_parked_car_that_is_shoved_sideways_stops_without_turning_to_face_that_way():
    ground = on(Surface.PAVEMENT, mph=0)
    ground.state.bodies.velocity[0] = 6j * MPH
    ground.run(1)
    assert ground.mph == 0 and abs(np.degrees(ground.state.bodies.heading[0])) < 5
    assert abs(ground.position) < 1
