import numpy as np
import pytest
from msgspec.structs import replace

from ai.levels import ALL_LEVELS, Level
from ai.trigger import AIMS_S
from race.orders.order import Order
from race.orders.turns import OrderTurns
from rules.combat.dodging import LINED_UP, SWERVED, Swerves
from rules.house import DEFAULT, TABLETOP
from tests.race.scenes import drive, lights_out, of_kind, own_race, place, play_turn
from tests.race.weapons.test_gunnery import duel

UNHURT = replace(DEFAULT, damage=0)


def chase(course, ahead_m, aside_m=0.0, *, rules=UNHURT, rival="safety"):
    """A person and a rookie on a straight at 90 mph, on the racing line but for `aside_m`."""
    terms = {"count": 2, "grid": 1, "weapons": True, "rules": rules}
    race, _ = own_race(course, car="ferrari", rivals=[rival], **terms)
    route = course.ground.route_for(lights_out(race).setup.entrants[1].car)
    for car, station_m, off_m in ((0, 60, aside_m), (1, 60 + ahead_m, 0)):
        here = route.index(np.array([station_m]))[0]
        line_m, way = route.points[here].imag, np.angle(route.directions[here])
        place(race, car, station_m, line_m - np.sign(line_m) * off_m, speed_mps=40, turned=way)
    race.state.driver_state.pace[1] = 40 / race.fleet.limits.top_mps[1]
    race.state.targeting.free[:] = True
    return race


def test_the_odds_rise_as_a_person_lines_up(stadium):
    race, odds = chase(stadium, 25), []
    for _ in range(4):
        drive(race, 0.2, 0)
        odds.append(race.frame().chance[0])
    assert odds == sorted(odds) and odds[0] < 0.3 and odds[-1] > 0.7


def test_holding_fire_spends_nothing_on_a_hopeless_shot_but_a_press_does(stadium):
    race = duel(stadium, 100, 230, rules=replace(TABLETOP, damage=0))
    race.state.damage.conditions[0].parts["crew.0"].left -= 1  # A wound spoils the aim.
    drive(race, 0.1, 0)
    race.state.targeting.firing[0] = True
    assert 0 < race.frame().chance[0] < 0.25
    assert not of_kind(drive(race, 0.3, 0, fire=True), "shot")
    assert of_kind(drive(race, 0.1, 0) + drive(race, 0.1, 0, fire=True), "shot")


def test_as_printed_there_is_no_lining_up_and_a_hit_slows_nobody(stadium):
    events = drive(chase(stadium, 8, rules=TABLETOP), 0.1, 0, fire=True)
    assert not {LINED_UP, SWERVED} & set(of_kind(events, "shot")[0].modifiers)
    assert of_kind(events, "hit") and not of_kind(events, "unsettled")


def test_every_level_shows_its_aim_for_long_enough():
    assert min(AIMS_S[level] for level in ALL_LEVELS) >= 0.7


@pytest.mark.parametrize("swerves", [False, True])
def test_an_aim_shows_in_frames_and_its_odds_fall_with_a_swerve(stadium, swerves):
    race = chase(stadium, -20, rival="ferrari")
    while (frame := race.frame()).aiming_at[1] != 0:
        drive(race, 0.1, 0)
    side = -np.sign(race.state.timing.offset_m[0]) * swerves
    events = drive(race, 0.4, 0) + drive(race, 0.25, 0, steer=side)
    events += drive(race, 0.25, 0, steer=-side) + drive(race, 0.15, 0)
    assert not of_kind(events, "shot") and frame.aiming_chance[1] > 0.5
    assert (race.frame().aiming_chance[1] < 0.3) == swerves
    events = drive(race, AIMS_S[Level.ROOKIE] - 0.9, 0)
    assert bool(of_kind(events, "dodge")) == swerves and race.frame().aiming_at[1] == -1


def test_an_order_to_swerve_shows_the_odds_that_it_leaves(stadium):
    race = chase(stadium, -20, rival="ferrari")
    while race.frame().aiming_at[1] != 0:
        drive(race, 0.1, 0)
    turns, odds = OrderTurns(race), []
    for steer in (0.0, -0.8 * np.sign(race.state.timing.offset_m[0])):
        turns.write(0, Order(steer=float(steer)))
        ((firer, chance),) = turns.forecast(0).incoming
        odds.append(chance)
    play_turn(turns)
    assert firer == 1 and odds[0] > 0.5 and odds[1] == race.frame().aiming_chance[1] < 0.3


def swerve_worth(turns, since_aim_s=np.inf):
    swerves, one = Swerves.none(1), np.ones(1)
    for turn in turns:
        swerves.watch(0 * one, turn * one, since_aim_s * one, 0.1)
    return swerves.of(0)


def test_a_flick_is_a_swerve_and_a_corner_is_not():
    assert swerve_worth([0, 0.5, 1, 0.3, -0.6]) == 1
    assert swerve_worth([0, 0.5, *[1] * 20, 0.5, 0, -0.3, 0]) == 0


def test_weaving_all_the_time_fools_nobody_but_dodging_aim_after_aim_does():
    weave = np.sin(np.arange(82) / 2.5)
    assert swerve_worth(weave) == 0 and swerve_worth(weave, since_aim_s=1) == 1


def test_a_hit_slows_a_car_once_and_then_it_is_protected_from_every_weapon(stadium):
    race = chase(stadium, 200)
    assert race.damage.unsettle(0, 1, race.time_s)
    drive(race, 1.5, 0, throttle=1)
    assert abs(race.frame().velocity[0]) == pytest.approx(24, abs=0.5)
    assert not race.damage.unsettle(0, 1, race.time_s)
    drive(race, 2, 0, throttle=1)
    assert abs(race.frame().velocity[0]) > 28
    assert race.damage.is_protected(0, 5.9) and not race.damage.is_protected(0, 6.1)
