"""Random input to every screen. `python -m benchmarks.monkey` goes on for far longer."""

import importlib
import inspect
import pkgutil
from collections import Counter

import game.screens
from game.shell import Screen
from tests.game.screens.routes import ROUTES, hasten, monkey_in

FRAMES = 16


def screen_classes():
    """All but those that are only there to be inherited from."""
    found = pkgutil.walk_packages(game.screens.__path__, "game.screens.")
    modules = [importlib.import_module(each.name) for each in found]
    return {
        kind
        for module in modules
        for name, kind in inspect.getmembers(module, inspect.isclass)
        if issubclass(kind, Screen) and not (inspect.isabstract(kind) or name.startswith("_"))
    }


def test_a_monkey_reaches_every_screen_and_breaks_none(home, monkeypatch):
    """A new screen needs a line in `ROUTES`."""
    hasten(monkeypatch)
    pestered = Counter()
    for route in ROUTES:
        print(route)
        monkey = monkey_in(home, monkeypatch, route, route)
        monkey.follow(route)
        monkey.pester_each(FRAMES, lambda screen: pestered[type(screen)] < FRAMES)
        monkey.player.shell.quit()
        pestered.update(monkey.pestered)
    assert [kind.__name__ for kind in screen_classes() - set(pestered)] == []
