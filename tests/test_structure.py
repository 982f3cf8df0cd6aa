"""The shape of the code that import-linter cannot check."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from game.shell import Screen
from tests.game.screens.test_monkey import screen_classes

PACKAGES = ("game", "sprites", "race", "ai", "physics", "maps", "rules", "store")


def test_no_modules_import_each_other_even_inside_a_function_or_for_typing():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 500


def test_no_screen_has_two_bases_or_is_more_than_three_deep():
    for kind in screen_classes():
        line = kind.__mro__[: kind.__mro__.index(Screen) + 1]
        assert len(line) <= 3 and all(len(each.__bases__) == 1 for each in line), kind


def test_no_test_imports_a_benchmark():
    for path in Path(__file__).parent.rglob("*.py"):
        assert not re.search(r"^\s*(from|import) benchmarks", path.read_text("utf-8"), re.M), path
