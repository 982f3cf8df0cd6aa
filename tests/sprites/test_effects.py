from itertools import combinations

import numpy as np
import pytest

from rules.events import Contact
from rules.motion import Motion
from rules.terrain import Surface
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.effects.pools import MARKS, PARTICLES
from sprites.effects.trails import Trails
from tests.sprites.scenes import frame_of, pixels_of


def driven(count=1, seconds=1, **values):
    trails = Trails(seed=1)
    for time_s in np.arange(0, seconds + 0.01, 0.05):
        trails.update(frame_of(count, time_s, position=20 * time_s, velocity=20, **values), [])
    return trails


def alive(trails, time_s=1):
    return trails.marks.alive(time_s).sum(), trails.particles.alive(time_s).sum()


def test_calm_driving_leaves_nothing_the_limit_leaves_rubber_and_a_skid_smokes():
    assert alive(driven(grip_used=0.5)) == (0, 0)
    assert alive(driven(grip_used=1.0)) == (40, 0)
    assert min(alive(driven(motion=Motion.SKID))) > 0


def test_each_surface_has_its_own_wake():
    canvas, pictures = Canvas.hidden((300, 100)), []
    lens = Lens(10 + 0j, 10, 0, canvas.size)
    for surface in set(Surface) - {Surface.WALL}:
        trails = driven(surface=surface)
        canvas.clear((128, 128, 128))
        trails.marks.draw(canvas, lens, 1, raised=False)
        trails.particles.draw(canvas, lens, 1, raised=False)
        pictures.append(pixels_of(canvas))
    assert all((np.abs(a - b) > 8).sum() > 200 for a, b in combinations(pictures, 2))


def test_a_harder_hit_throws_more_sparks():
    def sparks(closing_mph):
        trails = Trails(seed=1)
        trails.update(frame_of(1, 1.0), [Contact(1.0, 0, "front", 1400, closing_mph, 0, 0)])
        return alive(trails)[1]

    assert 0 < sparks(3) < sparks(60)


def test_a_pile_up_fills_the_pools_and_then_it_all_fades():
    trails = driven(40, motion=Motion.SPIN)
    assert alive(trails) == (MARKS, PARTICLES)
    assert alive(trails, 30) == (0, 0)


@pytest.mark.parametrize(("time_s", "left"), [(-4.0, 0), (1.1, 40)], ids=["restart", "recovery"])
def test_no_mark_joins_a_car_to_where_it_was_taken_from(time_s, left):
    trails = driven(grip_used=1.0)
    trails.update(frame_of(1, time_s, position=300j, velocity=20, grip_used=1.0), [])
    assert alive(trails, time_s)[0] == left


def test_nothing_shows_before_it_happens():
    trails = Trails(seed=1)
    trails.update(frame_of(1, 1.0), [Contact(1.0, 0, "front", 1400, 50, 0, 0)])
    assert alive(trails, 0.99) == (0, 0)
