import gc
import os
import signal

import pytest
from hypothesis import settings

from game import seeds

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    """The collector need not look through every module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a user folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("HAIRPIN_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def same_fresh_seeds():
    """A race that is started with no seed is the same on every run, and in any order of tests."""
    seeds.SOURCE.seed(1)


@pytest.fixture(scope="session")
def stadium(tmp_path_factory):
    from tests.race.scenes import write_map  # Here, so that other tests do not load the physics.

    return write_map(tmp_path_factory.mktemp("maps") / "stadium.tmx")
