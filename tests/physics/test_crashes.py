import math

import numpy as np
import pytest

from maps.course import Deck, Wall
from rules.handling.push import PushRule
from rules.motion import Motion
from rules.terrain import Surface
from tests.physics.proving_ground import MPH, ProvingGround
from tests.race.scenes import of_kind
from tests.rules.dice import Scripted, scripted

WALL = Wall(np.array([60 - 500j, 60 + 500j]), "armco")


def lose_control(mph, *crash_dice):
    """By Push in a corner, at D3 for 100 mph: the crash roll is the dice + 3 + 0 - 4."""
    ground = ProvingGround((0, 0, mph), dice=scripted(1, *crash_dice), push=PushRule.DICE)
    events = ground.run(0.3, steer=1, throttle=0.125)
    while not events:
        events = ground.run(1 / 60, steer=1, throttle=0.125, push=True)
    return ground, events[-1]


def play_out(ground, limit_s=12):
    """Every tick's position, until the car is in control or lies still."""
    trail = [ground.position]
    while ground.fleet.motions()[0] and ground.mph > 0 and len(trail) < limit_s * 60:
        events = ground.run(1 / 60, steer=1, throttle=1, push=True)
        assert all(event.kind == "landing" for event in events) or not ground.fleet.motions()[0]
        trail.append(ground.position)
    return np.array(trail)


def test_a_skid_runs_wide_and_loses_the_tables_speed():
    ground, crash = lose_control(100, 3, 4)
    assert (crash.rule, crash.result) == ("crash table 1", "skid")
    turning = ground.turn
    ground.run(0.55, steer=1, throttle=1)
    assert ground.turn < 0.7 * turning
    ground.run(0.05)
    assert ground.mph == pytest.approx(90, abs=0.5)


def test_a_spin_turns_450_degrees_and_loses_20_mph_a_second():
    ground, crash = lose_control(100, 5, 5)
    heading = ground.state.bodies.heading[0]
    assert crash.result == "spin"
    assert not ground.run(1, steer=1, push=True)
    assert math.degrees(ground.state.bodies.heading[0] - heading) == pytest.approx(450)
    assert ground.mph == pytest.approx(80, abs=0.1)
    ground.run(2.5)
    assert ground.fleet.motions()[0] == Motion.DRIVING


def test_a_rolling_car_is_never_teleported_and_may_end_on_any_face():
    endings = set()
    for mph in range(91, 101):
        ground, crash = lose_control(mph, 6, 6)
        assert crash.result == "roll"
        ground.fleet._dice.faces += (6,) * 9
        assert np.abs(np.diff(play_out(ground))).max() <= 100 * MPH / 60
        endings.add(ground.fleet.motions()[0])
    assert endings == {Motion.DRIVING, Motion.OVERTURNED}


def test_a_hazard_fishtails_the_car_and_fades_in_a_second():
    ground = ProvingGround((0, 0, 199), dice=scripted(1, 3, 4, 2))
    ground.state.control_checks.add_hazard(0, 2)
    roll, crash = ground.run(0.2, throttle=1)
    assert (roll.status, crash.rule, crash.result) == (2, "crash table 2", "fishtail")
    assert abs(math.degrees(ground.state.bodies.heading[0])) == pytest.approx(30, abs=3)
    ground.run(0.85)
    assert not ground.state.control_checks.hazards
    bodies = ground.state.bodies
    assert np.angle(bodies.velocity[0]) == pytest.approx(bodies.heading[0], abs=0.02)


def test_a_bad_fishtail_goes_on_to_table_1_and_a_vault_lands_in_a_roll():
    ground = ProvingGround((0, 0, 199), dice=scripted(6, 6, 1, 6, 6, 6))
    ground.state.control_checks.add_hazard(0, 9)
    assert [crash.result for crash in of_kind(ground.run(0.4), "crash")] == ["fishtail", "vault"]
    assert ground.state.control_checks.crashes[0].height_m > 0
    ground.run(1)
    assert ground.fleet.motions()[0] == Motion.ROLL


def test_slicks_that_hit_oil_take_a_d3_hazard():
    ground = ProvingGround((0, 0, 100))
    ground.stand_on(Surface.OIL)
    assert ground.state.control_checks.hazards[0].difficulty == 3


@pytest.mark.parametrize("degrees", [0, 20, 45, 70])
def test_nothing_passes_through_a_wall(degrees):
    starts = [(-0.13 * car + 20j * car - 300j, math.radians(degrees), 250) for car in range(13)]
    ground = ProvingGround(*starts, walls=[WALL])
    for _ in range(30):
        ground.run(0.1, throttle=1)
        assert ground.state.bodies.position.real.max() < 60


def test_a_car_sliding_sideways_does_not_pass_through_either():
    ground = ProvingGround(
        *[(-0.13 * car + 20j * car + 55, math.pi / 2, 0) for car in range(13)], walls=[WALL]
    )
    ground.state.bodies.velocity[:] = 215 * MPH
    ground.run(1)
    assert ground.state.bodies.position.real.max() < 60


def test_a_contact_reports_side_closing_speed_and_weights():
    ground = ProvingGround((0, 0, 100), (7, 0, 60), dice=Scripted(0, faces=(6,) * 9))
    (contact,) = of_kind(ground.run(1), "contact")
    assert {contact.car: contact.side, contact.other: contact.other_side} == {0: "front", 1: "back"}
    assert contact.closing_mph == pytest.approx(40, abs=0.5)
    assert contact.weight_lb == contact.other_weight_lb == 2548


def test_one_touch_is_one_collision_however_long_it_lasts():
    ground = ProvingGround((55, 0, 10), walls=[WALL])
    (contact,) = of_kind(ground.run(3, throttle=0.4), "contact")
    assert (contact.side, contact.material, contact.other) == ("front", "armco", None)


def test_cars_side_by_side_only_rub():
    ground = ProvingGround((0, 0.03, 150), (3j, 0, 150))
    (contact,) = ground.run(0.5)
    assert {contact.side, contact.other_side} == {"left", "right"}
    assert not ground.state.control_checks.hazards


@pytest.mark.parametrize(
    ("deck", "ghost", "meets"),
    [(Deck.BRIDGE, False, False), (Deck.RAMP, False, True), (Deck.GROUND, True, False)],
)
def test_decks_and_ghosts(deck, ghost, meets):
    ground = ProvingGround((0, 0, 40), (10, 0, 0))
    ground.fleet.stand_on(ground.state.surface, np.array([deck, Deck.GROUND]), 0)
    ground.fleet.set_ghost(0, ghost=ghost)
    assert bool(of_kind(ground.run(1), "contact")) == meets


def test_a_fault_in_the_contact_callback_is_raised_and_not_swallowed(monkeypatch):
    def broken(*_):
        raise ZeroDivisionError

    monkeypatch.setattr("physics.world._side", broken)
    with pytest.raises(ZeroDivisionError):
        ProvingGround((50, 0, 60), walls=[WALL]).run(1, throttle=1)
