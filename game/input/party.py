"""The people who share the screen, each with a pad or half of the keyboard."""

from collections.abc import Sequence
from itertools import cycle, permutations

from game.input.actions import Action, Press
from game.input.bindings import DEFAULT_BINDINGS, Bindings
from game.input.driving import DEFAULT_DEAD_ZONE, DrivingInput
from game.input.shared_keyboard import KeyboardHalf, SharedKeyboard
from game.input.signals import Control, Device, Signal

Source = int | KeyboardHalf
"""A pad, by SDL's instance id, or half of the keyboard."""


class PlayerInput(DrivingInput):
    """A seat that hears one source, and that no other can take over."""

    def __init__(self, source: Source, model: str = "") -> None:
        super().__init__()
        self.half = source if isinstance(source, KeyboardHalf) else None
        self.pad = None if isinstance(source, KeyboardHalf) else source
        self.model = model
        """The pad is known by its model when it is plugged in again."""
        self.car = ""
        """The name of the car that they last chose."""

    @property
    def device(self) -> Device:
        return Device.KEYBOARD if self.half else Device.PAD

    @property
    def name(self) -> str:
        return f"{self.half.title()} keys" if self.half else "Pad"

    @property
    def unplugged(self) -> bool:
        return self.half is None and self.pad is None

    def meanings(self, control: Control) -> Press:
        if self.half is None:
            return self.bindings.meanings(control)
        return frozenset(action for action, keys in self.bindings.keys.items() if control in keys)

    def _receive(self, signal: Signal) -> None:
        if signal.pad == self.pad and not self.unplugged:
            super()._receive(signal)


def as_seated(members: Sequence[PlayerInput]) -> Sequence[PlayerInput]:
    """The players in the order of the views, which run left, right, left, right.

    Those at the keyboard get their own side. Short of that, it is the order of joining.
    """
    for order in permutations(members):
        if all(member.half in (None, side) for member, side in zip(order, cycle(KeyboardHalf))):
            return order
    return members


class Party:
    """It lasts until the game ends, so nobody has to join again for the next race."""

    def __init__(self) -> None:
        self.members: list[PlayerInput] = []
        self._bindings, self._halves = DEFAULT_BINDINGS, SharedKeyboard()
        self._dead_zone = DEFAULT_DEAD_ZONE

    def fit(self, bindings: Bindings, halves: SharedKeyboard, dead_zone: float) -> None:
        self._bindings, self._halves, self._dead_zone = bindings, halves, dead_zone
        for member in self.members:
            member.bindings = halves.bindings(member.half) if member.half else bindings
            member.dead_zone = dead_zone

    def join(self, source: Source, model: str = "") -> PlayerInput:
        self.members.append(PlayerInput(source, model))
        self.fit(self._bindings, self._halves, self._dead_zone)
        return self.members[-1]

    def for_people(self, people: int) -> tuple[PlayerInput, ...]:
        """The members, if there is one for each of several people. Otherwise none."""
        return tuple(self.members) if 1 < people == len(self.members) else ()

    def reunite(self, members: list[PlayerInput]) -> None:
        """Gives people their controls back, for a race that goes on after others had the screen."""
        self.members = members
        self.fit(self._bindings, self._halves, self._dead_zone)

    def source_of(self, control: Control, pad: int | None) -> Source | None:
        """None for a key that is in neither half."""
        if isinstance(control, int):
            slot = self._halves.holder(control)
            return slot[0] if slot else None
        return pad

    def member(self, source: Source | None) -> PlayerInput | None:
        owners = (member for member in self.members if source in (member.half, member.pad))
        return None if source is None else next(owners, None)

    def join_key(self, half: KeyboardHalf) -> int:
        return self._halves.keys()[half, Action.FIRE]

    def restore(self, pad: int, model: str) -> None:
        """A free pad goes to whoever lost one of that model, or else to whoever lost any."""
        waiting = [member for member in self.members if member.unplugged]
        if waiting and self.member(pad) is None:
            member = min(waiting, key=lambda each: each.model != model)
            member.pad, member.model = pad, model
