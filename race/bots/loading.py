"""Finds a bot's class in its file."""

import ast
import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

from ai.bot import Bot, Controls, View
from race.bots.answers import checked
from race.bots.faults import running
from race.bots.roster import BotSource, LoadedBot
from store.errors import FileError
from store.files import read_bytes

LIMIT_MB = 16


def load_bot(source: BotSource) -> LoadedBot:
    """It runs the file in this process. The game calls it only in a bot's own."""
    code, path = read_bytes(source.path, LIMIT_MB), source.path.resolve()
    with running(path):
        tree = ast.parse(code, path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # Last, so that its files hide none of the game's.
    _refuse_hidden_neighbours(tree, path)
    module = _empty_module(path)
    with running(path):
        exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    return LoadedBot(
        path, partial(_Guarded, path, _driver_in(module, source.class_name, tree, path))
    )


class _Guarded:
    """An object of a bot's class. What it raises, and any nonsense it returns, is a `FileError`."""

    def __init__(self, path: Path, class_: Callable[[], Bot]) -> None:
        self._path = path
        with running(path):
            self._bot = class_()

    def drive(self, view: View, /) -> Controls:
        with running(self._path):
            return checked(self._bot.drive(view))


def _empty_module(path: Path) -> ModuleType:
    """It lies in a package that stands for its folder, so its own name clashes with nothing."""
    folder = ModuleSpec(f"bots_{_digest(path.parent)}", None, is_package=True)
    folder.submodule_search_locations = [str(path.parent)]
    sys.modules.setdefault(folder.name, module_from_spec(folder))
    module = module_from_spec(ModuleSpec(f"{folder.name}.bot_{_digest(path)}", None))
    module.__file__, sys.modules[module.__name__] = str(path), module
    return module


def _digest(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path)).hexdigest()[:8]


def _refuse_hidden_neighbours(tree: ast.Module, path: Path) -> None:
    """`import rules` would quietly give the game's package, or another bot's file of that name."""
    for name, line in _plain_imports(tree):
        if name == path.stem or name in sys.stdlib_module_names:
            continue
        beside = PathFinder.find_spec(name, [str(path.parent)])
        found = find_spec(name) if beside and beside.origin else None
        if beside and found and found.origin != beside.origin:
            cause = f"another module is called {name}; for your own, write: from . import {name}"
            raise FileError(path, cause, f"line {line}")


def _plain_imports(tree: ast.Module) -> Iterator[tuple[str, int]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((each.name, node.lineno) for each in node.names if "." not in each.name)
        elif isinstance(node, ast.ImportFrom) and not node.level and "." not in str(node.module):
            yield str(node.module), node.lineno


def _driver_in(module: ModuleType, name: str, tree: ast.Module, path: Path) -> type:
    lines = {node.name: node.lineno for node in tree.body if isinstance(node, ast.ClassDef)}
    found, place = vars(module).get(name), f"line {lines[name]}" if name in lines else ""
    if not isinstance(found, type):
        others = f"it has {', '.join(lines)}" if lines else "it has none"
        raise FileError(path, f"there is no class {name}; {others}")
    if not callable(drive := getattr(found, "drive", None)):
        raise FileError(path, f"{name} needs a method drive(self, view)", place)
    if inspect.isfunction(inspect.getattr_static(found, "drive")) and not _takes(drive, 2):
        raise FileError(path, f"{name}.drive must take (self, view)", place)
    if not _takes(found, 0):
        raise FileError(path, f"{name}() must need no arguments", place)
    return found


def _takes(function: object, count: int) -> bool:
    """One whose signature Python cannot read is given the benefit of the doubt."""
    try:
        inspect.signature(function).bind(*[None] * count)  # type: ignore[arg-type]
    except TypeError:
        return False
    except ValueError:
        pass
    return True
