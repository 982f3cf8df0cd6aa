import pygame
import pytest

from game.input.actions import LABELS, Action, clash
from game.input.bindings import BindingRefused, Bindings
from game.input.party import Party
from game.input.shared_keyboard import SEAT_ACTIONS, KeyboardHalf, SharedKeyboard
from game.input.signals import Device
from tests.game.events import unplug


def is_whole(halves):
    return len(set(halves.keys().values())) == 2 * len(SEAT_ACTIONS)


def test_a_key_taken_from_the_other_person_is_swapped():
    halves = SharedKeyboard().rebound(KeyboardHalf.LEFT, Action.PUSH, pygame.KSCAN_UP)
    assert halves.keys()[KeyboardHalf.LEFT, Action.PUSH] == pygame.KSCAN_UP
    assert halves.keys()[KeyboardHalf.RIGHT, Action.THROTTLE] == pygame.KSCAN_X
    assert is_whole(SharedKeyboard()) and is_whole(halves)
    with pytest.raises(BindingRefused):
        halves.rebound(KeyboardHalf.RIGHT, Action.FIRE, pygame.KSCAN_ESCAPE)


def test_a_stored_file_with_clashes_still_gives_every_action_a_key_of_its_own():
    left = {Action.FIRE: pygame.KSCAN_P, Action.AIM: pygame.KSCAN_ESCAPE, Action.SAVE: 9}
    halves = SharedKeyboard(left, {Action.PUSH: pygame.KSCAN_P})
    assert is_whole(halves) and halves.holder(pygame.KSCAN_P) == (KeyboardHalf.LEFT, Action.FIRE)
    assert halves.holder(pygame.KSCAN_ESCAPE) is None


@pytest.mark.parametrize("device", Device)
@pytest.mark.parametrize("newer", [Action.PIT, Action.PIT_CHANGE, Action.USE, Action.NEXT_USE])
def test_an_action_newer_than_the_stored_bindings_clashes_with_nothing(newer, device):
    chosen = {Action.PUSH: Bindings().controls(newer, device)}
    old = Bindings(pad=chosen) if device is Device.PAD else Bindings(keys=chosen)
    own = set(old.controls(newer, device))
    others = (each for each in LABELS if each is not newer and clash(each, newer))
    assert own and not any(own & set(old.controls(each, device)) for each in others)


def test_use_takes_no_key_that_was_chosen_or_handed_out_as_a_spare():
    halves = SharedKeyboard({Action.PUSH: pygame.KSCAN_C, Action.FIRE: pygame.KSCAN_B})
    assert halves.holder(pygame.KSCAN_E) == (KeyboardHalf.LEFT, Action.AIM) and is_whole(halves)
    halves = SharedKeyboard(right={Action.PUSH: pygame.KSCAN_M})
    assert halves.holder(pygame.KSCAN_M) == (KeyboardHalf.RIGHT, Action.PUSH) and is_whole(halves)


def test_two_pads_that_come_back_in_the_other_order_find_their_own_seats():
    party = Party()
    for pad, model in ((1, "wired"), (2, "wireless")):
        party.join(pad, model).handle(unplug(pad))
    party.restore(3, "wireless")
    party.restore(4, "wired")
    assert [member.pad for member in party.members] == [4, 3]
