"""What is wrong with a map, in words that lead its author to the place in Tiled."""

from dataclasses import dataclass, field

from maps.tiled.document import MapObject

Culprit = MapObject | str | None
"""An object, or a place in words such as a cell."""


class Unraceable(Exception):
    """Building cannot go on. The cause is already among the problems."""


@dataclass
class Problems:
    found: list[str] = field(default_factory=list)
    fatal: list[str] = field(default_factory=list)
    """Those of `found` that leave nothing to race on."""

    def warn(self, culprit: Culprit, cause: str) -> None:
        place = f"object {culprit.id}" if isinstance(culprit, MapObject) else culprit
        self.found.append(f"{place}: {cause}" if place else cause)

    def refuse(self, culprit: Culprit, cause: str) -> Unraceable:
        """Note a fatal problem. Raise the result if no more can be checked."""
        self.warn(culprit, cause)
        self.fatal.append(self.found[-1])
        return Unraceable()

    def withdraw(self, culprit: MapObject, cause: str) -> None:
        """Take back a warning that turns out to be fatal."""
        self.found = [text for text in self.found if text != f"object {culprit.id}: {cause}"]
