import threading
from dataclasses import replace

import msgspec
import pygame
import pytest

from ai.levels import Level
from game.screens.deathrace.preview import facing_arrows
from game.screens.deathrace.shot_chooser import ShotChooser
from game.screens.results.screen import ResultsScreen
from rules.deathrace.catalogue import shipped_vehicles
from rules.deathrace.design import Team
from rules.deathrace.files import stock_design
from rules.deathrace.moves import Boost, Drive, Fire
from rules.terrain import Surface
from tests.game.screens.deathrace.gamer import Gamer
from tests.sprites.text_checks import assert_text_is_clear

DUEL = [Team(name=name, vehicles=(stock_design(name),)) for name in ("warthog", "coyote")]


def with_keys(gamer, chooser):
    gamer.keys("RETURN" if isinstance(chooser, ShotChooser) else "RETURN LEFT RIGHT RETURN")


def with_pad(gamer, chooser):
    gamer.buttons("A" if isinstance(chooser, ShotChooser) else "A B A A")


def with_mouse(gamer, chooser):
    gamer.click("Hint")
    gamer.await_hint()
    gamer.click(chooser.commands()[0].label)


def first_fire(gamer):
    while not isinstance(chooser := gamer.await_go(), ShotChooser):
        gamer.keys("RETURN RETURN")
    return chooser


@pytest.mark.parametrize("choose", [with_keys, with_pad, with_mouse])
def test_one_device_alone_plays_a_whole_match(home, table, choose):
    gamer = Gamer((640, 360)).sit(table, teams=DUEL)
    while chooser := gamer.await_go():
        choose(gamer, chooser)
        assert gamer.table.chooser is not chooser
    assert isinstance(gamer.screen, ResultsScreen)
    assert gamer.match.state.ending in ("points", "last team")
    assert gamer.match.state.vehicles[0].laps or gamer.match.state.vehicles[0].kills
    assert any(
        isinstance(move, Fire) and move.shots and not move.vehicle for move in gamer.match.moves
    )


def test_the_pointed_path_is_the_one_driven_with_the_facing_chosen(gamer):
    chooser, before = gamer.screen.chooser, msgspec.msgpack.encode(gamer.match.state)
    route, cell = chooser.route, chooser.route.plan.legs[3].motion.cell
    gamer.hover(chooser.board.centre(cell))
    assert route.plan.end.cell == cell
    assert (
        f"{route.plan.end.mp} of {route.reach.mover.most_mp + route.plan.end.paved} MP"
        in gamer.read()
    )
    gamer.click_on(chooser.board.centre(cell))
    facing, arrow = next(
        a for a in facing_arrows(chooser.board, route).items() if a[0] != route.plan.end.facing
    )
    gamer.click_on(arrow)
    assert route.plan.end.facing == facing
    assert msgspec.msgpack.encode(gamer.match.state) == before
    gamer.click_on(chooser.board.centre(cell))
    assert gamer.match.moves[-1] == Drive(chooser.vehicle.index, route.plan.steps)


def test_escape_undoes_a_step_at_a_time_and_then_pauses(gamer):
    route = gamer.screen.chooser.route
    gamer.keys("RETURN")
    pinned = route.plan
    gamer.keys("X")
    assert route.waypoints == [pinned.end.cell]
    gamer.keys("ESCAPE")
    assert (route.pinned, route.plan, route.waypoints) == (True, pinned, [])
    gamer.keys("ESCAPE ESCAPE")
    assert "PAUSED" in gamer.read()


def test_each_roll_shows_the_exact_chance_of_two_dice(home, table):
    icy = replace(table.track, surfaces=(Surface.ICE,) * len(table.centres))
    gamer = Gamer().sit(replace(table, track=icy), teams=DUEL)
    chooser = gamer.await_go()
    way = min(chooser.route.reach.ways.values(), key=lambda way: way.chance)
    chooser.route.adopt(Drive(chooser.vehicle.index, way.steps))
    rolls = [roll for leg in chooser.route.plan.legs for roll in leg.rolls]
    assert rolls
    for roll in rolls:
        passes = sum(a + b >= roll.needs for a in range(1, 7) for b in range(1, 7))
        assert f"{roll.needs}+  {passes / 36:.0%}" in gamer.read()


