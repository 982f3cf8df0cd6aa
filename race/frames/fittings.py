"""The outer fittings that a car can be seen to lose, as the bits of `Frame.fittings_lost`."""

from rules.cars.armament import CORNERS, OUTSIDE

FITTINGS = (
    *OUTSIDE,
    *(
        f"{sort}.{corner}{inner}"
        for sort in ("guard", "hub", "tyre")
        for corner in CORNERS
        for inner in ("", ".2")
    ),
)
"""Each is the id of a part in a car's `Condition`. What a tyre loses is a plasticore's rubber.

Replays hold the bits, so a new one goes last.
"""
BITS = {fitting: 1 << place for place, fitting in enumerate(FITTINGS)}


def fittings_in(bits: int) -> frozenset[str]:
    return frozenset(fitting for fitting, bit in BITS.items() if bits & bit)
