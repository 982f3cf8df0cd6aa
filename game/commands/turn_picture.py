"""One turn of a recorded match as a picture. It needs no display."""

import pygame

from game.navigation import Navigator, turn_playback
from game.shell import Shell
from game.sound.player import Sound
from game.ui.page import Page
from race.replay.turns import TurnReplay
from sprites.canvas import Canvas


def picture_of_turn(replay: TurnReplay, turn: float) -> pygame.Surface:
    """The picture shows the start of that turn, with no controls."""
    canvas = Canvas.hidden()
    shell = Shell(canvas, Sound(silent=True), Navigator)
    playback = turn_playback(shell, replay)
    playback.seek_turn(turn)
    canvas.clear()
    playback.draw_world()
    playback.draw(Page(canvas, shell.settings.bindings, shell.presses.device), 0)
    return canvas.snapshot()