def test_the_keys_reach_every_hex(gamer):
    cursor, area = gamer.screen.chooser._cursor, gamer.screen.chooser.route.area
    found = [gamer.screen.chooser.route.cell]
    for cell in found:
        found += {cursor.step(cell, way) for way in (1, -1, 1j, -1j)} - set(found)
    assert set(area) <= set(found)


def test_the_supercharger_asks_before_it_rolls(home, table):
    design = next(each for each in shipped_vehicles() if each.supercharger)
    gamer = Gamer().sit(table, teams=[Team(name="Fast", vehicles=(design,)), DUEL[1]])
    gamer.await_go()
    gamer.keys("X ESCAPE")
    assert Boost(0) not in gamer.match.moves
    gamer.keys("X RETURN")
    assert gamer.match.moves[-1] == Boost(0)


def test_a_charge_is_offered_and_can_be_declined(home, table):
    gamer = Gamer().sit(table, (None, None))
    while not (chooser := gamer.await_go()).route.charges:
        gamer.keys("RETURN RETURN")
    cell, (_, charge) = next(iter(chooser.route.charges.items()))
    gamer.click_on(chooser.board.centre(cell))
    assert f"{charge.expected_damage:.1f} expected" in gamer.read()
    gamer.keys("TAB")
    assert "Charge!" not in gamer.read()
    gamer.keys("TAB RETURN")
    assert gamer.match.moves[-1].charge == charge.target


def test_a_weapon_can_be_held_back(gamer):
    chooser = first_fire(gamer)
    held = chooser.aims[0].shot.weapon
    while held in [aim.shot.weapon for aim in chooser.aims]:
        gamer.keys("RIGHT")
    rest = tuple(aim.shot for aim in chooser.aims)
    gamer.keys("RETURN")
    assert gamer.match.moves[-1] == Fire(chooser.vehicle.index, rest)


def test_the_window_goes_on_while_the_ai_thinks(home, table):
    gamer, answer = Gamer().sit(table, (Level.ACE, Level.ACE)), threading.Event()
    think = gamer.table.game.think
    gamer.table.game.think = lambda: answer.wait(5) and think()
    gamer.wait(2)
    assert "TURN 1" in gamer.read()
    assert not gamer.match.moves
    answer.set()
    gamer.table.ai_move.result()
    gamer.wait(0.1)
    assert gamer.match.moves


def test_a_move_is_shown_with_sound_and_ends_where_the_rules_say(gamer):
    index = gamer.screen.chooser.vehicle.index
    gamer.keys("RETURN RETURN")
    board, end = gamer.table.board, gamer.match.state.vehicles[index].cell
    gamer.wait(0.5)
    assert board.state.vehicles[index].cell != end
    while gamer.table.animations.busy:
        gamer.table.animations.update(0.1)
    assert board.state == gamer.match.state
    assert "revving" in gamer.heard


def test_a_lesson_is_taught_once(gamer, table):
    assert "RACE, OR FIGHT" in gamer.read()
    gamer.keys("RETURN")
    gamer.wait(0.1)
    assert "FACE THE WAY ON" in gamer.read()
    later = Gamer().sit(table)
    later.await_go()
    assert "RACE, OR FIGHT" not in later.read()


def test_a_drag_pans_and_chooses_nothing(gamer):
    camera, route = gamer.table.board.camera, gamer.screen.chooser.route
    before = camera.lens
    gamer.send(
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(640, 360), button=1),
        pygame.Event(pygame.MOUSEMOTION, pos=(700, 330)),
        pygame.Event(pygame.MOUSEBUTTONUP, pos=(700, 330), button=1),
    )
    assert camera.lens.centre != before.centre
    assert not route.pinned
    gamer.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    assert camera.lens.px_per_m < before.px_per_m


@pytest.mark.parametrize("size", [(1024, 640), (1280, 1024), (3840, 2160)])
def test_no_text_is_clipped(home, table, size):
    gamer = Gamer(size).sit(table, (None, *[Level.ROOKIE] * 7), teams=DUEL * 4, turns=1)

    def look(*presses):
        for keys in presses:
            gamer.keys(keys)
            gamer.wait(0.1)
            gamer.read()
            assert_text_is_clear(gamer.canvas)

    gamer.await_go()
    look("", "RETURN", "I", "ESCAPE L", "ESCAPE P")
    gamer.keys("ESCAPE RETURN")
    while gamer.await_go():
        look("")
        gamer.keys("RETURN")
    look("", "RIGHT RETURN")
