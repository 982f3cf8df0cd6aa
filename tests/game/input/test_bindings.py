from contextlib import suppress
from itertools import combinations

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.input.actions import LABELS, Action, clash
from game.input.bindings import BindingRefused, Bindings
from game.input.signals import Device, Pad

KEYS = [getattr(pygame, f"KSCAN_{n}") for n in ["UP", "W", "X", "R", "RETURN", "ESCAPE", "SPACE"]]


def keys(bindings, action):
    return bindings.controls(action, Device.KEYBOARD)


def test_a_key_in_use_is_swapped():
    bindings = Bindings().rebound(Action.PUSH, 0, pygame.KSCAN_R)
    assert keys(bindings, Action.PUSH) == (pygame.KSCAN_R,)
    assert keys(bindings, Action.RECOVER) == (pygame.KSCAN_X,)


def test_a_second_key_is_taken_only_from_an_action_that_has_another():
    bindings = Bindings().rebound(Action.PUSH, 1, pygame.KSCAN_W)
    assert keys(bindings, Action.PUSH) == (pygame.KSCAN_X, pygame.KSCAN_W)
    assert keys(bindings, Action.THROTTLE) == (pygame.KSCAN_UP,)
    with pytest.raises(BindingRefused, match="Back on the road"):
        Bindings().rebound(Action.PUSH, 1, pygame.KSCAN_R)


def test_driving_and_the_menus_may_share_a_button():
    bindings = Bindings().rebound(Action.THROTTLE, 0, Pad.A)
    assert bindings.meanings(Pad.A) == {Action.THROTTLE, Action.CONFIRM}


@pytest.mark.parametrize("control", [pygame.KSCAN_ESCAPE, pygame.KSCAN_F11, Pad.START])
def test_the_ways_out_cannot_be_given_away(control):
    with pytest.raises(BindingRefused, match="menus"):
        Bindings().rebound(Action.THROTTLE, 0, control)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(list(LABELS)),
            st.integers(0, 1),
            st.sampled_from([*KEYS, Pad.A, Pad.B, Pad.START, Pad.RIGHT_TRIGGER, Pad.X]),
        ),
        min_size=10,
        max_size=30,
    )
)
def test_no_rebinding_loses_an_action_or_locks_the_player_out(changes):
    bindings = Bindings()
    for action, slot, control in changes:
        with suppress(BindingRefused):
            bindings = bindings.rebound(action, slot, control)
            assert action in bindings.meanings(control)
    for device in Device:
        for one, other in combinations(LABELS, 2):
            shared = set(bindings.controls(one, device)) & set(bindings.controls(other, device))
            assert not (shared and clash(one, other))
    assert bindings.meanings(pygame.KSCAN_ESCAPE) == {Action.PAUSE, Action.BACK}
    assert Action.CONFIRM in bindings.meanings(pygame.KSCAN_RETURN) & bindings.meanings(Pad.A)
