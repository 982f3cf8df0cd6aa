import pytest

from tests.race.scenes import write_map


@pytest.fixture(scope="session")
def stadium(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("maps") / "stadium.tmx")
