from types import SimpleNamespace

import pytest

from ai.levels import Level
from race.timing.telemetry import recording
from tests.race.replay.films import RING, film
from tests.race.scenes import ai_race, write_map


@pytest.fixture(scope="session")
def ring(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("maps") / "ring.tmx", RING)


@pytest.fixture(scope="session")
def live(ring, tmp_path_factory):
    """A whole race with gunfire and a pile-up, and its replay."""
    folder = tmp_path_factory.mktemp("live")
    race = ai_race(ring, levels=(Level.ROOKIE, Level.ACE), count=6, laps=2, seed=3)

    def shove(race):
        if race.state.tick == 200:
            bodies = race.state.fleet.bodies
            towards = bodies.position[0] - bodies.position[1]
            bodies.velocity[1] += 60 * towards / abs(towards)

    race.watchers.append(shove)
    path, csv = folder / "race.hairpin", folder / "live.csv"
    with recording(race, csv):
        frames, events = film(race, path, 60)
    return SimpleNamespace(race=race, path=path, csv=csv, frames=frames, events=events)
