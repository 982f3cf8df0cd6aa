import math
from itertools import product

import pytest
from msgspec.structs import replace

from ai.levels import Level
from ai.trigger import goes_for_tyres
from rules.cars.design import CrewMember, Weapon
from rules.cars.parts import PARTS
from rules.combat.aim import Aim
from rules.combat.arcs import Pose, bearing, in_the_way
from rules.combat.arsenal import Armed, Arsenal
from rules.combat.firing import Sighting, Stance, best_plan, damage_dice, fire
from rules.combat.to_hit import effective_mph, odds, of_bearing, of_crash, spot
from rules.damage.fresh import fresh
from rules.handling.crash import CrashResult
from rules.house import TABLETOP
from rules.weather import Rain, TimeOfDay
from tests.race.scenes import spec_named
from tests.rules.dice import scripted

MPH, INCH = 0.44704, 4.572
EAST, SOUTH, WEST = 0, math.pi / 2, math.pi


def pose(position, mph=100, heading=EAST):
    return Pose(position, mph * MPH * complex(math.cos(heading), math.sin(heading)), heading)


def armed(name, **changes):
    spec = spec_named(name)
    spec = replace(spec, design=replace(spec.design, **changes))
    return Armed(spec.design, fresh(spec), Arsenal.loaded(spec.design), TABLETOP)


def plan(car, at=15, *, time_s=0, member=0, target=1, **stance):
    """At a Ferrari, at the same speed and heading."""
    lie, rival = bearing(pose(0), pose(at)), armed("ferrari")
    where = spot(rival.design, rival.condition, lie, Aim.BODY)
    opening = Sighting(0, member, target, lie, where, Stance(**stance), time_s)
    return best_plan(car, car.duties().get(member, []), opening)


def shots(car, *dice, **where):
    return [shot for shot, _ in fire(car, plan(car, **where), scripted(*dice))]


def test_a_single_weapon_computer_serves_one_type_on_its_mount():
    guns = [Weapon(type=kind, mount="front", link=1) for kind in ("machine-gun", "rocket-launcher")]
    driver = CrewMember(role="driver", computer="hi-res-single-weapon", computer_mount="front")
    for computer, bonuses in ((driver.computer, [2, 0]), ("hi-res-targeting", [2, 2])):
        car = armed("arrows", weapons=tuple(guns), crew=(replace(driver, computer=computer),))
        assert [each.modifiers["computer"] for each in plan(car).attempts] == bonuses


def test_all_but_rookies_go_for_a_tyre_when_sure_of_the_body():
    sure, unsure = plan(armed("ferrari")), plan(armed("ferrari"), at=70)
    assert [level for level in Level if goes_for_tyres(level, sure)] == ["club", "pro", "ace"]
    assert not any(goes_for_tyres(level, unsure) for level in Level)


@pytest.mark.parametrize(
    ("rain", "time", "expected"),
    [
        (Rain.NONE, TimeOfDay.DUSK, {}),
        (Rain.LIGHT, TimeOfDay.DUSK, {"rain": -2}),
        (Rain.NONE, TimeOfDay.NIGHT, {"night": -3}),
        (Rain.HEAVY, TimeOfDay.NIGHT, {"night": -3}),
    ],
)
def test_night_is_as_bad_as_heavy_rain_and_is_not_added_to_it(rain, time, expected):
    by_day, *_ = shots(armed("arrows"), *[1] * 8)
    shot, *_ = shots(armed("arrows"), *[1] * 8, rain=rain, time=time)
    assert shot.modifiers == by_day.modifiers | expected


def test_the_odds_of_two_dice_where_a_natural_two_misses():
    ways = [round(odds(7, modifier) * 36) for modifier in (-6, -5, -1, 0, 3, 4, 9)]
    assert ways == [0, 1, 15, 21, 33, 35, 35]


@pytest.mark.parametrize(
    ("target", "mph"),
    [
        (pose(20, 160), 30),
        (pose(-20, 160), 30),
        (pose(20, 160, WEST), 80),
        (pose(-20, 160, WEST), 80),
        (pose(20j, 160, SOUTH), 80),
        (pose(20, 160, SOUTH), 160),
        (pose(20j, 160), 60),
        (pose(20j, 160, WEST), 160),
    ],
)
def test_the_effective_speed_table(target, mph):
    assert effective_mph(bearing(pose(0, 100), target)) == pytest.approx(mph)


def test_range_speed_and_standing_still():
    def modifiers(inches, mph=100, own_mph=100):
        return of_bearing(bearing(pose(0, own_mph), pose((inches + 1) * INCH, mph)))

    assert [modifiers(each)["range"] for each in (0.9, 1.1, 3.9, 4.1, 12.1)] == [4, 0, 0, -1, -3]
    assert [modifiers(2, 100 + 2 * mph)["speed"] for mph in (29, 31, 61, 95)] == [0, -1, -4, -6]
    assert sum(modifiers(2, 0, 0).values()) == 2


def test_aiming_at_the_top_and_at_tyres():
    def aimed(name, firer, aim):
        car = armed(name)
        where = spot(car.design, car.condition, bearing(pose(firer), pose(0)), aim)
        return where.tyre or where.face, sum(where.modifiers.values())

    assert aimed("jordan", 20j, Aim.TOP) == ("top", -2)
    assert aimed("jordan", 20, Aim.TOP) == ("top", -3)
    assert aimed("jordan", -20, Aim.TOP) == ("back", -1)
    assert aimed("ferrari", -20, Aim.TOP) == ("top", -3)
    assert aimed("jordan", -20, Aim.TYRES) == ("tyre.back-left", -2)
    assert aimed("jordan", 20, Aim.TYRES)[1] == -3


