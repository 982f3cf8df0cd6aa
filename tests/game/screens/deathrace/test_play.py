import threading
from dataclasses import replace

import msgspec
import pygame
import pytest

from ai.levels import Level
from game.screens.deathrace.preview import facing_arrows, notes
from game.screens.deathrace.shot_chooser import ShotChooser
from game.screens.results.screen import ResultsScreen
from rules.deathrace.catalogue import shipped_vehicles
from rules.deathrace.design import Team
from rules.deathrace.files import stock_design
from rules.deathrace.moves import Boost, Drive, Fire
from rules.terrain import Surface
from tests.game.screens.tabletop.players import TabletopPlayer
from tests.sprites.text_checks import assert_text_is_clear

DUEL = [Team(name=name, vehicles=(stock_design(name),)) for name in ("badger", "coyote")]


def with_keys(player, chooser):
    player.keys("RETURN" if isinstance(chooser, ShotChooser) else "RETURN LEFT RIGHT RETURN")


def with_pad(player, chooser):
    player.buttons("A" if isinstance(chooser, ShotChooser) else "A B A A")


def with_mouse(player, chooser):
    player.click("Hint")
    player.await_hint()
    player.click(chooser.commands()[0].label)


def first_fire(player):
    while not isinstance(chooser := player.await_choice(), ShotChooser):
        player.keys("RETURN RETURN")
    return chooser


@pytest.mark.parametrize("choose", [with_keys, with_pad, with_mouse])
def test_one_device_alone_plays_a_whole_match(home, table, choose):
    player = TabletopPlayer((640, 360)).start_death_race(table, teams=DUEL)
    while chooser := player.await_choice():
        choose(player, chooser)
        assert player.table.chooser is not chooser
    assert isinstance(player.screen, ResultsScreen)
    assert player.match.state.ending in ("points", "last team")
    assert player.match.state.vehicles[0].laps or player.match.state.vehicles[0].kills
    assert any(
        isinstance(move, Fire) and move.shots and not move.vehicle for move in player.match.moves
    )


def test_the_pointed_path_is_the_one_driven_with_the_facing_chosen(player):
    chooser, before = player.screen.chooser, msgspec.msgpack.encode(player.match.state)
    route, cell = chooser.route, chooser.route.plan.legs[3].motion.cell
    player.hover(chooser.board.centre(cell))
    assert route.plan.end.cell == cell
    assert (
        f"{route.plan.end.mp} of {route.reach.mover.most_mp + route.plan.end.paved} MP"
        in player.read()
    )
    player.click_on(chooser.board.centre(cell))
    facing, arrow = next(
        a for a in facing_arrows(chooser.board, route).items() if a[0] != route.plan.end.facing
    )
    player.click_on(arrow)
    assert route.plan.end.facing == facing
    assert msgspec.msgpack.encode(player.match.state) == before
    player.click_on(chooser.board.centre(cell))
    assert player.match.moves[-1] == Drive(chooser.vehicle.index, route.plan.steps)


def test_escape_undoes_a_step_at_a_time_and_then_pauses(player):
    route = player.screen.chooser.route
    player.keys("RETURN")
    pinned = route.plan
    player.keys("X")
    assert route.waypoints == [pinned.end.cell]
    player.keys("ESCAPE")
    assert (route.pinned, route.plan, route.waypoints) == (True, pinned, [])
    player.keys("ESCAPE ESCAPE")
    assert "PAUSED" in player.read()


def test_each_roll_shows_the_exact_chance_of_two_dice(home, table):
    icy = replace(table.track, surfaces=(Surface.ICE,) * len(table.centres))
    player = TabletopPlayer().start_death_race(replace(table, track=icy), teams=DUEL)
    chooser = player.await_choice()
    way = min(chooser.route.reach.ways.values(), key=lambda way: way.chance)
    chooser.route.adopt(Drive(chooser.vehicle.index, way.steps))
    rolls = [roll for leg in chooser.route.plan.legs for roll in leg.rolls]
    assert rolls
    for roll in rolls:
        passes = sum(a + b >= roll.needs for a in range(1, 7) for b in range(1, 7))
        assert f"{roll.needs}+  {passes / 36:.0%}" in player.read()


def test_the_keys_reach_every_hex(player):
    cursor, area = player.screen.chooser._cursor, player.screen.chooser.route.area
    found = [player.screen.chooser.route.cell]
    for cell in found:
        found += {cursor.step(cell, way) for way in (1, -1, 1j, -1j)} - set(found)
    assert set(area) <= set(found)


def test_the_supercharger_asks_before_it_rolls(home, table):
    design = next(each for each in shipped_vehicles() if each.supercharger)
    player = TabletopPlayer().start_death_race(
        table, teams=[Team(name="Fast", vehicles=(design,)), DUEL[1]]
    )
    player.await_choice()
    player.keys("X ESCAPE")
    assert Boost(0) not in player.match.moves
    player.keys("X RETURN")
    assert player.match.moves[-1] == Boost(0)


