"""Someone at a Death Race or a derby."""

import pygame
from msgspec.structs import replace

from ai.levels import Level
from game.screens.deathrace.play import DeathRaceScreen
from game.screens.derby.play import DerbyScreen
from game.screens.derby.seating import people_names
from game.screens.tabletop.play import TabletopScreen
from race.deathrace.match import DeathRaceMatch
from race.deathrace.setup import DeathRaceSetup, TeamEntry
from race.derby.race import DerbyRace
from race.derby.setup import line_up
from rules.deathrace.catalogue import shipped_teams
from rules.derby.animals import load_animal
from rules.house import DEFAULT, TABLETOP
from tests.game.events import button
from tests.game.screens.player import Player


class TabletopPlayer(Player):
    """Unless `painted`, pictures are made but not copied to the window, which is slow."""

    def __init__(self, size=(1280, 720), *, painted=False):
        super().__init__(size)
        self.heard = []
        self.shell.sound.effect = lambda make: self.heard.append(make.__name__)
        self.shell.stack[0].draw_world = lambda: None
        if not painted:
            self.canvas.draw = lambda *_, **__: None

    def start_death_race(
        self, table, levels=(None, Level.ROOKIE), teams=None, seed=2, turns=80, rules=DEFAULT
    ):
        entrants = map(TeamEntry, teams or shipped_teams()[1:] * 3, levels)
        match = DeathRaceMatch(table, DeathRaceSetup(seed, tuple(entrants), turns, rules))
        self.shell.open(DeathRaceScreen(self.shell, match))
        return self.without_landscape()

    def start_derby(self, course, animals="", people=1, seed=3, yard_m=None, **more):
        named = [load_animal(name) for name in animals.split()]
        more = {"count": len(named) or 6, "laps": 1, "levels": [Level.ROOKIE], **more}
        more.setdefault("rules", TABLETOP)
        setup = line_up(seed=seed, people=people_names(people), animals=named, **more)
        self.shell.open(DerbyScreen(self.shell, DerbyRace(course, replace(setup, yard_m=yard_m))))
        return self

    def without_landscape(self):
        """A Death Race's landscape is slow to paint."""
        board = getattr(self.screen, "playback", self.screen).board
        board.draw_ground = board.marks.look
        return self

    @property
    def table(self):
        return next(each for each in self.shell.stack[::-1] if isinstance(each, TabletopScreen))

    @property
    def match(self):
        return self.table.game

    def await_choice(self):
        """Wait until a person must choose, or the results are up. Animations are skipped."""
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
