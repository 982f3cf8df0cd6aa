import pytest

from tests.race.scenes import write_map

OVAL = [(150, 0), (225, 0), (300, 0), (350, 50), (300, 100), (225, 100), (150, 100), (75, 100)]
OVAL += [(0, 100), (-50, 50), (0, 0), (75, 0)]


@pytest.fixture(scope="session")
def oval(tmp_path_factory):
    """A 900 m lap."""
    return write_map(tmp_path_factory.mktemp("maps") / "oval.tmx", OVAL)
