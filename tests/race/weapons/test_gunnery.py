from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from ai.levels import Level
from race.race import Race
from race.state import RaceState
from rules.combat.aim import Aim, Hold
from rules.house import DEFAULT, TABLETOP
from tests.race.scenes import ai_race, drive, lights_out, of_kind, own_race, place, write_map


def duel(course, *stations_m, car="ferrari", rivals=("safety",), free=True, **terms):
    """A person at the first station, and rivals who stand at the others."""
    count = len(stations_m)
    race, _ = own_race(course, car=car, rivals=rivals, count=count, grid=1, weapons=True, **terms)
    lights_out(race)
    for each, station_m in enumerate(stations_m):
        place(race, each, *np.atleast_1d(station_m))
    race.state.marshals.released_s[1:] = np.inf
    race.state.targeting.free[:] = free
    drive(race, 0.1, 0)
    return race


def test_one_button_fires_once_a_second_at_the_mark_with_the_chance_shown(stadium):
    race = duel(stadium, 100, 230, rules=TABLETOP)
    frame = race.frame()
    assert (frame.target[0], frame.hold[0], frame.shots[0]) == (1, Hold.READY, 20)
    shots = of_kind(drive(race, 2.5, 0, fire=True), "shot")
    # Six steps of range and the target's back, against computer, skill and two cars at rest.
    assert shots[0].chance == frame.chance[0] == 15 / 36
    assert np.diff([shot.time_s for shot in shots]) == pytest.approx([1, 1])
    assert (race.frame().hold[0], race.frame().ammunition[0]) == (Hold.RELOADING, 17 / 20)


def test_a_hit_does_the_tabletops_damage_times_the_multiplier(stadium):
    for damage in (1, 0.5, 0):
        race = duel(stadium, 100, 115, rules=replace(TABLETOP, damage=damage))
        hits = of_kind(drive(race, 4, 0, fire=True), "hit")
        armour = race.state.damage.conditions[1].parts["armour.back"]
        assert hits
        assert all(hit.points == sum(hit.dice) and hit.by == 0 for hit in hits)
        assert armour.left - armour.carry == 30 - damage * sum(hit.points for hit in hits)


def test_each_press_changes_the_target_or_the_aim_once(stadium):
    race = duel(stadium, 100, 120, 40, rules=TABLETOP)
    assert race.frame().target[0] == 1
    drive(race, 0.5, 0, next_target=True, next_aim=True)
    drive(race, 0.5, 0)
    assert (race.frame().target[0], race.frame().aim[0]) == (2, Aim.TYRES)
    (shot,) = of_kind(drive(race, 0.1, 0, fire=True), "shot")
    assert (shot.target, shot.aim) == (2, "tyres")


def test_cars_walls_and_decks_block_the_line_of_fire(stadium, tmp_path):
    race = duel(stadium, 100, 115, 130)
    drive(race, 0.2, 0, next_target=True)
    assert (race.frame().target[0], race.frame().hold[0]) == (2, Hold.BLOCKED)
    wall = '<object id="2" type="wall" x="640" y="-8"><polyline points="0,0 0,16"/></object>'
    walled = write_map(tmp_path / "walled.tmx", objects=wall)
    assert duel(walled, 120, 160).frame().hold[0] == Hold.NO_TARGET
    race = duel(stadium, 120, 160)
    race.state.fleet.deck[1] = 2
    assert not of_kind(drive(race, 1 / 60, 0, fire=True), "shot")


def test_weapons_are_cold_in_the_first_sector_in_the_pits_and_for_ghosts(stadium):
    assert duel(stadium, 100, 120, free=False).frame().hold[0] == Hold.COLD
    for ghost in (0, 1):
        race = duel(stadium, 100, 120)
        race.state.marshals.released_s[0] = np.inf
        race.fleet.set_ghost(ghost, ghost=True)
        assert not of_kind(drive(race, 0.5, 0, fire=True), "shot")
    lane = stadium.pit.points[len(stadium.pit) // 2]
    station_m = stadium.road.station_of(lane)
    race = duel(stadium, (station_m, lane.imag), station_m + 20)
    assert race.frame().hold[0] == Hold.COLD


def test_a_gunner_fires_for_a_person(stadium):
    race = duel(stadium, 100, 120, car="bar")
    assert len(of_kind(drive(race, 2.5, 0), "shot")) == 2
    assert race.frame().hold[0] == Hold.GUNNER


def test_the_ai_takes_a_persons_time_to_react(stadium):
    race = duel(stadium, 100, 600, rivals=["ferrari"])
    assert not of_kind(drive(race, 1, 0), "shot")
    place(race, 1, 120)
    seen_s = race.time_s
    first = of_kind(drive(race, 2, 0), "shot")[0]
    assert first.time_s - seen_s >= 0.5
    assert first.modifiers["skill"] == 2


def test_the_ai_does_not_gang_up_on_the_person(stadium):
    ring = [(100 + 12 * np.cos(turn), 8 * np.sin(turn)) for turn in range(6)]
    race = duel(stadium, 100, *ring, rivals=["ferrari"])
    targets = Counter(shot.target for shot in of_kind(drive(race, 6, 0), "shot"))
    assert len(targets) > 2
    assert targets[0] <= targets.total() / 3


def test_a_driver_who_is_hit_changes_line(stadium):
    def offset_m(*, fire):
        race = duel(stadium, 0, 20, rules=replace(DEFAULT, damage=0, dodging=False))
        race.state.marshals.released_s[:] = 0
        race.state.driver_state.pace[1] = 0.45
        line_m = stadium.ground.route_for(race.setup.entrants[1].car).points[20].imag
        for car in (0, 1):
            place(race, car, 20 + 20 * car, line_m, speed_mps=35)
        drive(race, 1.9, 0, throttle=0.125, fire=fire)
        return race.state.timing.offset_m[1] - race.state.timing.offset_m[0]

    assert abs(offset_m(fire=True) - offset_m(fire=False)) > 2


def test_a_battle_rebuilt_twice_is_one_battle(stadium):
    levels = [Level.ROOKIE, Level.PRO, Level.ACE]
    race = lights_out(ai_race(stadium, levels=levels, count=8, weapons=True, rules=TABLETOP))
    race.state.targeting.free[:] = True
    while not race.state.wrecks.wrecks:
        assert not race.over
        drive(race, 1)
    saved = race.snapshot()
    twins = [Race(race.course, race.setup, RaceState.from_bytes(saved)) for _ in range(2)]
    assert twins[0].snapshot() == saved
    assert np.array_equal(twins[0].fleet.limits, race.fleet.limits)
    assert np.array_equal(twins[0].frame().parts, race.frame().parts, equal_nan=True)
    assert drive(twins[0], 4) == drive(twins[1], 4)
    assert twins[0].snapshot() == twins[1].snapshot()
