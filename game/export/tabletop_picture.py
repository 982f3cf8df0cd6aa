"""One turn of a recorded match as a picture. It needs no display."""

import pygame

from game.navigation import Navigator
from game.screens.tabletop.games import open_replay
from game.shell import Shell
from game.sound.player import Sound
from game.ui.page import Page
from race.replay.turns import TurnReplay
from sprites.canvas import Canvas


def still(replay: TurnReplay, turn: float) -> pygame.Surface:
    """At the start of that turn."""
    canvas = Canvas.hidden()
    shell = Shell(canvas, Sound(silent=True), Navigator)
    screen = open_replay(shell, replay)
    screen.seek_turn(turn)
    canvas.clear()
    screen.draw_still(Page(canvas, shell.settings.bindings, shell.presses.device))
    return canvas.snapshot()
