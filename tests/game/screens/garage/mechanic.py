"""Someone in the garage, who finds their way by what the rows say."""

import pygame

from tests.game.events import button
from tests.game.screens.player import name_of


def choose(player, label):
    player.choose(label)


def focus_on(player, label):
    player.focus_on(label)


def turn_to(player, title):
    for _ in range(20):
        if player.screen.tab.title == title:
            break
        player.keys("TAB")
    assert player.screen.tab.title == title
    if player.screen.on_tabs:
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
    return name_of(player.screen)
