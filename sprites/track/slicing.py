"""Work that is too long for one frame, as a generator that yields about once a millisecond."""

from collections.abc import Generator
from typing import TypeVar

Made = TypeVar("Made")
Stages = Generator[None, None, Made]


def completed(work: Stages[Made]) -> Made:
    """Do all that is left of it now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            made: Made = end.value
            return made
