"""Someone at a Death Race's table."""

import pygame

from ai.levels import Level
from game.screens.deathrace.play import DeathRaceScreen
from game.screens.tabletop.play import TabletopScreen
from race.deathrace.match import DeathRaceMatch
from race.deathrace.setup import DeathRaceSetup, TeamEntry
from rules.deathrace.catalogue import shipped_teams
from tests.game.events import button
from tests.game.screens.player import Player


class Gamer(Player):
    def __init__(self, size=(1280, 720)):
        super().__init__(size)
        self.heard = []
        self.shell.sound.effect = lambda make: self.heard.append(make.__name__)

    def sit(self, table, levels=(None, Level.ROOKIE), teams=None, seed=2, turns=80):
        entrants = map(TeamEntry, teams or shipped_teams()[1:] * 3, levels)
        self.match = DeathRaceMatch(table, DeathRaceSetup(seed, tuple(entrants), turns))
        self.table = DeathRaceScreen(self.shell, self.match)
        self.table.board.draw_ground = self.table.board.marks.look  # The landscape is slow.
        self.shell.open(self.table)
        return self

    def await_go(self):
        """Until a person must choose, or the results are up. Animations are skipped."""
        while isinstance(screen := self.screen, TabletopScreen) and not screen.chooser:
            if screen.ai_move:
                screen.ai_move.result()
            screen.animations.skip()
            self.wait(0.1)
        self.wait(1)
        return getattr(self.screen, "chooser", None)

    def await_hint(self):
        if hint := self.screen.chooser.hint:
            hint.result()
        self.wait(0.1)

    def pad(self, name):
        code = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
        self.send(button(code), button(code, False))

    def hover(self, point):
        at = self.screen.board.camera.lens.to_screen(complex(point))
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=(at.real, at.imag)))
        return at.real, at.imag

    def click_on(self, point):
        at = self.hover(point)
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        self.send(*(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT) for kind in kinds))

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))
