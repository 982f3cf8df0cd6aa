import itertools

import pytest
from msgspec.structs import replace

from rules.deathrace import criticals, damage, gunnery, rams
from rules.deathrace.design import Ammo, Mount
from rules.deathrace.events import DrivingRoll
from rules.deathrace.gunnery import weapon_fault
from rules.deathrace.moves import Drive, Fire, IllegalMove, Shot
from rules.deathrace.odds import odds
from rules.deathrace.referee import Referee
from rules.deathrace.state import Pace
from rules.deathrace.wording import troubles
from rules.dice import Dice
from rules.terrain import Gear
from tests.rules.deathrace.boards import GUNBOAT, INITIATIVE, Scene, cell, field, of_kind


def throw(total):
    return total // 2, total - total // 2


def aim(scene, weapon=0):
    return gunnery.aim(scene.track, scene.me, weapon, scene.foe)


def test_the_odds_shown_are_the_share_of_all_throws():
    throws = list(itertools.product(range(1, 7), repeat=2))
    for needs in range(-2, 16):
        assert odds("shot", needs, {}).chance == sum(a + b >= needs for a, b in throws) / 36


def test_the_odds_shown_are_the_frequency_of_many_rolls():
    scene = Scene()
    scene.state.dice = Dice(1)
    referee, shown = Referee(scene.track, scene.state), odds("skid", 8, {})
    passed = sum(referee.check(DrivingRoll, scene.me, shown).passed for _ in range(5000))
    assert passed / 5000 == pytest.approx(15 / 36, abs=0.02)


@pytest.mark.parametrize(("distance", "needs"), [(1, 4), (3, 4), (4, 6), (6, 6), (7, 8), (9, 8)])
def test_range_bands(distance, needs):
    assert aim(Scene(enemy=(distance, 0))).odds.needs == needs


def test_movement_skids_and_damage_change_the_target_number():
    scene = Scene(enemy=(2, 0))
    scene.me.pace, scene.foe.motion = Pace.FLANK, replace(scene.foe.motion, hexes=7)
    assert aim(scene).odds.needs == 4 + 2 + 3
    scene.me.skidded = scene.foe.skidded = True
    assert aim(scene).odds.needs == 9 + 1 + 2
    scene.foe.hobble, scene.me.stabilisers, scene.me.criticals = "immobile", ["front"], ["sensors"]
    assert aim(scene).odds.needs == 12 - 4 + 2 + 1


def test_minimum_range_and_pulse_lasers():
    scene = Scene(enemy=(2, 0), weapons=(Mount("PPC"), Mount("medium pulse laser")))
    assert [aim(scene, weapon).odds.needs for weapon in (0, 1)] == [6, 2]


@pytest.mark.parametrize(
    ("place", "arc", "side"),
    [
        ((7, 0), "front", "front"),
        ((6, 1), "front", "front"),
        ((5, 2), "front", "right"),
        ((3, 2), "right", "right"),
        ((3, 1), "rear", "right"),
        ((3, 0), "rear", "rear"),
        ((6, -2), "left", "left"),
    ],
)
def test_arcs_and_the_side_struck(place, arc, side):
    mounts = tuple(Mount("medium laser", at) for at in ("front", "left", "right", "rear", "turret"))
    scene = Scene(enemy=place, weapons=mounts)
    scene.me.motion = replace(scene.me.motion, cell=cell(5))
    bearing = gunnery.volley(scene.track, scene.state, scene.me, scene.foe)
    assert [mounts[each.shot.weapon].mount for each in bearing] == [arc, "turret"]
    scene.foe.design = replace(scene.foe.design, weapons=mounts)
    assert gunnery.volley(scene.track, scene.state, scene.foe, scene.me)[0].side == side


def test_sight_stays_in_the_canyon():
    assert "sight" in aim(Scene(field(walls=[(2, 0)]), enemy=(4, 0)))
    assert "sight" in aim(Scene(field(walls=[(0, 1)]), enemy=(1, 1)))
    assert "sight" in aim(Scene(field(levels="00100"), enemy=(4, 0)))
    assert "sight" in aim(Scene(field(levels="10010"), enemy=(4, 0)))
    assert aim(Scene(field(levels="11100"), enemy=(4, 0))).distance == 4
    assert "one hex" in aim(Scene(enemy=(0, 0)))
    assert "range" in aim(Scene(enemy=(10, 0)))


