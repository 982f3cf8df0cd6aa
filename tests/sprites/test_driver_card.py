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
    setup = setup_for(course_named(), 2)
    entrants = tuple(replace(each, character=Character.TRIGGER_HAPPY) for each in setup.entrants)
    assert (
        "Trigger-happy rookie" in words_on_card(replace(setup, entrants=entrants), car)
    ) == shown


def test_the_card_has_push_and_the_tow_where_the_rules_do():
    setup = setup_for(course_named(), 2)
    assert {"PUSH", "TOW"} <= words_on_card(setup)
    assert "DICE" in words_on_card(setup, push=True, skid=1.0, push_left=0.0, push_size_s=2.0)
    plain = replace(setup, rules=replace(setup.rules, push=False, slipstream=False))
    assert not {"PUSH", "DICE", "TOW"} & words_on_card(plain, push=True)


def words_on_card(setup, car=0, **values):
    canvas = Canvas.hidden(CARD_SIZE)
    canvas.text_log = []
    pen = Pen(canvas, pygame.Rect((0, 0), CARD_SIZE), 1.0, 1.0)
    draw_card(pen, frame_of(2, **values), setup, car, metric=False)
    return {drawn.text for drawn in canvas.text_log}
