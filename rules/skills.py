"""How skilled the people of one car are."""

from msgspec import Struct

from rules.handling.difficulty import DRIVER_SKILL


class Skills(Struct, frozen=True):
    """The defaults are those of a new driver, a new gunner and a standard pit crew."""

    driver: int = DRIVER_SKILL
    driver_gunnery: int = 2
    gunner: int = 3
    """The gunnery of the one in the second seat, if the car has it."""
    pit_crew: int = 0

    def gunnery(self, role: str) -> int:
        return self.driver_gunnery if role == "driver" else self.gunner


STANDARD = Skills()
