"""Types that say what a stored number may be. `store.vetting.vet` holds a file to them."""

from typing import Annotated

from store.vetting import Bounds, index_into

CarIndex = Annotated[int, index_into("cars")]
RacePlace = Annotated[int, Bounds(1, "cars")]
Seed = Annotated[int, Bounds(-(2**63), 2**64)]
Tally = Annotated[int, Bounds(0)]
Amount = Annotated[float, Bounds(0)]
Finite = Annotated[float, Bounds()]
Share = Annotated[float, Bounds(0, 1)]
Percentage = Annotated[float, Bounds(0, 100)]
