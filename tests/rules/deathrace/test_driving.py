from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.deathrace.moves import Boost, IllegalMove
from rules.deathrace.state import Pace
from rules.terrain import Gear
from tests.rules.deathrace.boards import Scene, cell, field, of_kind, steps

TRACKED, HOVER = {"motive": Gear.TRACKED}, {"motive": Gear.HOVER}
AMPHIBIOUS, SNOWMOBILE, BUGGY = (
    {"mods": (mod,)} for mod in (Gear.AMPHIBIOUS, Gear.SNOWMOBILE, Gear.DUNE_BUGGY)
)
LEDGE = tuple(2 * (q < 7) for q, _ in field().hexes)
UNHARMED = (1, 1)
"""A motive roll, or a hit location, that brings nothing more."""


def refusal(scene, letters):
    with pytest.raises(IllegalMove) as caught:
        scene.plan(letters)
    return str(caught.value)


def test_cruise_and_flank():
    scene = Scene(cruise_mp=7)
    paces = [scene.plan("F" * n).pace for n in (0, 7, 8, 11)]
    assert paces == [Pace.STILL, Pace.CRUISE, Pace.FLANK, Pace.FLANK]
    assert "too few" in refusal(scene, "F" * 12)


def test_turning_costs_a_point_and_reversing_rules_out_flank():
    scene = Scene()
    assert (scene.plan("FRRF").end.mp, scene.plan("FRRF").end.cell) == (4, cell(0, 1))
    assert scene.plan("FFFFFFFB").end.cell == cell(6)
    assert "too few" in refusal(scene, "FFFFFFFFB")
    assert "too few" in refusal(scene, "FFBFFFFFF")
    assert "wall" in refusal(scene, "B")


def test_a_wholly_paved_move_gains_a_point():
    assert Scene(field(fill="P")).plan("F" * 13).end.mp == 13
    assert Scene(field(fill="P")).plan("F" * 9).pace is Pace.CRUISE
    assert "too few" in refusal(Scene(field(".", fill="P")), "F" * 13)
    assert "too few" in refusal(Scene(field(fill="P"), **HOVER), "F" * 13)


@pytest.mark.parametrize(
    ("row", "gear", "mp"),
    [
        (".SSSS", {}, 8),
        (".SSSS", TRACKED, 6),
        (".SSSS", SNOWMOBILE, 4),
        (".SSSS", BUGGY, 4),
        (".SWMD", HOVER, 4),
        (".MIPg", {}, 4),
        (".DD..", {}, 6),
        (".WW..", AMPHIBIOUS, 8),
        (".WSS.", TRACKED | AMPHIBIOUS, 6),
    ],
)
def test_terrain_costs(row, gear, mp):
    assert Scene(field(row), **gear).plan("FFFF").end.mp == mp


def test_levels():
    hill = field(levels="0110020")
    assert [Scene(hill, **gear).plan("FFF").end.mp for gear in ({}, HOVER, TRACKED)] == [7, 7, 5]
    assert "too high" in refusal(Scene(hill), "FFFFF")
    assert "reverse" in refusal(Scene(hill), "FB")


def test_the_minimum_move_counts_as_flanking():
    scene = Scene(field(".S", levels="01"), cruise_mp=1)
    assert scene.plan("F").pace is Pace.FLANK
    assert "too few" in refusal(scene, "FL")


@pytest.mark.parametrize(("gear", "needs"), [({}, 6), (TRACKED, 4), (BUGGY, 4)])
def test_mud_is_rolled_for_once_a_patch(gear, needs):
    scene = Scene(field(".MM.M"), driving=6, **gear)
    assert scene.needs("FFFF") == [("mud", needs)] * 2
    assert scene.needs("FFLF")[1] == ("skid", needs - 1)


def test_a_failed_mud_roll_ends_the_move_in_the_mud():
    scene = Scene(field("..MM"))
    scene.drive("FFFF", 1, 1)
    assert (scene.me.cell, scene.me.done) == (cell(2), True)


def test_water():
    assert "ends in this hex" in refusal(Scene(field(".W")), "FF")
    assert "cannot turn" in refusal(Scene(field(".W")), "FL")
    scene = Scene(field("WW"), cruise_mp=10)
    assert (scene.plan("FF").end.mp, scene.needs("FF")) == (10, [("water", 5)])
    assert "too few" in refusal(scene, "FFF")
    assert "cannot turn" in refusal(scene, "R")
    scene.drive("FF", 2, 2)
    assert scene.me.cell == cell(1)


def test_an_amphibian_needs_no_roll_and_may_turn():
    assert Scene(field("WW"), **AMPHIBIOUS).needs("FRF") == []


def test_nobody_is_trapped_by_water():
    assert Scene(field("W"), cruise_mp=2).plan("F").end.cell == cell(1)
    assert Scene(field("W", walls=[(1, 0)])).plan("RF").end.cell == cell(0, 1)
    scene = Scene(field("W"), driving=6)
    scene.me.motive_hits = ["minor", "moderate", "heavy"]
    assert scene.needs("F") == [("water", 12)]


@pytest.mark.parametrize(("hexes", "needs"), [(2, 3), (3, 4), (4, 4), (5, 5), (8, 6), (11, 8)])
def test_the_skid_roll_grows_with_distance(hexes, needs):
    scene = Scene(field(fill="P"), driving=4, cruise_mp=10)
    assert scene.needs("F" * hexes + "RF") == [("skid", needs)]


def test_where_a_turn_needs_a_roll():
    assert Scene(field(fill="P"), driving=5).needs("RFFFR") == []
    assert Scene(field(fill=".")).needs("FFFRF") == []
    assert Scene(field(fill="I")).needs("FFFRRF") == [("skid", 5)]
    assert Scene(field(fill="I"), **SNOWMOBILE).needs("FFFRF") == []


