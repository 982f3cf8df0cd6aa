import pygame
import pytest

from rules.derby.animals import LOOKS
from sprites.animals.art import FRAMES, LOOP_S, cloud, figure, frame_at, portrait, rock, shadow


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize("look", LOOKS)
def test_each_animation_moves_and_fits_its_picture(look):
    for animation in LOOP_S:
        frames = [figure(look, animation, frame, 60) for frame in range(FRAMES)]
        assert len({pixels(frame) for frame in frames}) == FRAMES
        inside = frames[0].get_rect().inflate(-2, -2)
        assert all(inside.contains(frame.get_bounding_rect()) for frame in frames)


def test_every_look_has_a_portrait_of_its_own():
    assert len({pixels(portrait(look, 64, (9, 9, 9))) for look in LOOKS}) == len(LOOKS)
    assert all(prop.get_bounding_rect().width > 30 for prop in (cloud(0, 40), rock(40), shadow(60)))


def test_an_action_plays_once_and_a_run_goes_round():
    assert (frame_at("action", 5), frame_at("run", LOOP_S["run"] * 1.01)) == (FRAMES - 1, 0)
