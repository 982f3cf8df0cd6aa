"""Someone in the garage, who finds their way by what the rows say."""

import pygame

from tests.game.events import button


def choose(player, label):
    """With the keys, in the menu that is up."""
    focus_on(player, label)
    player.keys("RETURN")


def focus_on(player, label):
    player.send()
    menu = player.screen.menu
    for _ in menu.rows:
        if menu.row.label == label:
            return
        player.keys("DOWN")
    raise AssertionError(f"no {label!r} among {[row.label for row in menu.rows]}")


def turn_to(player, title):
    for _ in range(20):
        if player.screen.title == title:
            break
        player.keys("TAB")
    assert player.screen.title == title
    if player.screen.on_rail:
        player.keys("RETURN")


def work_on(player, name):
    choose(player, "Garage")
    choose(player, name)
    return player.screen.bench


def do(player, title, *labels):
    turn_to(player, title)
    for label in labels:
        choose(player, label)


def type_in(player, text):
    player.send(pygame.Event(pygame.TEXTINPUT, text=text))
    player.keys("RETURN")


def tap(player, name):
    number = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
    player.send(button(number), button(number, False))


def showing(player):
    return type(player.screen).__name__
