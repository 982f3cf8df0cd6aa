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
    """The problems in `found` that leave nothing to race on."""
    ignored: list[str] = field(default_factory=list)
    """The problems in `found` that name something which the author made and a race leaves out."""

    def warn(self, culprit: Culprit, cause: str) -> None:
        if isinstance(culprit, MapObject):
            culprit = culprit.place or f"object {culprit.id}"
        self.found.append(f"{culprit}: {cause}" if culprit else cause)

    def ignore(self, culprit: Culprit, cause: str) -> None:
        self.warn(culprit, cause)
        self.ignored.append(self.found[-1])

    def refuse(self, culprit: Culprit, cause: str) -> Unraceable:
        """Note a fatal problem. Raise the result if no more can be checked."""
        self.warn(culprit, cause)
        self.fatal.append(self.found[-1])
        return Unraceable()
