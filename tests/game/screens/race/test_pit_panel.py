import pygame
import pytest
from msgspec.structs import replace

from game.input.actions import Action
from game.input.bindings import Bindings
from game.input.signals import Device
from game.sound.weather_and_pits import radio
from race.timing.lap_estimate import with_scaled_wear
from rules.terrain import Tyres
from tests.game.events import axis, button, key
from tests.sprites.scenes import course_named, setup_for

NEXT, CHANGE = "P", "LEFTBRACKET"


@pytest.fixture
def driver(start):
    """Just under way, alone, in a race with wear."""
    player, course = start((640, 400)), course_named()
    setup = with_scaled_wear(course, setup_for(course, 1, laps=9))
    player.open_race(course, setup)
    player.race = player.screen.match.race
    while player.race.time_s < 0.5:
        player.wait(0.5)
    return player


def flick(player, number):
    player.send(axis(number, 1), axis(number, 0))


def test_one_press_calls_the_crews_stop_and_the_next_change_each_part_of_it(driver):
    pits = driver.race.pits
    driver.send(key(pygame.KSCAN_UP))
    driver.keys(NEXT)
    suggested = pits.suggestion(0)
    assert pits.called(0) == suggested
    driver.keys(NEXT)
    sets = set()
    for _ in range(5):
        driver.keys(CHANGE)
        sets.add(pits.called(0).tyres)
    assert sets == {None, *Tyres} - {Tyres.PLAIN}
    driver.keys(f"{NEXT} {CHANGE} " * 5)
    called = pits.called(0)
    assert called.fuel_gal > suggested.fuel_gal
    flipped = {job: not getattr(suggested, job) for job in ("brakes", "ammunition", "wings")}
    assert called == replace(suggested, fuel_gal=called.fuel_gal, **flipped)
    assert pits.state.calls[0].self_drive
    assert {"I drive it", "PIT STOP"} <= set(driver.read())
    driver.wait(0.2)
    assert driver.screen.race.frame.throttle[0] > 0
    driver.keys(NEXT)
    assert "PIT STOP" not in driver.read()
    driver.keys(f"{NEXT} {CHANGE}")
    assert pits.called(0) is None


def test_the_right_stick_works_it_and_a_slip_of_the_thumb_restarts_nothing(driver):
    flick(driver, pygame.CONTROLLER_AXIS_RIGHTY)
    assert driver.race.pits.called(0)
    driver.send(button(pygame.CONTROLLER_BUTTON_RIGHTSTICK))
    assert driver.screen.match.race is driver.race
    flick(driver, pygame.CONTROLLER_AXIS_RIGHTX)
    assert driver.race.pits.called(0) is None


def test_the_crew_calls_a_car_that_is_short_of_fuel_and_orders_can_answer(driver):
    driver.race.state.damage.conditions[0].fuel_gal *= 0.35
    assert "BOX THIS LAP" in driver.read()
    assert driver.shell.sound.made is radio
    driver.keys(f"O {NEXT}")
    assert driver.screen.match.turns
    assert driver.race.pits.called(0).fuel_gal
    assert "PIT STOP" in driver.read()


def test_a_stray_press_in_a_quick_race_calls_nothing(start):
    player, course = start((640, 400)), course_named()
    player.open_race(course, setup_for(course, 1))
    player.keys(NEXT)
    assert player.screen.match.race.pits.called(0) is None
    assert "Your car needs no pit stop." in player.read()


def test_keys_that_were_given_to_other_actions_stay_theirs():
    taken = (pygame.KSCAN_P, pygame.KSCAN_1)
    bindings = Bindings(keys={Action.PAUSE: taken})
    (spare,) = bindings.controls(Action.PIT, Device.KEYBOARD)
    assert bindings.meanings(spare) == {Action.PIT}
    assert bindings.meanings(pygame.KSCAN_P) == {Action.PAUSE}
