"""What makes a moment of an order difficult, and how much the car could take with no dice."""

from typing import NamedTuple

from physics.fleet import Fleet
from rules.handling.difficulty import bends_of


class Difficulty(NamedTuple):
    """Each part is in D."""

    speed_mps: float
    handling_class: int
    safe: float
    """The most that needs no roll at this speed."""
    turning: float
    ground: float
    """What the surface or the rain adds to the turn."""
    accelerating: float
    braking: float
    reversing: float
    hazard: float
    overdrawn: float
    """What a skid with no gauge to spend adds, to take the car past safe."""

    @classmethod
    def of(cls, fleet: Fleet, car: int, hazard: float) -> "Difficulty":
        """In the tick that the fleet has just driven."""
        did = fleet.response
        safe, turn_d, pedal_d = (
            d.item(car) for d in (did.envelope.budget, did.turn_d, did.pedal_d)
        )
        left, speeding_up = did.after_turn.item(car), did.pedals_mps2.item(car) > 0
        bends = bends_of(turn_d, did.limits.surface_d.item(car))
        return cls(
            did.pace_mps.item(car),
            int(did.envelope.handling_class.item(car)),
            safe,
            turning=bends,
            ground=turn_d - bends,
            accelerating=pedal_d * speeding_up,
            braking=pedal_d * (not speeding_up),
            reversing=safe - turn_d - left,
            hazard=hazard,
            overdrawn=left - pedal_d - did.margin.item(car),
        )

    @property
    def total(self) -> float:
        driving = self.turning + self.ground + self.accelerating + self.braking + self.reversing
        return driving + self.hazard + self.overdrawn

    @property
    def share(self) -> float:
        """How much of what is safe it uses."""
        return self.total / self.safe if self.safe > 0 else float("inf")
