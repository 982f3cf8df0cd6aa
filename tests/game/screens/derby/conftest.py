from functools import cache

import pytest

from maps.catalogue import load_course
from tests.game.screens.derby.jockey import Jockey


@cache
def _edelweiss():
    return load_course("edelweiss")


@pytest.fixture
def course(home):
    return _edelweiss()


@pytest.fixture
def jockey(home):
    return Jockey((1024, 640))
