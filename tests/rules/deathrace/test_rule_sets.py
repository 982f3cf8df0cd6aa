"""What Standard and As printed each make of the same position."""

import dataclasses

import pytest
from msgspec.structs import replace

from rules.deathrace import gunnery, rams
from rules.deathrace.design import Mount
from rules.deathrace.moves import Drive, Fire, IllegalMove, Shot
from rules.deathrace.state import MatchRules
from rules.deathrace.wording import sentence
from tests.rules.deathrace.boards import CAR, INITIATIVE, Scene, cell, field, of_kind

SEVEN, HIT, MISS = (3, 4), (6, 6), (1, 1)


def under(balanced, *more, **changes):
    scene = Scene(*more, **changes)
    scene.state.rules = MatchRules(*[balanced] * 5)
    return scene


def head_on(balanced, **changes):
    """The enemy has moved, and faces the charger from five hexes away."""
    scene = under(balanced, enemy=(5, 0, 3), **changes)
    scene.foe.done, scene.state.queue = True, [0]
    return scene


@pytest.mark.parametrize(
    ("letters", "standard", "printed"), [("FFFFF", 8, 8), ("RFLFFLFRFF", 4, 10)]
)
def test_a_standard_charge_counts_only_the_hexes_since_its_last_turn(letters, standard, printed):
    scenes = head_on(True), head_on(False)
    assert [rams.preview(s.state, s.plan(letters)).dealt for s in scenes] == [standard, printed]


@pytest.mark.parametrize(("balanced", "offered"), [(True, False), (False, True)])
def test_a_standard_charge_cannot_be_supercharged(balanced, offered):
    scene = head_on(balanced, supercharger=True)
    assert rams.at_full_speed(scene.state, scene.me).boosted == offered
    scene.me.boosted = True
    assert bool(scene.game.charges(scene.state, scene.game.reach(scene.state, 0))) == offered


def test_the_charge_on_offer_is_the_hardest_that_can_be_lined_up():
    scene = under(True, enemy=(6, 1))
    scene.foe.done = True
    plan, charge = scene.game.charges(scene.state, scene.game.reach(scene.state, 0))[0]
    assert ("".join(plan.steps), charge.dealt) == ("RFLFFFFFF", 12)


def test_a_charger_that_is_wrecked_by_its_target_does_no_harm():
    scene = head_on(True)
    scene.me.armour["front"] = 0
    scene.drive("FFFFF", charge=1)
    events = scene.play(Fire(1, (Shot(0, 0),)), *HIT, *SEVEN)
    assert (scene.me.alive, of_kind(events, "charge")) == (False, [])
    assert scene.foe.armour == CAR.armour_points


def test_a_charge_that_survives_the_fire_lands():
    scene = head_on(True)
    scene.drive("FFFFF", charge=1)
    scene.play(Fire(1, (Shot(0, 0),)), *MISS, *HIT, *SEVEN * 3, *MISS * 2, *INITIATIVE)
    assert (scene.foe.armour["front"], scene.foe.meeting) == (15 - 8, None)


def test_a_charge_is_met_only_by_guns_that_face_it_and_never_as_printed():
    def answers(balanced, facing):
        scene = head_on(balanced)
        scene.foe.motion = replace(scene.foe.motion, facing=facing)
        charger = replace(scene.me, motion=scene.plan("FFFFF").end)
        return len(rams.answering_fire(scene.track, scene.state, charger, scene.foe))

    assert (answers(True, 3), answers(True, 0), answers(False, 3)) == (1, 0, 0)


@pytest.mark.parametrize(("balanced", "rolling"), [(True, [1]), (False, [1, 0])])
def test_a_standard_blade_spares_the_charger_its_motive_roll(balanced, rolling):
    scene = head_on(balanced, bulldozer=True)
    scene.foe.design = replace(CAR, weapons=())
    dice = *HIT, *SEVEN * 4, *MISS * len(rolling), *INITIATIVE
    assert [e.car for e in of_kind(scene.drive("FFFFF", *dice, charge=1), "motive")] == rolling


@pytest.mark.parametrize(("balanced", "needs"), [(True, [9, 7, 11]), (False, [4, 4, 4])])
def test_no_standard_shot_is_sure_and_the_heaviest_gun_comes_first(balanced, needs):
    guns = tuple(map(Mount, ("small laser", "medium laser", "small laser")))
    scene = under(balanced, enemy=(1, 0), weapons=guns)
    ordered = gunnery.preview(
        scene.track, scene.state, Fire(0, tuple(Shot(n, 1) for n in range(3)))
    )
    assert [each.odds.needs for each in ordered] == needs
    offered = gunnery.volley(scene.track, scene.state, scene.me, scene.foe)
    assert sorted(offered, key=lambda each: each.shot.weapon) == ordered
    (alone,) = gunnery.preview(scene.track, scene.state, Fire(0, (Shot(2, 1),)))
    assert alone.odds.needs == min(needs)


def test_a_hard_shot_is_no_harder_in_standard_and_a_sitting_target_no_safer():
    def needs(balanced, distance, hobble):
        scene = under(balanced, enemy=(distance, 0))
        scene.foe.hobble = hobble
        return gunnery.volley(scene.track, scene.state, scene.me, scene.foe)[0].odds.needs

    assert needs(True, 9, None) == needs(False, 9, None) == 4 + 4
    assert needs(True, 1, "immobile") == needs(False, 1, "immobile") == 4 - 4


@pytest.mark.parametrize(("balanced", "speeds"), [(True, [4, 5, 5]), (False, [3, 3, 3])])
def test_a_standard_crew_wins_back_all_but_three_points_of_speed(balanced, speeds):
    scene, found = under(balanced), []
    scene.me.cruise_mp = 3
    for _ in speeds:
        scene.play(Drive(0))
        scene.play(Drive(1), *INITIATIVE)
        found.append(scene.me.cruise_mp)
    assert found == speeds


@pytest.mark.parametrize(
    ("balanced", "turn", "points"), [(True, 39, 5), (True, 40, 10), (False, 40, 5)]
)
def test_late_laps_score_double_in_standard(balanced, turn, points):
    scene = under(balanced)
    scene.state.turn, scene.state.turn_limit, scene.me.checkpoints = turn - 1, 80, 7
    scene.play(Drive(0))
    news = sentence(scene.play(Drive(1), *INITIATIVE)[-1], scene.state)
    scene.drive("FFF")
    assert (scene.state.points(0), "worth 10 points" in news) == (points, points == 10)


@pytest.mark.parametrize(("balanced", "winner"), [(False, 0), (True, None)])
def test_as_printed_the_first_to_thirty_wins_at_once(balanced, winner):
    scene = under(balanced)
    scene.state.lap_points, scene.me.checkpoints = [25, 25], 7
    scene.drive("FFF")
    assert (scene.state.points(0), scene.state.winner) == (30, winner)


def test_as_printed_water_can_trap_a_vehicle():
    scene = Scene(dataclasses.replace(field("W", walls=[(1, 0)]), deep_water=True))
    with pytest.raises(IllegalMove, match="cannot turn"):
        scene.plan("RF")
    scene = Scene(dataclasses.replace(field("W"), deep_water=True), driving=6)
    scene.me.motive_hits = ["minor", "moderate", "heavy"]
    assert scene.needs("F") == [("water", 6 + 2 + 6)]
    scene.drive("F", *HIT)
    assert scene.me.cell == cell(0)
