import pygame
import pytest
from msgspec.structs import replace

from ai.characters import Character
from sprites.broadcast.card import CARD_SIZE, draw_card
from sprites.canvas import Canvas
from sprites.hud.pen import Pen
from tests.sprites.scenes import course_named, frame_of, setup_for


@pytest.mark.parametrize(("car", "shown"), [(0, True), (1, False)])
def test_the_card_names_the_character_of_an_ai_driver_only(car, shown):
    entrant = replace(setup_for(course_named(), 2).entrants[car], character=Character.TRIGGER_HAPPY)
    canvas = Canvas.hidden(CARD_SIZE)
    canvas.text_log = []
    pen = Pen(canvas, pygame.Rect((0, 0), CARD_SIZE), 1.0, 1.0)
    draw_card(pen, frame_of(2), entrant, car, metric=False)
    assert ("Trigger-happy rookie" in [drawn.text for drawn in canvas.text_log]) == shown
