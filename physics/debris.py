"""Pieces of car on the track: light bodies that slide to rest and can be knocked about."""

from msgspec import Struct

from physics.controls import TICK_S

PIECE_KG = 10.0
PIECE_RADIUS_M = 0.35
PIECE_BOUNCE = 0.6
FASTEST_MPS = 45.0
"""Any faster, and a piece could pass the middle of a wall in one tick."""
SLIDING_MPS2 = 8.0
TUMBLING_PER_S = 1.5
"""A piece also loses this share of its speed each second."""
TURNS_PER_M = 0.4
"""A sliding piece turns by this many radians a metre."""
CLEAR_AFTER_S = 1.0
"""A car knocks a piece once, and then passes over it until they have been apart for this long."""


class DebrisBody(Struct, kw_only=True):
    x_m: float
    y_m: float
    heading: float
    deck: int
    east_mps: float = 0.0
    south_mps: float = 0.0
    touched_s: dict[int, float] = {}
    """When each car last touched it."""
    struck_by: list[int] = []
    """The cars that have knocked it. Whoever deals with them empties the list."""

    @property
    def position(self) -> complex:
        return complex(self.x_m, self.y_m)

    def slide(self) -> tuple[float, float]:
        """Its velocity for the next tick."""
        if not (self.east_mps or self.south_mps):
            return 0.0, 0.0
        speed_mps = abs(complex(self.east_mps, self.south_mps))
        slowed_mps = speed_mps - (SLIDING_MPS2 + TUMBLING_PER_S * speed_mps) * TICK_S
        slowed_mps = min(max(slowed_mps, 0.0), FASTEST_MPS)
        self.heading += slowed_mps * TICK_S * TURNS_PER_M
        return self.east_mps / speed_mps * slowed_mps, self.south_mps / speed_mps * slowed_mps

    def meet(self, car: int, time_s: float) -> bool:
        """Whether this touch is a new knock."""
        knocked = car not in self.touched_s or time_s - self.touched_s[car] > CLEAR_AFTER_S
        self.touched_s[car] = time_s
        if knocked:
            self.struck_by.append(car)
        return knocked
