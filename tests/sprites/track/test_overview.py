import os
import subprocess
import sys

from sprites.track.overview import overview
from tests.sprites.track.pictures import pixels, shipped


def test_the_whole_lap_is_in_the_picture():
    course, _ = shipped("meadow")
    picture = pixels(overview(course, (600, 300)))
    assert picture.shape == (600, 300, 3)
    road = (picture.max(axis=2) < 100) & (picture[..., 2] > picture[..., 1])
    columns = road.any(axis=1).nonzero()[0]
    assert 5 < columns[0] < 100
    assert 500 < columns[-1] < 595


def test_it_needs_no_display():
    script = (
        "from maps.catalogue import load_course; from sprites.track.overview import overview;"
        "import pygame; overview(load_course('bowtie'), (200, 120));"
        "assert not pygame.display.get_init()"
    )
    environment = os.environ | {"SDL_VIDEODRIVER": "none"}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 0
