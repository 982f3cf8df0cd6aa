import pygame
import pytest

from game.screens.dialogs.text_entry import TextDialog
from tests.game.screens.player import Player


def composing(text):
    return pygame.Event(pygame.TEXTEDITING, text=text, start=len(text), length=0)


def typed(text):
    return pygame.Event(pygame.TEXTINPUT, text=text)


@pytest.fixture
def typist():
    player = Player((800, 500))
    player.names = []
    player.shell.open(
        TextDialog(player.shell, "Name", "Old", player.names.append, longest=9, fault=lambda _: "")
    )
    return player


def test_what_is_being_composed_shows_at_the_caret_and_counts_once_it_is_done(typist):
    typist.send(composing("す"))
    assert "す" in typist.read()
    typist.send(composing(""), typed("AB"))
    typist.keys("LEFT")
    typist.send(composing("すずき"))
    assert "AすずきB" in typist.read()
    typist.send(typed("鈴木"))
    typist.keys("RETURN")
    assert typist.names == ["A鈴木B"]


def test_the_keys_belong_to_the_input_method_while_it_composes(typist):
    typist.send(composing("す"))
    typist.keys("BACKSPACE RETURN ESCAPE")
    typist.send(composing(""))
    assert "Old" in typist.read() and not typist.names


def test_a_long_composition_stays_in_the_window(typist):
    typist.send(composing("す" * 200))
    typist.read()
    assert all(typist.canvas.rect.contains(drawn.rect) for drawn in typist.canvas.text_log)


def test_an_input_method_s_wide_space_parts_two_words(typist):
    typist.send(typed("鈴木\N{IDEOGRAPHIC SPACE}一郎"))
    typist.keys("RETURN")
    assert typist.names == ["鈴木 一郎"]
