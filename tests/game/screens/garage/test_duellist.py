"""Building a duelling car in the garage."""

import pytest

from rules.cars.car import build
from tests.game.screens.garage.workshop_steps import pick_on_tab, turn_to, work_on
from tests.sprites.text_checks import assert_text_is_clear


@pytest.fixture
def player(start):
    player = start()
    work_on(player, "Duellist")
    return player


def test_a_minelayer_is_built_from_nothing_until_its_back_is_too_full(player):
    bench = player.screen.bench
    assert (bench.design.weapons, build(bench.design).problems) == ((), ())
    pick_on_tab(player, "Weapons", "weapons", "minedropper")
    assert [(each.type, each.mount) for each in bench.design.weapons] == [("minedropper", "back")]
    assert {"LEGAL", "2 / 5", " / 30,000"} <= set(player.read())  # A sedan has 16 spaces.
    for _ in range(2):
        player.pick("weapons", "oil-jet")
    assert "6 / 5" in player.read()
    assert_text_is_clear(player.canvas)
    assert "the back weapons take 6 spaces and a third of the body holds 5" in (
        build(bench.design).problems
    )


def test_a_change_of_power_names_what_it_takes_out_and_changing_back_restores_it(player):
    bench = player.screen.bench
    electric = bench.design
    turn_to(player, "Engine")
    player.focus_on("engine.power")
    player.keys("RIGHT")
    assert bench.design.tank and not bench.design.engine.mods
    assert "sport plant, catalysts, superconductors" in player.shell.messages.waiting[0]
    player.keys("RIGHT")
    assert bench.design == electric


def test_a_change_of_class_is_announced(player):
    pick_on_tab(player, "Body", "body", "luxury")
    assert not player.shell.messages.waiting
    player.pick("kind", "road")
    assert "a road car" in player.shell.messages.waiting[0]
