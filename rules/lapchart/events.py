"""What happens only on the lap chart. Shots, damage, stops and the rest are as in real time."""

from rules.bounded import CarIndex, Tally
from rules.events import Event, Roll


class PaceRoll(Roll, frozen=True, tag="control_roll"):
    """`result` is the control table's row, and `gain` the lap's inches beyond its length."""

    gain: int


class Yielded(Event, frozen=True, tag="yield"):
    car: CarIndex
    to: CarIndex


class PassRoll(Roll, frozen=True, tag="pass_roll"):
    """The car behind tries to end a fight ahead. `result` is "passes" or "held"."""

    other: CarIndex
    needs: int


class Fought(Event, frozen=True, tag="fight"):
    """`car` has won a fight, which was driven or else simulated."""

    car: CarIndex
    other: CarIndex
    driven: bool
    cost: Tally = 0
    """The inches that `other` lost by crashing or dropping back, if it was driven."""
