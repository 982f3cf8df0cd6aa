"""What befalls a player in a live race."""

import pygame

from race.frames.frame import Out
from rules.events import Retirement
from rules.phrases import phrase
from tests.game.events import key

REASON = "The engine is wrecked"


def wreck(player):
    race = player.screen.match.race
    player.wait(0.1 - race.time_s)
    out = Retirement(race.time_s, race.setup.seats[0], "retired", phrase("plain.text", REASON))
    race._wrecks.retire(out, Out.ENGINE, steerable=False, final=True)
    player.wait(0.2)


def drive(player, seconds):
    player.send(key(pygame.KSCAN_UP))
    player.wait(seconds - player.screen.match.race.time_s)