def test_a_bare_face_that_shows_is_worth_a_glancing_shot():
    car = armed("jordan")
    car.condition.parts["armour.right"].left = 0
    where = spot(car.design, car.condition, bearing(pose(-20 + 4j), pose(0)), Aim.BODY)
    assert (where.face, where.modifiers) == ("right", {"glancing": -2})


def test_fixed_weapons_cover_their_own_arc_and_a_turret_all():
    places = (20, 20 + 9j, 20 + 11j, -20)
    assert [bool(plan(armed("jordan"), at)) for at in places] == [True, True, False, False]
    assert all(plan(armed("ferrari"), at) for at in places)


def test_a_car_blocks_the_line_that_it_stands_across():
    between = (pose(10 + 1j), pose(10 + 2j), pose(10 + 2j, heading=SOUTH), pose(30))
    assert [in_the_way(car, 0, 20) for car in between] == [True, False, True, False]


def test_the_modifiers_of_a_shot_in_a_bend_on_gravel():
    (shot,) = shots(armed("ferrari"), 3, 3, at=25, difficulty=3, bad_road=True)
    assert shot.modifiers == {
        "range": -1,
        "front or back": -1,
        "computer": 2,
        "skill": 2,
        "manoeuvre and hazards": -3,
        "motion compensator": 2,
        "bad road": -1,
    }
    assert (shot.needs, shot.result, shot.chance) == (7, "miss", 21 / 36)


@pytest.mark.parametrize("name", ["ferrari", "mclaren", "arrows", "gecko"])
def test_the_chance_shown_is_the_share_of_all_throws_that_hit(name):
    throws = product(range(1, 7), repeat=2)
    hit = sum(shots(armed(name), *dice, at=70)[0].result == "hit" for dice in throws)
    assert 0 < hit < 35
    assert plan(armed(name), 70).chance == hit / 36


def test_sustained_fire_grows_on_one_target_in_consecutive_turns():
    car = armed("ferrari")
    fired = [(0, 1), (1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (7, 2)]
    bonuses = [shots(car, 1, 1, time_s=s, target=n)[0].modifiers for s, n in fired]
    assert [each.get("sustained fire", 0) for each in bonuses] == [0, 1, 2, 2, 0, 1, 0]
    assert car.shots() == 13
    assert not shots(car, time_s=7.5)


def test_linked_rockets_follow_their_laser_or_stay_in_their_tubes():
    ford = armed("ford")
    assert plan(ford, 70).chance == pytest.approx(26 / 36 * 33 / 36)
    assert [shot.family for shot in shots(ford, 1, 1)] == ["targeting"]
    assert ford.shots() == 30
    _, *rockets = shots(ford, 4, 4, 2, 2, 1, 2, time_s=1)
    assert [(r.needs, r.modifiers, r.result) for r in rockets] == [(4, {}, "hit"), (4, {}, "miss")]
    ford.condition.parts["weapon.3"].left = 0
    assert [shot.needs for shot in shots(ford, 1, 1, 1, 1, time_s=2)] == [8, 8]


def test_lasers_drain_the_battery_and_a_pulse_adds_one_a_die():
    car = armed("mclaren", weapons=(Weapon("laser", "turret", pulse=True),))
    shots(car, 1, 1)
    assert (car.shots(), damage_dice(car, 0)) == (49, (3, {"pulse": 3}))
    car.condition.parts["battery.0"].left = 0
    assert not car.duties()


@pytest.mark.parametrize("weapon", [n for n, w in PARTS.weapons.items() if w.damage[0]])
def test_every_weapon_fires_until_it_is_empty(weapon):
    car, fired = armed("mclaren", weapons=(Weapon(weapon, "front"),)), 0
    while car.duties():
        fired += len(shots(car, 6, 6, time_s=fired))
    assert fired == (PARTS.weapons[weapon].shots or (100 if weapon == "light-laser" else 50))


def test_a_gunner_takes_the_back_and_the_driver_takes_over():
    car = armed("arrows", crew=(CrewMember("driver"), CrewMember("gunner")))
    assert car.duties() == {0: [(0,)], 1: [(1,)]}
    car.condition.parts["crew.1"].left = 2
    assert plan(car, -15, member=1).attempts[0].modifiers["skill"] == 1
    car.condition.parts["crew.1"].left = 1
    assert car.duties() == {0: [(0,), (1,)]}


def test_a_smart_link_fires_both_without_the_single_weapon_computer():
    guns = (Weapon("machine-gun", "turret", link=1), Weapon("machine-gun", "front", link=1))
    car = armed("ferrari", weapons=guns)
    assert [each.modifiers["computer"] for each in plan(car).attempts] == [0, 0]
    assert [each.modifiers["computer"] for each in plan(car, -15).attempts] == [2]


def test_crash_results_spoil_the_aim():
    skids = [CrashResult(0, "skid", inches) for inches in (0.25, 0.5, 1.0, 1.5)]
    tails = [CrashResult(0, "fishtail", degrees=30, then_table_1=then) for then in (False, True)]
    outcomes = (*skids, *tails, CrashResult(0, "spin"))
    assert [of_crash(each) for each in outcomes] == [-3, -6, -6, None, -6, None, None]
