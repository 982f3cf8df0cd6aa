"""How skilled the people of one car are."""

from typing import Annotated

from msgspec import Struct

from rules.handling.difficulty import DRIVER_SKILL
from store.vetting import Bounds

_Level = Annotated[int, Bounds(0, 50)]


class Skills(Struct, frozen=True):
    """The defaults are those of a new driver, a new gunner and a standard pit crew."""

    driver: _Level = DRIVER_SKILL
    driver_gunnery: _Level = 2
    gunner: _Level = 3
    """The gunnery of the one in the second seat, if the car has it."""
    pit_crew: _Level = 0

    def gunnery(self, role: str) -> int:
        return self.driver_gunnery if role == "driver" else self.gunner


STANDARD = Skills()
