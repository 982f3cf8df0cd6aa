"""How a race uses up fuel, tyres and brakes."""

from msgspec import Struct


class LapUse(Struct, frozen=True):
    """What one lap takes."""

    fuel_gal: float
    tyre_percent: float
    brake_percent: float
