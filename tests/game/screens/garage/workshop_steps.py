"""A player's steps in the garage's workshop."""

import pygame

from tests.game.events import button


def turn_to(player, title):
    for _ in range(20):
        if player.screen.tab.title == title:
            break
        player.keys("TAB")
    assert player.screen.tab.title == title
    if player.screen.on_tabs:
        player.keys("RETURN")


def work_on(player, name):
    player.pick("garage", name)
    return player.screen.bench


def pick_on_tab(player, title, *ids):
    turn_to(player, title)
    player.pick(*ids)


def type_in(player, text):
    player.send(pygame.Event(pygame.TEXTINPUT, text=text))
    player.keys("RETURN")


def tap(player, name):
    number = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
    player.send(button(number), button(number, False))