def test_a_second_target_and_faulty_orders():
    scene = Scene(design=GUNBOAT, enemy=(2, 0))
    scene.add(1, 3)
    aims = gunnery.preview(scene.track, scene.state, Fire(0, (Shot(0, 1), Shot(1, 2))))
    assert [each.odds.needs for each in aims] == [4, 5]
    assert aims[0].expected_damage == pytest.approx(33 / 36 * 2 * 95 / 36)
    for shots in [(Shot(0, 1), Shot(0, 2)), (Shot(2, 1),), (Shot(0, 0),), (Shot(-1, 1),)]:
        with pytest.raises(IllegalMove):
            gunnery.preview(scene.track, scene.state, Fire(0, shots))


def fire(scene, weapon, *faces):
    referee = scene.referee(*faces)
    gunnery.declare(referee, Fire(0, (Shot(weapon, 1),)))
    gunnery.resolve(referee)
    return [event.damage for event in of_kind(referee.events, "hit")]


def test_missiles_land_in_groups_and_use_ammunition():
    names = ("SRM 4", "LRM 10", "Streak SRM 2")
    scene = Scene(enemy=(7, 0), weapons=tuple(map(Mount, names)), ammo=tuple(map(Ammo, names)))
    assert fire(scene, 0, 6, 6, *throw(7), *throw(7) * 3) == [2, 2, 2]
    assert fire(scene, 1, 6, 6, *throw(9), *throw(7) * 2) == [5, 3]
    assert fire(scene, 2, 1, 1) == []
    assert scene.me.ammo == {"SRM 4": 24, "LRM 10": 11, "Streak SRM 2": 50}


@pytest.mark.parametrize(
    ("side", "total", "location", "more"),
    [
        ("front", 7, "front", []),
        ("front", 5, "right", ["motive"]),
        ("front", 2, "front", ["critical"]),
        ("left", 8, "left", ["critical"]),
        ("right", 9, "rear", ["motive"]),
        ("rear", 5, "left", ["motive"]),
        ("left", 10, "left", []),
    ],
)
def test_hit_locations_with_no_turret(side, total, location, more):
    scene = Scene()
    referee = scene.referee(*throw(total), 1, 1)
    damage.strike(referee, scene.me, side, [4], "test", None)
    assert scene.me.armour[location] == 11
    assert [event.kind for event in referee.events] == ["hit", *more]


def test_structure_brings_a_critical_and_its_loss_a_kill():
    scene = Scene()
    referee = scene.referee(*throw(7), 1, 1, *throw(7))
    damage.strike(referee, scene.foe, "rear", [16, 1, 5], "test", scene.me)
    assert [event.kind for event in referee.events] == ["hit", "critical", "hit", "destroyed"]
    assert scene.state.points(0) == 4


def test_a_solo_crash_scores_nothing():
    scene = Scene()
    damage.strike(scene.referee(*throw(7)), scene.foe, "rear", [20], "wall", None)
    assert (scene.foe.alive, scene.state.points(0)) == (False, 0)


def critical(scene, location, total, *more):
    referee = scene.referee(*throw(total), *more)
    criticals.roll(referee, scene.me, "front", location)
    return referee.events[0].result


@pytest.mark.parametrize(
    ("location", "total", "result"),
    [("front", 5, "none"), ("left", 6, "stunned"), ("left", 9, "engine"), ("rear", 11, "engine")],
)
def test_a_critical_that_does_not_apply_moves_down_the_chart(location, total, result):
    assert critical(Scene(), location, total) == result


def test_the_chart_wraps_round():
    scene = Scene()
    assert [critical(scene, "left", 12) for _ in range(2)] == ["engine", "stunned"]
    assert scene.me.immobile
    assert gunnery.weapon_fault(scene.me, 0) == "without power"


def test_crew_hits():
    scene = Scene()
    results = [critical(scene, "front", total) for total in (6, 6, 10, 6)]
    assert results == ["driver", "stunned", "commander", "crew killed"]
    assert (scene.me.driving_odds("", {}).needs, scene.me.stun_turns) == (6, 2)
    assert not scene.me.alive


