"""Several inputs in one frame never reach a row that the first has done away with."""

from functools import partial

import pygame
import pytest

from game.screens.screen import MenuScreen
from game.ui.menu import Menu
from game.ui.widgets import Button, Slider
from tests.game.events import button, key
from tests.game.screens.player import Player

ROW = (100, 100, 600, 50)
ON_THE_ROW = (500, 125)


def mouse(kind, number=pygame.BUTTON_LEFT, at=ON_THE_ROW):
    return pygame.Event(kind, pos=at, button=number)


CLICK = [mouse(pygame.MOUSEBUTTONDOWN), mouse(pygame.MOUSEBUTTONUP)]
ENTER = [key(pygame.KSCAN_RETURN), key(pygame.KSCAN_RETURN, down=False)]
PAD_A = [button(pygame.CONTROLLER_BUTTON_A), button(pygame.CONTROLLER_BUTTON_A, down=False)]


class Chores(MenuScreen):
    """Choosing a row removes it, which fails if it has gone already."""

    def __init__(self, shell):
        super().__init__(shell)
        self.left = ["a", "b", "c"]
        self.update(0)

    def update(self, dt_s):
        rows = [Button(each, partial(self.left.remove, each)) for each in self.left]
        self.menu = Menu(rows, self.shell.sound.menu)

    def draw(self, page):
        self.menu.draw(page, ROW, 60j)


@pytest.fixture
def player():
    player = Player()
    player.shell.open(Chores(player.shell))
    player.read()
    return player


@pytest.mark.parametrize("first", [CLICK, ENTER, PAD_A])
@pytest.mark.parametrize(("second", "left"), [(CLICK, "bc"), (ENTER, "c"), (PAD_A, "c")])
def test_a_second_press_finds_fresh_rows_and_a_second_click_waits_to_see_them(
    player, first, second, left
):
    player.send(*first, *second)
    assert player.screen.left == list(left)


def test_the_wheel_turns_although_pygame_reports_it_as_a_button_first(player):
    player.screen.update = lambda _: None
    notch = [mouse(kind, pygame.BUTTON_WHEELDOWN) for kind in (CLICK[0].type, CLICK[1].type)]
    player.send(mouse(pygame.MOUSEMOTION), *notch, pygame.Event(pygame.MOUSEWHEEL, x=0, y=-1))
    assert player.screen.menu.focus == 1


def test_a_drag_ends_with_its_screen(player):
    shares = [0.0]
    player.screen.menu = Menu([Slider("Volume", (0, 1), lambda: shares[-1], shares.append)], print)
    player.read()
    player.send(CLICK[0])
    player.keys("ESCAPE")
    player.send(mouse(pygame.MOUSEMOTION, at=(0, 0)))
    assert len(shares) == 2 and shares[1] > 0
