"""Someone at a derby."""

import pygame

from ai.levels import Level
from game.screens.derby.play import DerbyScreen
from game.screens.derby.seating import people_names
from game.screens.tabletop.play import TabletopScreen
from race.derby.race import DerbyRace
from race.derby.setup import line_up
from rules.derby.animals import load_animal
from tests.game.events import button
from tests.game.screens.player import Player


class Jockey(Player):
    def __init__(self, size=(1280, 720)):
        super().__init__(size)
        self.heard = []
        self.shell.sound.effect = lambda make: self.heard.append(make.__name__)

    def sit(self, course, animals="", people=1, seed=3, **more):
        named = [load_animal(name) for name in animals.split()]
        more = {"count": len(named) or 6, "laps": 1, "levels": [Level.ROOKIE], **more}
        setup = line_up(seed=seed, people=people_names(people), animals=named, **more)
        self.shell.open(DerbyScreen(self.shell, DerbyRace(course, setup)))
        return self

    @property
    def race(self):
        return next(
            each.game for each in self.shell.stack[::-1] if isinstance(each, TabletopScreen)
        )

    def await_go(self):
        """Until a person must choose, or the derby is over. Animations are skipped."""
        while isinstance(screen := self.screen, TabletopScreen) and not screen.chooser:
            if screen.ai_move:
                screen.ai_move.result()
            screen.animations.skip()
            self.wait(0.1)
        self.wait(0.7)
        return getattr(self.screen, "chooser", None)

    def pad(self, name):
        code = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
        self.send(button(code), button(code, False))

    def drag(self, start, end):
        """Between two places on the track."""
        lens = self.screen.board.camera.lens
        one, other = ((at.real, at.imag) for at in map(lens.to_screen, (start, end)))
        self.send(
            pygame.Event(pygame.MOUSEMOTION, pos=one),
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=one, button=pygame.BUTTON_LEFT),
            pygame.Event(pygame.MOUSEMOTION, pos=other),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=other, button=pygame.BUTTON_LEFT),
        )