@pytest.mark.parametrize(("location", "total"), [("rear", 11), ("rear", 12), ("turret", 12)])
def test_ammunition_fuel_and_a_lost_turret_are_fatal(location, total):
    scene = Scene(design=GUNBOAT)
    critical(scene, location, total)
    assert not scene.me.alive


def test_jams_clear_when_fire_is_given_up():
    scene = Scene(design=GUNBOAT)
    assert [critical(scene, "turret", total) for total in (7, 8)] == ["turret jam", "jam"]
    assert weapon_fault(scene.state.vehicles[0], 0) == "jammed"
    for _ in range(2):
        gunnery.declare(scene.referee(), Fire(0))
    assert (scene.me.jammed, scene.me.turret_jammed) == ([], False)
    assert critical(scene, "turret", 7) == "turret lock"
    assert troubles(scene.state.vehicles[0]) == ("the turret locks",)


def test_a_locked_turret_keeps_its_arc():
    scene = Scene(design=GUNBOAT, enemy=(2, 0))
    scene.me.turret, scene.me.criticals = 3, ["turret lock"]
    assert "arc" in aim(scene)


@pytest.mark.parametrize(("die", "lost"), [(3, 1), (4, 0)])
def test_who_picks_the_lost_weapon(die, lost):
    scene = Scene(weapons=(Mount("medium laser"), Mount("small laser")))
    critical(scene, "front", 11, die)
    assert scene.me.lost_weapons == [lost]


@pytest.mark.parametrize(
    ("motive", "side", "total", "cruise", "driving"),
    [
        (Gear.TRACKED, "front", 5, 7, 3),
        (Gear.TRACKED, "rear", 5, 7, 4),
        (Gear.WHEELED, "front", 6, 6, 5),
        (Gear.HOVER, "left", 5, 4, 6),
    ],
)
def test_motive_damage(motive, side, total, cruise, driving):
    scene = Scene(motive=motive, cruise_mp=7)
    damage.roll_motive(scene.referee(*throw(total)), scene.me, side)
    assert (scene.me.cruise_mp, scene.me.driving_odds("", {}).needs) == (cruise, driving)


def test_an_immobilising_result_gets_one_reprieve():
    hobbles = []
    for die in range(1, 7):
        scene = Scene()
        damage.roll_motive(scene.referee(6, 6, die), scene.me, None)
        hobbles.append(scene.me.hobble)
        damage.roll_motive(scene.referee(6, 6), scene.me, None)
        assert scene.me.immobile
    assert hobbles == ["immobile", *["left-only"] * 2, *["right-only"] * 2, "backwards-only"]


def charging(**changes):
    scene = Scene(enemy=(5, 0), **changes)
    scene.foe.done, scene.state.queue = True, [0]
    return scene


def test_a_charge_hurts_both_and_pushes_the_target_on():
    scene = charging()
    events = scene.drive("FFFFF", 2, 2, *throw(7) * 3, 1, 1, 1, 1, *INITIATIVE, charge=1)
    assert of_kind(events, "charge")[0].needs == 4
    assert (scene.foe.armour["rear"], scene.me.armour["front"]) == (15 - 8, 15 - 2)
    assert (scene.me.cell, scene.foe.cell) == (cell(5), cell(6))


def test_a_missed_charge_leaves_both_in_the_hex():
    scene = charging()
    scene.drive("FFFFF", 1, 2, *INITIATIVE, charge=1)
    assert scene.me.cell == scene.foe.cell == cell(5)


def test_when_a_charge_is_not_allowed():
    scene = charging()
    assert "reversed" in rams.preview(scene.state, scene.plan("FBFFFFF"))
    scene.foe.done = False
    with pytest.raises(IllegalMove, match="yet to move"):
        scene.play(Drive(0, scene.plan("FFFFF").steps, 1))
    assert scene.me.cell == cell(0)


def test_a_blade_halves_the_chargers_damage_until_it_is_lost():
    scene = charging(bulldozer=True)
    assert rams.preview(scene.state, scene.plan("FFFFF")).taken == 1
    damage.strike(scene.referee(3, 4, 1, 2, 3, 4, 1, 1), scene.me, "front", [1, 1], "test", None)
    assert rams.preview(scene.state, scene.plan("FFFFF")).taken == 2