def test_a_charge_is_offered_and_can_be_declined(home, table):
    player = TabletopPlayer().start_death_race(table, (None, None))
    while not (chooser := player.await_choice()).route.charges:
        player.keys("RETURN RETURN")
    cell, (_, charge) = next(iter(chooser.route.charges.items()))
    player.click_on(chooser.board.centre(cell))
    assert f"{charge.expected_damage:.1f} expected" in player.read()
    player.keys("TAB")
    assert "Charge!" not in player.read()
    player.keys("TAB RETURN")
    assert player.match.moves[-1].charge == charge.target


def test_a_weapon_can_be_held_back(player):
    chooser = first_fire(player)
    held = chooser.aims[0].shot.weapon
    while held in [aim.shot.weapon for aim in chooser.aims]:
        player.keys("RIGHT")
    rest = tuple(aim.shot for aim in chooser.aims)
    player.keys("RETURN")
    assert player.match.moves[-1] == Fire(chooser.vehicle.index, rest)


def test_the_window_goes_on_while_the_ai_thinks(home, table):
    player, answer = (
        TabletopPlayer().start_death_race(table, (Level.ACE, Level.ACE)),
        threading.Event(),
    )
    think = player.table.game.think
    player.table.game.think = lambda: answer.wait(5) and think()
    player.wait(2)
    assert "TURN 1" in player.read()
    assert not player.match.moves
    answer.set()
    player.table.ai_move.result()
    player.wait(0.1)
    assert player.match.moves


def test_a_move_is_shown_with_sound_and_ends_where_the_rules_say(player):
    index = player.screen.chooser.vehicle.index
    player.keys("RETURN RETURN")
    board, end = player.table.board, player.match.state.vehicles[index].cell
    player.wait(0.5)
    assert board.state.vehicles[index].cell != end
    while player.table.animations.busy:
        player.table.animations.update(0.1)
    assert board.state == player.match.state
    assert "revving" in player.heard


def test_a_tip_is_shown_once(player, table):
    assert "RACE, OR FIGHT" in player.read()
    player.keys("RETURN")
    player.wait(0.1)
    assert "FACE THE WAY ON" in player.read()
    later = TabletopPlayer().start_death_race(table)
    later.await_choice()
    assert "RACE, OR FIGHT" not in later.read()


def test_a_drag_pans_and_chooses_nothing(player):
    camera, route = player.table.board.camera, player.screen.chooser.route
    before = camera.lens
    player.send(
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(640, 360), button=1),
        pygame.Event(pygame.MOUSEMOTION, pos=(700, 330)),
        pygame.Event(pygame.MOUSEBUTTONUP, pos=(700, 330), button=1),
    )
    assert camera.lens.centre != before.centre
    assert not route.pinned
    player.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    assert camera.lens.px_per_m < before.px_per_m


@pytest.mark.parametrize("size", [(1024, 640), (1280, 1024), (3840, 2160)])
def test_no_text_is_clipped(home, table, size):
    player = TabletopPlayer(size).start_death_race(
        table, (None, *[Level.ROOKIE] * 7), teams=DUEL * 4, turns=1
    )

    def look(*presses):
        for keys in presses:
            player.keys(keys)
            player.wait(0.1)
            player.read()
            assert_text_is_clear(player.canvas)

    player.await_choice()
    look("", "RETURN", "I", "ESCAPE L", "ESCAPE P")
    player.keys("ESCAPE RETURN")
    while player.await_choice():
        look("")
        player.keys("RETURN")
    look("", "RIGHT RETURN")


def test_the_panel_warns_of_a_charge_and_offers_the_shot_that_meets_it(home, table):
    teams = [Team(name=name, vehicles=(stock_design(name),)) for name in ("badger", "badger")]
    player = TabletopPlayer().start_death_race(table, (None, None), teams)
    chooser = player.await_choice()
    cell = chooser.route.plan.legs[3].motion.cell
    player.click_on(chooser.board.centre(cell))
    assert {"A1 may charge", "B1 may charge"} & set(player.read())
    player.keys("RETURN")
    player.click_on(player.await_choice().board.centre(cell))
    assert {"Straight run-up", "Its guns fire first"} <= set(player.read())
    assert_text_is_clear(player.canvas)
    player.keys("RETURN")
    player.await_choice()
    assert "It is charging you" in " ".join(player.read())
    player.keys("RETURN")
    assert len(player.match.moves[-1].shots) == 2


def test_a_move_into_a_rammers_path_is_not_called_safe(home, table):
    teams = [Team(name=name, vehicles=(stock_design(name),)) for name in ("badger", "warthog")]
    player = TabletopPlayer().start_death_race(table, (None, None), teams)
    player.match.state.queue[:] = [0, 1]
    chooser = player.table.next_chooser()
    verdicts = set()
    for cell in chooser.route.area:
        chooser.route.point(cell)
        verdicts.add(notes(chooser.game, chooser.state, chooser.vehicle, chooser.route)[0].figure)
    assert {"Safe", "Exposed"} <= verdicts
