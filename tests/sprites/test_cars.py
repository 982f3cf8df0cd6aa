from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from rules.cars.catalogue import shipped_specs
from rules.cars.spec import Livery, Look
from rules.terrain import Gear
from sprites.cars.art import portrait, running_gear
from sprites.track.colours import ASPHALT

RACERS = shipped_specs("f1")
PLAIN = replace(RACERS[0], look=Look(RACERS[0].look.livery))


def on_asphalt(spec, length_px, *lock, paint=portrait):
    picture = paint(spec, spec.look.livery, length_px, *lock)
    road = pygame.Surface(picture.size)
    road.fill(ASPHALT)
    road.blit(picture)
    return pygame.surfarray.array3d(road).astype(int)


def differ(one, other):
    return (np.abs(one - other).max(axis=2) > 30).sum() > 20


@pytest.mark.parametrize("spec", RACERS + shipped_specs("road") + shipped_specs("offroad"))
def test_a_car_is_as_long_as_asked_and_half_as_wide(spec):
    drawn = portrait(spec, spec.look.livery, 200).get_bounding_rect(128)
    assert drawn.width == pytest.approx(200, abs=10)
    assert drawn.height == pytest.approx(100, abs=8)


@pytest.mark.parametrize("livery", [car.look.livery for car in RACERS] + [Livery(ASPHALT, ASPHALT)])
def test_a_car_stands_out_from_the_asphalt_at_fourteen_pixels(livery):
    contrast = np.abs(on_asphalt(replace(PLAIN, look=Look(livery)), 14) - ASPHALT).max(axis=2)
    assert (contrast > 50).sum() > 14 * 7 / 3


@pytest.mark.parametrize(
    "part",
    [
        {"front_wheels": 4},
        {"rear_wheels": 4},
        *({name: True} for name in Look.__struct_fields__[3:]),
    ],
)
def test_every_part_of_the_look_shows(part):
    fitted = replace(PLAIN, look=replace(PLAIN.look, **part))
    assert differ(on_asphalt(PLAIN, 160), on_asphalt(fitted, 160))


def test_only_the_front_wheels_steer():
    straight, turned = (on_asphalt(PLAIN, 160, lock, None, paint=running_gear) for lock in (0, 20))
    assert differ(straight[90:], turned[90:]) and not differ(straight[:90], turned[:90])


def test_each_kind_and_running_gear_has_its_own_art():
    specs = [PLAIN, replace(PLAIN, kind="road")]
    specs += [replace(PLAIN, kind="offroad", running_gear=gear) for gear in Gear]
    assert all(differ(*pair) for pair in combinations([on_asphalt(s, 80) for s in specs], 2))
