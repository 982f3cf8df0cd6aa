from dataclasses import replace

import pytest
from msgspec import structs

from ai.deathrace.player import advise
from ai.levels import Level
from rules.deathrace.moves import Boost, Fire, Shot
from rules.deathrace.state import MatchRules
from rules.deathrace.track import WALL
from rules.terrain import Gear, Surface
from tests.rules.deathrace.boards import CAR, ROWS, WIDTH, Scene, cell, field


def loop(*painted, **more):
    """The field with its two ends joined, so that the rows are a lap."""
    track = field(*painted, **more)
    links = [list(each) for each in track.links]
    for r in ROWS:
        links[cell(WIDTH - 1, r)][0], links[cell(0, r)][3] = cell(0, r), cell(WIDTH - 1, r)
    return replace(track, links=tuple(map(tuple, links)))


def ace(scene):
    return advise(scene.game, scene.state, Level.ACE)


def test_alone_it_races_flat_out():
    advice = ace(Scene(loop(), enemy=(20, 4, 3), weapons=()))
    assert advice.plan.end.hexes >= 10
    assert "Mule 0" in advice.reason


def test_it_drives_round_water_unless_it_hovers():
    def wet(**gear):
        scene = Scene(loop("..WWW"), weapons=(), **gear)
        scene.foe.destroyed_on = 1
        return any(
            scene.track.surfaces[leg.motion.cell] is Surface.WATER for leg in ace(scene).plan.legs
        )

    assert (wet(), wet(motive=Gear.HOVER)) == (False, True)


def test_it_charges_a_weak_and_sitting_target():
    scene = Scene(loop(), enemy=(9, 0), weapons=())
    scene.foe.done, scene.foe.armour["rear"] = True, 0
    advice = ace(scene)
    assert (advice.move.charge, "charges Mule 1" in advice.reason) == (1, True)


def test_it_stops_in_a_gap_to_block_a_rival():
    gap = loop(walls=[(q, r) for q in (4, 5) for r in ROWS if r])
    unarmed = structs.replace(CAR, weapons=(), tons=5, cruise_mp=10)
    scene = Scene(gap, cruise_mp=4, weapons=())
    scene.foe.destroyed_on = 1
    assert ace(scene).plan.end.cell == cell(6)
    scene.add(1, 0, 1, design=unarmed)
    advice = ace(scene)
    assert gap.links[advice.plan.end.cell].count(WALL) >= 2
    assert "in the way" in advice.reason


def test_it_supercharges_only_when_the_roll_is_good():
    def boosts(driving):
        scene = Scene(loop(), supercharger=True, driving=driving, cruise_mp=6)
        scene.foe.destroyed_on = 1
        return isinstance(ace(scene).move, Boost)

    assert (boosts(1), boosts(6)) == (True, False)


def test_it_shoots_the_weaker_of_two_targets():
    scene = Scene(loop(), enemy=(2, 0))
    scene.add(1, 3).armour["rear"] = 1
    scene.state.phase = "fire"
    assert ace(scene).move == Fire(0, (Shot(0, 2),))


@pytest.mark.parametrize("level", [Level.PRO, Level.ACE])
def test_it_keeps_out_of_the_line_of_a_rammer_that_has_yet_to_move(level):
    def worst_charge(*, sees_it):
        scene = Scene(loop(), enemy=(1, 2), weapons=(), cruise_mp=6, driving=6)
        scene.state.rules = MatchRules(charges=True)
        scene.foe.design = structs.replace(CAR, tons=30, weapons=(), driving=1)
        scene.foe.done = not sees_it
        scene.me.motion = advise(scene.game, scene.state, level).plan.end
        scene.me.done, scene.foe.done = True, False
        charges = scene.game.charges(scene.state, scene.game.reach(scene.state, 1))
        return max((charge.dealt for _, charge in charges), default=0)

    assert worst_charge(sees_it=True) < worst_charge(sees_it=False)


def test_it_fires_at_the_vehicle_that_is_charging_it():
    scene = Scene(loop(), enemy=(0, 0, 3))
    scene.foe.motion = structs.replace(scene.foe.motion, heading=3)
    scene.state.phase, scene.foe.charging, scene.me.meeting = "fire", 0, 1
    assert ace(scene).move == Fire(0, (Shot(0, 1),))