def test_a_skid_slides_half_the_distance_the_old_way_and_rolls_motive_damage():
    scene = Scene(field(fill="P"))
    events = scene.drive("FFFFFRF", 1, 2, 3, 3)
    assert (scene.me.cell, scene.me.facing, scene.me.skidded) == (cell(8), 1, True)
    assert [event.result for event in of_kind(events, "motive")] == ["moderate"]


@pytest.mark.parametrize(
    ("track", "into", "ends", "lost"),
    [
        (field(fill="P", walls=[(7, 0)]), "wall", 6, 1),
        (field(fill="P", levels="00000001"), "slope", 6, 1),
        (replace(field(fill="P"), levels=LEDGE), "drop", 7, 6),
    ],
)
def test_a_slide_into_something(track, into, ends, lost):
    scene = Scene(track)
    events = scene.drive("FFFFFRF", 1, 2, *UNHARMED, *(3, 4) * (1 + lost // 5))
    assert [event.into for event in of_kind(events, "crash")] == [into]
    assert (scene.me.cell, scene.me.armour["left"]) == (cell(ends), 15 - lost)


@pytest.mark.parametrize(("row", "ends"), [("PPPPPPW", 6), ("PPPPPPM", 6), ("PPPPPPSS", 7)])
def test_soft_ground_shortens_a_slide(row, ends):
    scene = Scene(field(row, fill="P"))
    scene.drive("FFFFFRF", 1, 2, *UNHARMED)
    assert scene.me.cell == cell(ends)


def test_a_vehicle_that_has_yet_to_move_may_dodge_a_slide():
    scene = Scene(field(fill="P"), enemy=(6, 0))
    scene.drive("FFFFFRF", 1, 2, *UNHARMED, 3, 3)
    assert scene.me.cell == cell(8)


def test_a_slide_into_a_vehicle_is_a_charge_at_three_more():
    scene = Scene(field(fill="P"), enemy=(6, 0))
    events = scene.drive("FFFFFRF", 1, 2, *UNHARMED, 1, 1, 6, 6, *(3, 4) * 3, *UNHARMED * 2)
    assert of_kind(events, "charge")[0].needs == 3 + 1 + 3
    assert (scene.me.cell, scene.foe.armour["rear"]) == (cell(5), 5)


def test_a_flanking_hovercraft_sideslips_and_drives_on():
    scene = Scene(driving=5, **HOVER)
    assert scene.needs("FFFFFFRF") == []
    assert scene.needs("FFFFFFRFF") == [("sideslip", 5)]
    scene.drive("FFFFFFRFF", 1, 2)
    assert (scene.me.cell, scene.me.skidded, scene.state.underway) == (cell(8), False, 0)
    assert "reverse" in refusal(scene, "B")
    assert scene.plan("FF").end.mp == 9


def test_the_supercharger_doubles_cruise_and_makes_each_turn_a_roll():
    scene = Scene(supercharger=True)
    assert scene.game.boost_odds(scene.state, 0).needs == 5
    scene.play(Boost(0), 2, 3)
    assert scene.plan("F" * 16).end.cell == cell(16)
    assert scene.needs("FFFRFLFR") == [("skid", 3), ("skid", 4), ("skid", 6)]
    assert "reverse" in refusal(scene, "FB")
    assert scene.game.boost_odds(scene.state, 0) is None


def test_a_blown_supercharger_leaves_only_cruise_speed():
    scene = Scene(supercharger=True)
    scene.play(Boost(0), 2, 2)
    assert scene.me.blown
    assert "too few" in refusal(scene, "F" * 9)


def test_stacking():
    scene = Scene(enemy=(3, 0))
    scene.add(0, 1)
    assert scene.plan("FFFL").end.cell == cell(3)
    assert "ends in this hex" in refusal(scene, "FFFF")
    scene.add(0, 3)
    assert "two vehicles" in refusal(scene, "FFF")
    scene.add(1, 2).destroyed_on = 1
    assert "wreck" in refusal(scene, "FF")


@pytest.mark.parametrize(
    ("hobble", "allowed", "barred"),
    [("left-only", "FLF", "R"), ("right-only", "FRF", "L"), ("backwards-only", "RRRB", "F")],
)
def test_hobbled_vehicles(hobble, allowed, barred):
    scene = Scene()
    scene.me.hobble = hobble
    assert scene.plan(allowed).steps == steps(allowed)
    assert "only" in refusal(scene, barred)


def test_the_best_path_is_the_safest_then_the_cheapest():
    scene = Scene(field("..M"))
    reach = scene.game.reach(scene.state, 0)
    assert (reach.to(cell(3)).chance, reach.to(cell(1)).steps) == (1, steps("F"))
    assert reach.area()[cell(2)] == reach.to(cell(2)).chance == 35 / 36
    assert reach.to(cell(1), facing=2).steps == steps("FRR")
    assert reach.to(cell(13)) is None
    assert scene.game.reach(scene.state, 0, steps("FF")).to(cell(3)).steps == steps("FFF")


@given(
    st.text("P.MSIW", min_size=6, max_size=6),
    st.sampled_from([{}, TRACKED, HOVER, AMPHIBIOUS]),
    st.text("FFLRB", max_size=7),
)
def test_every_lawful_move_ends_in_the_reachable_area(row, gear, letters):
    scene = Scene(field(row), cruise_mp=3, **gear)
    reach = scene.game.reach(scene.state, 0)
    assert all(reach.mover.plan(w.steps).chance == w.chance for w in reach.ways.values())
    for length in range(len(letters) + 1):
        try:
            end = scene.plan(letters[:length]).end
        except IllegalMove:
            break
        assert (end.cell, end.facing) in reach.ways
